import { chmodSync, lstatSync, mkdirSync, readdirSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { BridgeError, systemCode } from "../shared/errors";
import type { HomePaths } from "./paths";

/** Gives the path this mode, and returns a notice if others could reach it before. */
function restrictMode(path: string, mode: number): string[] {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (process.platform === "win32" || !stats || (stats.mode & 0o077) === 0) return [];
  chmodSync(path, mode);
  const octal = (bits: number) => `0${(bits & 0o777).toString(8)}`;
  return [`Permissions of ${path} were auto-corrected from ${octal(stats.mode)} to ${octal(mode)}.`];
}

/**
 * Makes a private folder and its parents, and says whether it is new. Node's `recursive` tries for ever where a folder
 * exists but answers ENOENT, as /proc does.
 */
export function makeFolder(path: string): boolean {
  if (statSync(path, { throwIfNoEntry: false })?.isDirectory()) return false;
  if (dirname(path) !== path) makeFolder(dirname(path));
  try {
    mkdirSync(path, { mode: 0o700 });
    return true;
  } catch (error) {
    // Another process may have made it meanwhile. A link that leads nowhere throws here.
    if (systemCode(error) === "EEXIST" && statSync(path).isDirectory()) return false;
    throw error;
  }
}

export function makePrivateFolder(path: string): string[] {
  makeFolder(path);
  return restrictMode(path, 0o700);
}

/** Creates the home's folders, keeps them private, and returns a notice for each permission that it corrected. */
export function prepareHome(paths: HomePaths): string[] {
  // The home itself may be a folder that the person uses for other things, so its mode stays.
  makeFolder(paths.home);
  const folders = [paths.config, paths.data, paths.profiles, paths.cache, paths.locks, paths.logs];
  const notices = folders.flatMap(makePrivateFolder);
  const configs = readdirSync(paths.config).filter((name) => name.endsWith(".json"));
  const files = [paths.database, ...configs.map((name) => join(paths.config, name))];
  return [...notices, ...files.flatMap((file) => restrictMode(file, 0o600))];
}

/** Refuses a socket folder in a shared place that someone else made first. */
export function requireOwnFolder(path: string): void {
  const stats = lstatSync(path, { throwIfNoEntry: false });
  if (stats && process.getuid && (stats.uid !== process.getuid() || !stats.isDirectory())) {
    throw new BridgeError("E010", `${path} is not a folder of yours. Remove it, or set AI_CLI_BRIDGE_SOCKET.`);
  }
}
