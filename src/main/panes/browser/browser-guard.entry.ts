// Runs a browser that has no pipe to the app, and ends it when stdin closes, which it does however the app ends.
import { spawn } from "node:child_process";
import { askToQuit } from "./quit-browser";
import { paneTimings } from "../timings";

const [program = "", ...args] = process.argv.slice(2);
const { ELECTRON_RUN_AS_NODE: _, ...env } = process.env;
const browser = spawn(program, args, { env, stdio: ["ignore", "ignore", "inherit"] });

function end(): void {
  if (browser.pid) askToQuit(browser.pid);
  setTimeout(() => browser.kill("SIGKILL"), paneTimings.browserQuits);
}

browser.once("exit", (code) => process.exit(code ?? 1));
process.stdin.once("close", end).resume();
for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, end);
