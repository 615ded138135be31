import { once } from "node:events";
import { createServer, type RequestListener } from "node:http";
import type { AddressInfo } from "node:net";
import { afterAll } from "vitest";

/** A loopback server for a file's own small pages. Every path under `/NAME/` gets what was set for that name. */
export async function pageServer() {
  const pages = new Map<string, string | RequestListener>();
  const server = createServer((request, response) => {
    const page = pages.get(request.url?.split(/[/?]/)[1] ?? "") ?? "";
    if (typeof page !== "string") return page(request, response);
    response.writeHead(200, { "content-type": "text/html; charset=utf-8" }).end(page);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  afterAll(() => server.close().closeAllConnections());
  /** Returns the page's address. */
  return (name: string, page: string | RequestListener) => {
    pages.set(name, page);
    return `http://127.0.0.1:${(server.address() as AddressInfo).port}/${name}/`;
  };
}
