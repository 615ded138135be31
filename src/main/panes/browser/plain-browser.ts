import { spawn } from "node:child_process";
import { once } from "node:events";
import { builtPath } from "../../../node/installation";
import { BridgeError } from "../../../shared/errors";

/** Runs the browser with nothing attached, until the person closes it or the signal aborts. */
export async function runPlainly(program: string, args: string[], signal: AbortSignal): Promise<void> {
  signal.throwIfAborted();
  const guard = spawn(process.execPath, [builtPath("main", "browser-guard.cjs"), program, ...args], {
    env: { ...process.env, ELECTRON_RUN_AS_NODE: "1" },
    stdio: ["pipe", "ignore", "pipe"],
    // Windows would otherwise kill the guard with the app, before it could ask the browser to quit.
    detached: process.platform === "win32",
  });
  let said = "";
  guard.stderr.on("data", (chunk) => (said = `${said}${String(chunk)}`.slice(-2000)));
  const end = () => guard.stdin.destroy();
  signal.addEventListener("abort", end);
  const [code] = await once(guard, "exit").finally(() => signal.removeEventListener("abort", end));
  signal.throwIfAborted();
  if (code !== 0) throw browserFailed(program, said.trim().split("\n").at(-1) || `exit code ${code}`);
}

export function browserFailed(program: string, cause: string): BridgeError {
  return new BridgeError(
    "E002",
    `${program} ended unexpectedly (${cause.slice(0, 300)}). Check that it starts by itself, or name another in AI_CLI_BRIDGE_BROWSER.`,
  );
}
