import { once } from "node:events";
import type { Socket } from "node:net";
import { BridgeError, connect, type Failure, type Params } from "../../client";
import { appClosed, notStarted } from "../../client/connection-lost";
import { dial } from "../../client/dial";
import { requestLine } from "../../client/request-line";
import { homePaths } from "../../node/paths";

/**
 * A connection to the app, which is started if need be. `hello` is its first call, and since a mode can only tighten
 * after that, nothing that a WebSocket client sends can loosen it.
 */
export async function connectionFor(hello: Params<"hello">, signal: AbortSignal): Promise<Socket> {
  (await connect({ signal })).close();
  const socket = await dial(homePaths().socket);
  if (!socket) throw notStarted(appClosed);
  socket.write(requestLine({ id: 0, method: "hello", params: hello }));
  try {
    const { error } = JSON.parse(await firstLine(socket, signal)) as { error?: { message: string; data: Failure } };
    if (error) throw new BridgeError(error.data.code, error.message);
    return socket;
  } catch (error) {
    socket.destroy();
    throw error;
  }
}

/** The app sends nothing unasked, so the answer to the only call is all that there is to read. */
async function firstLine(socket: Socket, signal: AbortSignal): Promise<string> {
  const pieces: Buffer[] = [];
  while (pieces.at(-1)?.at(-1) !== 10) {
    await once(socket, "readable", { signal });
    const piece = socket.read() as Buffer | null;
    if (!piece) throw notStarted(appClosed);
    pieces.push(piece);
  }
  return Buffer.concat(pieces).toString();
}
