import { spawn } from "node:child_process";
import { closeSync, openSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import type { Socket } from "node:net";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { displaySwitches, displayType, noDisplay } from "../node/display";
import { builtPath, packageRoot } from "../node/installation";
import { homePaths, type Env, type HomePaths } from "../node/paths";
import { makePrivateFolder } from "../node/private-files";
import { isAlive } from "../node/processes";
import { BridgeError, systemCode, type ErrorCode } from "../shared/errors";
import type { Transport } from "./client";
import { electronFlags, ensureElectron } from "./electron-path";

/** Starts a process with no window on Electron's Node, which serves some of the methods until its input ends. */
export async function launchHost(kind: "archive" | "setup", env: Env, signal?: AbortSignal): Promise<Transport> {
  const child = spawn(await ensureElectron(env, signal), [builtPath("main", `${kind}-host.cjs`)], {
    env: { ...env, ELECTRON_RUN_AS_NODE: "1" },
    stdio: ["pipe", "pipe", "inherit"],
    // In its own process group it gets no SIGINT from the terminal. The CLI sends it a `cancel` on Ctrl-C instead.
    detached: true,
  });
  child.on("error", (error) => child.stdout.destroy(error));
  return {
    input: child.stdout,
    output: child.stdin,
    close: () => child.stdin.end(),
    destroy: () => child.kill("SIGKILL"),
  };
}

const displayRefused =
  /Missing X server|cannot open display|Failed to connect to Wayland|platform failed to initialize/i;

interface Launch {
  env: Env;
  target?: string;
  signal?: AbortSignal;
  dial: () => Promise<Socket | undefined>;
}

/** Starts the app, unless another command is doing so, and connects to it. */
export async function launchApp({ env, target, signal, dial }: Launch): Promise<Socket> {
  if (!displayType(env)) throw noDisplay();
  const paths = homePaths(env);
  const electron = await ensureElectron(env, signal);
  if (!statSync(paths.cache, { throwIfNoEntry: false })?.isDirectory()) makePrivateFolder(paths.cache);
  const seconds = launchSeconds(env, paths, target);
  const lock = join(paths.cache, "launch.lock");
  const log = join(paths.cache, "launch.log");
  const deadline = Date.now() + seconds * 1000;
  let holdsLock = false;
  let app: { exit?: number | string } | undefined;
  try {
    for (; Date.now() < deadline; await sleep(25, undefined, { signal })) {
      const socket = await dial();
      if (socket) return socket;
      // An exit with 0 means that another instance holds the home; if that one is on its way out, try again.
      if (app?.exit) {
        const output = readFileSync(log, "utf8");
        if (!displayRefused.test(output) || !env.DISPLAY || !env.WAYLAND_DISPLAY)
          throw launchFailure(output, app.exit, electron);
        // XWayland may be switched off, or refuse a caller that lacks XAUTHORITY, while Wayland itself works.
        env = { ...env, DISPLAY: undefined };
        app = undefined;
      }
      if (!holdsLock) holdsLock = takeLock(lock);
      else if (!app || app.exit === 0) app = startElectron(electron, env, paths, log);
    }
  } finally {
    if (holdsLock) rmSync(lock, { force: true });
  }
  throw new BridgeError(
    "E002",
    `The app did not start within ${seconds} s. See ${log}, or raise timeouts.browser_launch.`,
  );
}

function startElectron(electron: string, env: Env, paths: HomePaths, log: string): { exit?: number | string } {
  // Overrides belong to each call, so the app doesn't keep those of the command that happened to start it.
  const kept = Object.entries(env).filter(
    ([name]) =>
      !/^(ELECTRON_RUN_AS_NODE|NODE_OPTIONS|AI_CLI_BRIDGE_(TIMEOUT_.*|TARGET|LOG_LEVEL|MODE|VAULT_PASSWORD))$/.test(
        name,
      ),
  );
  const output = openSync(log, "w", 0o600);
  const child = spawn(electron, [packageRoot, "--background", ...displaySwitches(env), ...electronFlags(electron)], {
    env: {
      ...Object.fromEntries(kept),
      AI_CLI_BRIDGE_HOME: paths.home,
      ...(env.AI_CLI_BRIDGE_SOCKET && { AI_CLI_BRIDGE_SOCKET: paths.socket }),
    },
    cwd: packageRoot,
    stdio: ["ignore", output, output],
    detached: true,
  });
  closeSync(output);
  child.unref();
  const state: { exit?: number | string } = {};
  child
    .on("exit", (code, signal) => (state.exit = code ?? signal ?? 1))
    .on("error", (error) => (state.exit = error.message));
  return state;
}

function takeLock(path: string): boolean {
  try {
    writeFileSync(path, String(process.pid), { flag: "wx", mode: 0o600 });
    return true;
  } catch (error) {
    if (systemCode(error) !== "EEXIST") throw error;
  }
  try {
    const age = Date.now() - statSync(path).mtimeMs;
    const holder = readFileSync(path, "utf8");
    if (holder ? !isAlive(Number(holder)) || age > 20_000 : age > 1000) rmSync(path);
  } catch (error) {
    if (systemCode(error) !== "ENOENT") throw error;
  }
  return false;
}

/** The app validates the config; here a missing or odd value just means the default. */
function launchSeconds(env: Env, paths: HomePaths, target: string | undefined): number {
  let configured: string | undefined;
  try {
    configured = /"browser_launch"\s*:\s*(\d+)/.exec(readFileSync(join(paths.config, `${target}.json`), "utf8"))?.[1];
  } catch {
    configured = undefined;
  }
  const seconds = Number(env.AI_CLI_BRIDGE_TIMEOUT_BROWSER_LAUNCH ?? configured);
  return seconds >= 5 && seconds <= 120 ? seconds : 30;
}

function launchFailure(output: string, exit: number | string, electron: string): BridgeError {
  const own = /^(E0\d\d) (.*)$/m.exec(output);
  if (own) return new BridgeError(own[1] as ErrorCode, own[2] ?? "");
  if (displayRefused.test(output)) return noDisplay();
  if (/SUID sandbox helper|No usable sandbox|failed to move to new namespace/i.test(output)) {
    const helper = join(dirname(electron), "chrome-sandbox");
    return new BridgeError(
      "E001",
      `This system doesn't let Electron set up its sandbox. Run: sudo chown root "${helper}" && sudo chmod 4755 "${helper}"`,
    );
  }
  const library = /error while loading shared libraries: ([^:]+)/.exec(output)?.[1];
  if (library) {
    return new BridgeError(
      "E001",
      `Electron needs ${library}. On Debian or Ubuntu run: sudo apt-get install libgtk-3-0 libnss3 libasound2 libgbm1`,
    );
  }
  const last = output.trim().split("\n").at(-1) || "no output";
  return new BridgeError(
    "E002",
    `The app ended while starting (${exit}): ${last}. Run \`ai-cli-bridge doctor --startup\`.`,
  );
}
