import { createConnection, type Socket } from "node:net";
import { dirname } from "node:path";
import { homePaths, socketPathBytes, type Env } from "../node/paths";
import { requireOwnFolder } from "../node/private-files";
import { BridgeError, systemCode } from "../shared/errors";
import { Client } from "./client";

export interface ConnectOptions {
  /**
   * What to start when the app isn't running: the app itself (the default), a process with no window that serves only
   * the `archive` methods or only the `setup` ones (targets, configs, `doctor.startup`), or nothing.
   */
  start?: "app" | "archive" | "setup" | false;
  /** In place of `process.env`: the home, the socket and config overrides. */
  env?: Env;
  /** The target whose `browser_launch` bounds the wait for the app. */
  target?: string;
  signal?: AbortSignal;
}

/** Resolves with nothing when no app is listening. */
function dial(path: string): Promise<Socket | undefined> {
  return new Promise((resolve, reject) => {
    const socket = createConnection(path, () => resolve(socket));
    socket.once("error", (error) => {
      const code = systemCode(error);
      if (code === "EAGAIN") setTimeout(() => resolve(dial(path)), 20);
      else if (code === "EACCES") reject(Object.assign(error, { path }));
      else resolve(undefined);
    });
  });
}

export async function connect({
  start = "app",
  env = process.env,
  target,
  signal,
}: ConnectOptions = {}): Promise<Client> {
  const paths = homePaths(env);
  if (process.platform !== "win32" && Buffer.byteLength(paths.socket) > socketPathBytes) {
    throw new BridgeError(
      "E014",
      `AI_CLI_BRIDGE_SOCKET is over ${socketPathBytes} bytes, too long for a socket. Choose a shorter path.`,
    );
  }
  if (paths.socket.startsWith("/tmp/ai-cli-bridge-")) requireOwnFolder(dirname(paths.socket));
  let socket = await dial(paths.socket);
  if (!socket) {
    if (!start)
      throw new BridgeError("E002", "No session: the app is not running. Run `ai-cli-bridge open TARGET` first.");
    const { launchApp, launchHost } = await import("./launch");
    if (start !== "app") return new Client(launchHost(start, env), env);
    socket = await launchApp({ env, target, signal, dial: () => dial(paths.socket) });
  }
  const connected = socket;
  return new Client({ input: connected, output: connected, close: () => connected.destroy() }, env);
}
