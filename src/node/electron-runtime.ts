import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import manifest from "../../package.json" with { type: "json" };

/** The major version of Electron that the app depends on. */
export const wantedElectron = parseInt(manifest.dependencies.electron.replace(/^\D+/, ""));

/**
 * Whether this is the older Electron that the scripts fall back to, which has no graphics libraries. They mark it with a
 * file. An unmarked copy is known by its version as well as by the missing library, which Electron 44 dropped for all.
 */
export function isFallbackRuntime(electron: string): boolean {
  const beside = (name: string) => join(dirname(electron), name);
  if (existsSync(beside("FALLBACK"))) return true;
  if (existsSync(beside("libEGL.so"))) return false;
  return existsSync(beside("version")) && readFileSync(beside("version"), "utf8").trim() === "41.1.0";
}
