import { readlinkSync } from "node:fs";
import type { Socket } from "node:net";
import { dirname, join } from "node:path";
import { homePaths, socketPathBytes, type Env, type HomePaths } from "../node/paths";
import { requireOwnFolder } from "../node/private-files";
import { BridgeError, cancelled, hasReason } from "../shared/errors";
import { modes, tighter, type Mode } from "../shared/modes";
import { Client, type Transport } from "./client";
import { dial, handshakeSeconds } from "./dial";

export interface ConnectOptions {
  /**
   * What to start when the app isn't running: the app itself (the default), a process with no window that serves only
   * the `archive` methods or only the `setup` ones (targets, configs, `doctor.startup`, and checks of batches and
   * flows), or nothing.
   */
  start?: "app" | "archive" | "setup" | false;
  /** The address that `ai-cli-bridge serve` printed, to connect there in place of the socket. */
  url?: string;
  /** The token that it printed with it. */
  token?: string;
  /** In place of `process.env`: the home, the socket and config overrides. */
  env?: Env;
  /** The target whose `browser_launch` bounds the wait for the app. */
  target?: string;
  signal?: AbortSignal;
  /** By default `standard`. AI_CLI_BRIDGE_MODE sets it too; where both do, the tighter one holds. */
  mode?: Mode;
  /** Absolute paths of folders whose files `safe` mode reads without approval. */
  allowRead?: string[];
  /** The name that approvals and the audit log show. */
  name?: string;
  /** Gets a record of each call, with its decision and its pane's snapshot. */
  onTrace?: (entry: unknown) => void;
  /** Has the entries for screenshots, and for calls that act in a pane, carry a base64 `png`. */
  traceScreenshots?: boolean;
}

/**
 * Chromium's single-instance lock is a link to HOST-PID. Windows has none, and a forwarded socket's app is elsewhere.
 */
function appPid(paths: HomePaths, env: Env): number | undefined {
  if (env.AI_CLI_BRIDGE_SOCKET) return undefined;
  try {
    return Number(readlinkSync(join(paths.electron, "SingletonLock")).split("-").at(-1));
  } catch {
    return undefined;
  }
}

/** The mode that the variable and the caller ask for. Where both do, the tighter one holds. */
export function modeOf(env: Env, given: Mode | undefined): Mode | undefined {
  const text = env.AI_CLI_BRIDGE_MODE?.trim().toLowerCase();
  if (!text) return given;
  const mode = modes.find((name) => name === text);
  if (!mode) throw new BridgeError("E014", `AI_CLI_BRIDGE_MODE is "${text}". Set it to one of ${modes.join(", ")}.`);
  return tighter(mode, given ?? mode);
}

export async function connect(options: ConnectOptions = {}): Promise<Client> {
  const { env = process.env, name, allowRead, onTrace, traceScreenshots } = options;
  const mode = modeOf(env, options.mode);
  const client = await open(options);
  if (onTrace) client.notifications.on(({ method, params }) => method === "trace" && onTrace(params));
  try {
    if (mode || name || allowRead || onTrace)
      await client.call("hello", {
        client: name,
        mode,
        allow_read: allowRead,
        trace: Boolean(onTrace),
        trace_screenshots: traceScreenshots,
      });
    return client;
  } catch (error) {
    client.close();
    throw error;
  }
}

async function open({ start = "app", env = process.env, target, signal, url, token }: ConnectOptions): Promise<Client> {
  if (url !== undefined) {
    const { dialWebSocket } = await import("./web-socket");
    return attach(await dialWebSocket(url, token, signal), env, signal, { relayed: true });
  }
  const paths = homePaths(env);
  if (process.platform !== "win32" && Buffer.byteLength(paths.socket) > socketPathBytes) {
    throw new BridgeError(
      "E014",
      `AI_CLI_BRIDGE_SOCKET is over ${socketPathBytes} bytes, too long for a socket. Choose a shorter path.`,
    );
  }
  if (paths.socket.startsWith("/tmp/ai-cli-bridge-")) requireOwnFolder(dirname(paths.socket));
  const running = await joinRunningApp(paths, env, signal);
  if (running) return running;
  if (!start)
    throw new BridgeError(
      "app_not_running",
      "No session: the app is not running. Run `ai-cli-bridge open TARGET` first.",
    );
  const { launchApp, launchHost } = await import("./launch");
  if (start !== "app") return new Client(await launchHost(start, env, signal), env);
  return attach(overSocket(await launchApp({ env, target, signal, dial: () => dial(paths.socket) })), env, signal);
}

/** An app that is ending still accepts a connection, and then drops it. That is the same as no app. */
async function joinRunningApp(paths: HomePaths, env: Env, signal?: AbortSignal): Promise<Client | undefined> {
  const socket = await dial(paths.socket);
  const handshake = { seconds: handshakeSeconds, pid: appPid(paths, env) };
  return (
    socket &&
    attach(overSocket(socket), env, signal, handshake).catch((error: unknown) => {
      // A socket that was named may be a tunnel, whose app can't be started from here.
      if (!hasReason(error, "app_closed") || env.AI_CLI_BRIDGE_SOCKET) throw error;
      return undefined;
    })
  );
}

function overSocket(socket: Socket): Transport {
  return { input: socket, output: socket, close: () => void socket.destroy() };
}

async function attach(
  transport: Transport,
  env: Env,
  signal?: AbortSignal,
  handshake?: Parameters<Client["handshake"]>[0],
) {
  const { close } = transport;
  const client = new Client(transport, env);
  signal?.addEventListener("abort", close);
  try {
    await client.handshake(handshake);
    return client;
  } catch (error) {
    close();
    throw signal?.aborted ? cancelled() : error;
  } finally {
    signal?.removeEventListener("abort", close);
  }
}
