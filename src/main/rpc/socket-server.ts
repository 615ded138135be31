import { once } from "node:events";
import { chmodSync, lstatSync, rmSync } from "node:fs";
import { connect, createServer, type Socket } from "node:net";
import { dirname } from "node:path";
import { makeFolder, requireOwnFolder } from "../../node/private-files";
import { BridgeError } from "../../shared/errors";
import type { Dispatch } from "./dispatch";
import { serveStream } from "./serve-stream";

export interface SocketServer {
  /** Takes no more connections. Those that are open stay until the process ends. */
  close(): void;
}

/** Only the holder of the single-instance lock may call this, since it removes a socket that was left behind. */
export async function listen(path: string, dispatch: Dispatch): Promise<SocketServer> {
  const onDisk = process.platform !== "win32";
  if (onDisk) await clearWay(path);
  let count = 0;
  const server = createServer({ allowHalfOpen: true }, (socket: Socket) => {
    const name = `socket client ${++count}`;
    void serveStream({ input: socket, output: socket, dispatch, name, halfOpen: true }).then(() => socket.end());
  });
  await once(server.listen({ path, backlog: 1024 }), "listening");
  if (onDisk) chmodSync(path, 0o600);
  return { close: () => void server.close() };
}

async function clearWay(path: string): Promise<void> {
  makeFolder(dirname(path));
  if (dirname(path).startsWith("/tmp/ai-cli-bridge-")) requireOwnFolder(dirname(path));
  const stats = lstatSync(path, { throwIfNoEntry: false });
  if (!stats) return;
  // AI_CLI_BRIDGE_SOCKET can name any file, or the socket of an app with another home.
  const chosen = Boolean(process.env.AI_CLI_BRIDGE_SOCKET);
  if (chosen && (!stats.isSocket() || (await answers(path)))) {
    throw new BridgeError("E010", `${path} is in use. Set AI_CLI_BRIDGE_SOCKET to another path.`);
  }
  rmSync(path);
}

async function answers(path: string): Promise<boolean> {
  const socket = connect(path);
  return once(socket, "connect")
    .then(
      () => true,
      () => false,
    )
    .finally(() => socket.destroy());
}
