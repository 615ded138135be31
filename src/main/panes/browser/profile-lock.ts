import { closeSync, openSync, readFileSync, readlinkSync, rmSync } from "node:fs";
import { join } from "node:path";
import { eventually } from "../../../node/deadline";
import { isAlive } from "../../../node/processes";
import { BridgeError, systemCode } from "../../../shared/errors";
import { paneTimings } from "../timings";

/**
 * Makes sure that no browser has the folder. One that a killed app left behind is on its way out, and gets time to go.
 * Chromium clears a dead browser's lock itself only if the machine's name is still the same.
 */
export async function freeProfile(
  folder: string,
  signal: AbortSignal,
  platform = process.platform,
  withinMs = paneTimings.profileFreed,
): Promise<void> {
  const inUse = () =>
    platform === "win32" ? isHeldOpen(join(folder, "lockfile")) : holderOf(folder, platform) !== undefined;
  if (!(await eventually(withinMs, signal, () => !inUse()))) {
    const pid = holderOf(folder, platform);
    throw new BridgeError(
      "E005",
      `Another browser${pid ? ` (process ${pid})` : ""} is using ${folder}. Close it, then retry.`,
    );
  }
  for (const name of ["SingletonLock", "SingletonSocket", "SingletonCookie"])
    rmSync(join(folder, name), { force: true });
}

/** On Windows a browser keeps its lock file open, and lets nobody else write to it. */
function isHeldOpen(file: string): boolean {
  try {
    closeSync(openSync(file, "r+"));
    return false;
  } catch (error) {
    return systemCode(error) !== "ENOENT";
  }
}

/** The process of the browser that is running on this folder. The lock on Windows doesn't say. */
export function holderOf(folder: string, platform = process.platform): number | undefined {
  try {
    const pid = Number(readlinkSync(join(folder, "SingletonLock")).split("-").at(-1));
    if (!isAlive(pid)) return undefined;
    // After a restart of the machine, the number may be any other process's.
    return platform !== "linux" || readFileSync(`/proc/${pid}/cmdline`, "utf8").includes(folder) ? pid : undefined;
  } catch {
    return undefined;
  }
}
