// Runs a browser that has no pipe to the app, and ends it when stdin closes, which it does however the app ends.
import { spawn } from "node:child_process";

const [program = "", ...args] = process.argv.slice(2);
const { ELECTRON_RUN_AS_NODE: _, ...env } = process.env;
const browser = spawn(program, args, { env, stdio: ["ignore", "ignore", "inherit"] });

function end(): void {
  // Chromium takes SIGINT as Quit, and writes its cookies first.
  browser.kill("SIGINT");
  setTimeout(() => browser.kill("SIGKILL"), 5000);
}

browser.once("exit", (code) => process.exit(code ?? 1));
process.stdin.once("close", end).resume();
for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, end);
