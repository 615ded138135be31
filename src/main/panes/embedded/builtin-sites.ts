import { readFile } from "node:fs/promises";
import { extname, join, normalize } from "node:path";
import type { CustomScheme } from "electron";
import { resourcePath } from "../../../node/installation";

export const builtinScheme: CustomScheme = {
  scheme: "builtin",
  privileges: { standard: true, secure: true, supportFetchAPI: true },
};

const types: Record<string, string> = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
  ".png": "image/png",
  ".json": "application/json",
};

/** Serves resources/NAME at builtin://NAME/. Every path without an extension is the site's one page. */
export async function serveBuiltin({ url }: Request): Promise<Response> {
  const { hostname, pathname } = new URL(url);
  const file = extname(pathname) ? normalize(pathname) : "index.html";
  const body = /^[a-z]+$/.test(hostname) && (await readFile(join(resourcePath(hostname), file)).catch(() => undefined));
  if (!body) return new Response("Not found", { status: 404 });
  return new Response(new Uint8Array(body), {
    headers: { "content-type": `${types[extname(file)] ?? "application/octet-stream"}; charset=utf-8` },
  });
}

/** Where a browser other than ours finds a built-in site. Any other address stays as it is. */
export function builtinAsHttps(url: string): string {
  return url.replace(/^builtin:/, "https:");
}
