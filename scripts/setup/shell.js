import { spawn, spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { constants } from "node:os";
import { delimiter, join } from "node:path";

export const root = join(import.meta.dirname, "..", "..");

/** A failure whose message tells the person what to do, and needs no stack trace. */
export class SetupError extends Error {}

export const notice = (text) => console.error(`ai-cli-bridge: ${text}`);

export const onPath = (program) =>
  (process.env.PATH ?? "").split(delimiter).some((folder) => folder && existsSync(join(folder, program)));

/** Runs a set-up step. Its output goes to stderr and it gets no stdin: both belong to the CLI that follows. */
export function step(command, args, options = {}) {
  const shell = process.platform === "win32" && command === "npm";
  return spawnSync(command, args, { cwd: root, stdio: ["ignore", 2, 2], shell, ...options }).status === 0;
}

/** Runs a program in the foreground, passes signals on to it, and resolves to its exit code. */
export function foreground(command, args, options = {}) {
  const child = spawn(command, args, { cwd: root, stdio: "inherit", ...options });
  const handlers = ["SIGINT", "SIGTERM", "SIGHUP"].map((signal) => {
    // A terminal has already sent Ctrl-C to the whole group, and a second one would mean "don't wait".
    const handler = () => (signal === "SIGINT" && process.stderr.isTTY) || child.kill(signal);
    process.on(signal, handler);
    return [signal, handler];
  });
  return new Promise((resolve, reject) => {
    child.once("error", (error) => reject(new SetupError(`Can't run ${command}: ${error.message}`)));
    child.once("exit", (code, signal) => resolve(code ?? 128 + constants.signals[signal]));
  }).finally(() => handlers.forEach(([signal, handler]) => process.off(signal, handler)));
}

/** Runs a script's body and exits with the code that it returns. */
export async function main(body) {
  try {
    process.exitCode = await body();
  } catch (error) {
    if (!(error instanceof SetupError)) throw error;
    notice(error.message);
    process.exitCode = 1;
  }
}
