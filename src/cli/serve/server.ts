import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { createServer, STATUS_CODES, type IncomingMessage } from "node:http";
import type { AddressInfo } from "node:net";
import { pipeline, type Duplex } from "node:stream";
import { WebSocketServer } from "ws";
import { BridgeError } from "../../client";
import { modeOf } from "../../client/connect";
import { asLines } from "../../node/web-socket-lines";
import { systemCode, toBridgeError } from "../../shared/errors";
import { limits } from "../../shared/limits";
import { wantsDryRun } from "../../shared/modes";
import { readableFolder } from "../command";
import type { Run } from "../run";
import { refusalOf, type Refusal } from "./admission";
import { connectionFor } from "./app-socket";

export interface ServeOptions {
  port: number;
  allowRead?: string[];
}

/** Passes each WebSocket client's messages to the app's socket and back, until Ctrl-C. */
export async function serve(run: Run, { port, allowRead }: ServeOptions): Promise<void> {
  if (run.options.dryRun || wantsDryRun(process.env) || run.options.trace || run.options.traceDir) {
    throw new BridgeError(
      "E014",
      "serve passes calls on unchanged, so it can't make them a dry run or trace them. A client can ask for either, or start the app with `ai-cli-bridge --dry-run`.",
    );
  }
  const mode = modeOf(process.env, run.options.mode) ?? "safe";
  const hello = { client: "A WebSocket client", mode, allow_read: allowRead?.map(readableFolder) };
  const token = randomBytes(32).toString("base64url");
  const webSockets = new WebSocketServer({ noServer: true, maxPayload: limits.socketMessageBytes });

  async function admit(request: IncomingMessage, peer: Duplex, head: Buffer): Promise<void> {
    const refusal = refusalOf(request.headers, token);
    if (refusal) return refuse(peer, refusal);
    const app = await connectionFor(hello, run.signal);
    if (peer.destroyed) return void app.destroy();
    // Closing the app's connection is what cancels a client's calls.
    peer.once("close", () => app.destroy());
    webSockets.handleUpgrade(request, peer, head, (webSocket) => {
      const { input, output } = asLines(webSocket);
      pipeline(input, app, output, () => {});
    });
  }

  const server = createServer((request, response) => {
    const notUpgrade = { status: 426, error: new BridgeError("E014", "Connect with a WebSocket client.") };
    const { status, error } = refusalOf(request.headers, token) ?? notUpgrade;
    response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(error));
  });
  server.on("upgrade", (request, peer, head) => {
    peer.on("error", () => peer.destroy());
    admit(request, peer, head).catch((error: unknown) => refuse(peer, { status: 503, error: toBridgeError(error) }));
  });
  await once(server.listen(port, "127.0.0.1"), "listening").catch((error: unknown) => {
    const cause = systemCode(error) === "EADDRINUSE" ? "is in use" : `can't be opened (${systemCode(error)})`;
    throw new BridgeError("E010", `Port ${port} ${cause}. Choose another with --port, or leave it out for a free one.`);
  });

  const url = `ws://127.0.0.1:${(server.address() as AddressInfo).port}`;
  run.print(run.json ? JSON.stringify({ url, token }) : `${url}\nAuthorization: Bearer ${token}`);
  run.tick(`Serving in ${mode} mode. Press Ctrl-C to stop.`);
  if (!run.signal.aborted) await once(run.signal, "abort");
  for (const webSocket of webSockets.clients) webSocket.terminate();
  server.close().closeAllConnections();
}

function refuse(peer: Duplex, { status, error }: Refusal): void {
  const body = JSON.stringify(error);
  const headers = ["Connection: close", "Content-Type: application/json", `Content-Length: ${Buffer.byteLength(body)}`];
  if (status === 401) headers.push("WWW-Authenticate: Bearer");
  peer.end([`HTTP/1.1 ${status} ${STATUS_CODES[status]}`, ...headers, "", body].join("\r\n"), () => peer.destroy());
}
