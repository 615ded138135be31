import { readFileSync, readlinkSync, rmSync } from "node:fs";
import { join } from "node:path";
import { eventually } from "../../../node/deadline";
import { isAlive } from "../../../node/processes";
import { BridgeError } from "../../../shared/errors";

const endsWithinMs = 8000;

/**
 * Makes sure that no browser has the folder. One that a killed app left behind is on its way out, and gets time to go.
 * Chromium clears a dead browser's lock itself only if the machine's name is still the same.
 */
export async function freeProfile(folder: string, signal: AbortSignal): Promise<void> {
  await eventually(endsWithinMs, signal, () => !holderOf(folder));
  const pid = holderOf(folder);
  if (pid) throw new BridgeError("E005", `Another browser (process ${pid}) is using ${folder}. Close it, then retry.`);
  for (const name of ["SingletonLock", "SingletonSocket", "SingletonCookie"])
    rmSync(join(folder, name), { force: true });
}

/** The process of the browser that is running on this folder. */
export function holderOf(folder: string): number | undefined {
  try {
    const pid = Number(readlinkSync(join(folder, "SingletonLock")).split("-").at(-1));
    if (!isAlive(pid)) return undefined;
    // After a restart of the machine, the number may be any other process's.
    return process.platform !== "linux" || readFileSync(`/proc/${pid}/cmdline`, "utf8").includes(folder)
      ? pid
      : undefined;
  } catch {
    return undefined;
  }
}
