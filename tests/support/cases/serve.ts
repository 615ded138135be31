import { once } from "node:events";
import { createServer } from "node:http";
import { chatPage } from "./chat-page";

/** Serves a case's page and its routes until the test has finished, and returns the address. */
export async function serveCase(item, onTestFinished) {
  const server = createServer((request, response) => {
    const route = item.routes?.[request.url];
    if (route) route(response);
    else response.writeHead(200, { "content-type": "text/html; charset=utf-8" }).end(chatPage(item));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => {
    server.closeAllConnections();
    server.close();
  });
  return `http://127.0.0.1:${server.address().port}/`;
}
