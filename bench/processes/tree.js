import { readdirSync, readFileSync } from "node:fs";

// The screen is virtual, and Chromium refuses to start as root with its sandbox on.
export const flags = ["--disable-gpu", ...(process.getuid() === 0 ? ["--no-sandbox"] : [])];

/** One of a process's files in /proc, or nothing if it has ended. */
export function readProc(pid, name) {
  try {
    return readFileSync(`/proc/${pid}/${name}`, "utf8");
  } catch {
    return "";
  }
}

/** A process and all that descend from it. */
export function processTree(root) {
  const pids = readdirSync("/proc").filter((name) => /^\d+$/.test(name));
  const parents = pids.map((pid) => /^PPid:\s+(\d+)/m.exec(readProc(pid, "status"))?.[1]);
  const from = (pid) => [pid, ...pids.filter((_, index) => parents[index] === pid).flatMap(from)];
  return from(String(root));
}

/** In megabytes, for a process and all that descend from it. */
export function summedPss(root) {
  const pss = (pid) => Number(/^Pss:\s+(\d+)/m.exec(readProc(pid, "smaps_rollup"))?.[1] ?? 0);
  return processTree(root).reduce((total, pid) => total + pss(pid), 0) / 1024;
}
