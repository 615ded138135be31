import { randomUUID } from "node:crypto";
import { readFile } from "node:fs/promises";
import { extname } from "node:path";
import { session, type CustomScheme, type Session, type WebContents } from "electron";
import { builtPath } from "../../node/installation";

export const uiUrl = "app://window/index.html";

/** Schemes that have to be registered before the app is ready. */
export const windowSchemes: CustomScheme[] = [
  { scheme: "app", privileges: { standard: true, secure: true } },
  { scheme: "artifact", privileges: { standard: true, secure: true } },
];

const denyAll = "default-src 'none'; base-uri 'none'; form-action 'none'";
// KaTeX lays out a formula with style attributes.
const uiPolicy = `${denyAll}; script-src 'self'; style-src 'self'; style-src-attr 'unsafe-inline'; font-src 'self' data:; img-src 'self' data:; frame-src artifact:; frame-ancestors 'none'`;
const artifactPolicy = `${denyAll}; sandbox allow-scripts; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data: blob:; media-src data: blob:; font-src data:`;

// WebRTC over TCP ignores the content security policy and the request filter, but uses a proxy. Nothing listens on port 0.
const unreachableProxy = { proxyRules: "127.0.0.1:0", proxyBypassRules: "<-loopback>" };

const types: Record<string, string> = {
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
};
const maxPreviews = 20;

const missing = () => new Response(null, { status: 404 });
const respond = (body: string | Uint8Array<ArrayBuffer>, extension: string, policy: string) =>
  new Response(body, {
    headers: {
      "content-type": types[extension] ?? "application/octet-stream",
      "content-security-policy": policy,
      "x-dns-prefetch-control": "off",
    },
  });

/** The session of our own page: it serves the built files and artifact previews, and reaches nothing else. */
export class UiSession {
  readonly session: Session = session.fromPartition("window");
  private readonly previews = new Map<string, string>();
  private proxySet?: Promise<void>;

  constructor() {
    this.session.setSpellCheckerLanguages([]);
    this.session.setSpellCheckerEnabled(false);
    this.session.setPermissionCheckHandler(() => false);
    this.session.setPermissionRequestHandler((_, permission, answer, { requestingUrl }) =>
      answer(permission === "clipboard-sanitized-write" && requestingUrl === uiUrl),
    );
    this.session.webRequest.onBeforeRequest(({ url }, answer) =>
      answer({ cancel: !/^(app|artifact|data|blob|devtools):/.test(url) }),
    );
    this.session.on("will-download", (event) => event.preventDefault());
    this.session.protocol.handle("app", async ({ url }) => {
      const path = /^app:\/\/window\/(index\.html|assets\/[\w-][\w.-]*)$/.exec(url)?.[1];
      if (!path) return missing();
      return readFile(builtPath("renderer", path)).then((body) => respond(body, extname(path), uiPolicy), missing);
    });
    this.session.protocol.handle("artifact", ({ url }) => {
      const html = this.previews.get(url);
      return html === undefined ? missing() : respond(html, ".html", artifactPolicy);
    });
  }

  async addPreview(html: string): Promise<string> {
    await (this.proxySet ??= this.session.setProxy(unreachableProxy));
    const url = `artifact://${randomUUID()}/`;
    this.previews.set(url, html);
    for (const old of [...this.previews.keys()].slice(0, -maxPreviews)) this.previews.delete(old);
    return url;
  }

  /** Blocks pop-ups and every navigation, except that of a frame to an artifact preview. */
  confine(contents: WebContents): void {
    contents.setWindowOpenHandler(() => ({ action: "deny" }));
    contents.setWebRTCIPHandlingPolicy("disable_non_proxied_udp");
    contents.on("will-frame-navigate", (event) => {
      if (event.isMainFrame || !this.previews.has(event.url)) event.preventDefault();
    });
  }
}
