import { once } from "node:events";
import { json } from "node:stream/consumers";
import { WebSocket } from "ws";
import { asLines } from "../node/web-socket-lines";
import { BridgeError, cancelled, errorCodes, messageOf, type Failure } from "../shared/errors";
import type { Transport } from "./client";

/** `serve` may have to start the app before it answers, which `timeouts.browser_launch` allows up to 120 s. */
const handshakeTimeout = 130_000;

/** Connects to `ai-cli-bridge serve`. */
export async function dialWebSocket(url: string, token: string | undefined, signal?: AbortSignal): Promise<Transport> {
  if (!/^wss?:$/.test(URL.parse(url)?.protocol ?? ""))
    throw new BridgeError(
      "E014",
      `"${url}" is not a ws:// address. Give the one that \`ai-cli-bridge serve\` printed.`,
    );
  const headers = token ? { authorization: `Bearer ${token.trim()}` } : {};
  const webSocket = new WebSocket(url, { headers, handshakeTimeout, maxPayload: 0 });
  const refused = new Promise<never>((_, reject) =>
    webSocket.once("unexpected-response", (_, response) => json(response).then(reject, reject)),
  );
  try {
    await Promise.race([once(webSocket, "open", { signal }), refused]);
  } catch (error) {
    webSocket.on("error", () => {}).terminate();
    if (signal?.aborted) throw cancelled();
    if (isFailure(error)) throw BridgeError.from(error);
    throw new BridgeError(
      "app_not_running",
      `No \`ai-cli-bridge serve\` answers at ${url} (${messageOf(error)}). Start it, and use the address that it prints.`,
    );
  }
  return { ...asLines(webSocket), close: () => webSocket.close(), destroy: () => webSocket.terminate() };
}

function isFailure(value: unknown): value is Failure {
  return typeof value === "object" && value !== null && "code" in value && String(value.code) in errorCodes;
}
