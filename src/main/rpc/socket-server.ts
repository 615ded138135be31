import { once } from "node:events";
import { chmodSync, existsSync, lstatSync, rmSync, writeFileSync } from "node:fs";
import { connect, createServer, type Socket } from "node:net";
import { dirname } from "node:path";
import { isPipeNote, newPipe } from "../../node/named-pipe";
import { makeFolder, requireOwnFolder } from "../../node/private-files";
import { BridgeError } from "../../shared/errors";
import type { Dispatch } from "./dispatch";
import { serveStream } from "./serve-stream";

export interface SocketServer {
  /** Takes no more connections. Those that are open stay until the process ends. */
  close(): void;
}

/** Only the holder of the single-instance lock may call this, since it removes a socket that was left behind. */
export async function listen(path: string, dispatch: Dispatch, platform = process.platform): Promise<SocketServer> {
  const onDisk = platform !== "win32";
  const pipe = isPipeNote(path, platform) ? newPipe() : undefined;
  if (pipe && process.env.AI_CLI_BRIDGE_SOCKET && existsSync(path)) throw inUse(path);
  if (onDisk) await clearWay(path);
  let count = 0;
  const server = createServer({ allowHalfOpen: true }, (socket: Socket) => {
    const name = `socket client ${++count}`;
    void serveStream({ input: socket, output: socket, dispatch, name, halfOpen: true }).then(() => socket.end());
  });
  // Windows lets other users read from a pipe but not write to it, and we send only what a connection has asked for.
  await once(server.listen({ path: pipe?.name ?? path, backlog: 1024 }), "listening");
  if (pipe) writeFileSync(path, pipe.note, { mode: 0o600 });
  if (onDisk) chmodSync(path, 0o600);
  return {
    close() {
      if (pipe) rmSync(path, { force: true });
      server.close();
    },
  };
}

const inUse = (path: string) => new BridgeError("E010", `${path} is in use. Set AI_CLI_BRIDGE_SOCKET to another path.`);

async function clearWay(path: string): Promise<void> {
  makeFolder(dirname(path));
  if (dirname(path).startsWith("/tmp/ai-cli-bridge-")) requireOwnFolder(dirname(path));
  const stats = lstatSync(path, { throwIfNoEntry: false });
  if (!stats) return;
  // AI_CLI_BRIDGE_SOCKET can name any file, or the socket of an app with another home.
  const chosen = Boolean(process.env.AI_CLI_BRIDGE_SOCKET);
  if (chosen && (!stats.isSocket() || (await answers(path)))) throw inUse(path);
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
