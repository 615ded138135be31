import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";

/** Runs `work` against the built archive host, and returns its value with the process's peak memory. Linux only. */
export async function withHost(home, work) {
  const child = spawn(process.execPath, [join(import.meta.dirname, "../../out/main/archive-host.cjs")], {
    env: { ...process.env, ELECTRON_RUN_AS_NODE: "1", AI_CLI_BRIDGE_HOME: home },
    stdio: ["pipe", "pipe", "inherit"],
  });
  const exited = once(child, "exit");
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  async function call(method, params = {}) {
    child.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", id: 1, method, params })}\n`);
    const { result, error } = JSON.parse((await lines.next()).value);
    if (error) throw new Error(error.message);
    return result;
  }
  try {
    await call("jobs.list");
    const value = await work(call);
    const peakMb = Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${child.pid}/status`, "utf8"))[1]) / 1024;
    return { value, peakMb };
  } finally {
    child.stdin.end();
    await exited;
  }
}
