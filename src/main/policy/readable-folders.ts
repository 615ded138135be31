import { realpathSync, statSync } from "node:fs";
import { join, sep } from "node:path";
import { BridgeError } from "../../shared/errors";
import { isWithin } from "./real-path";

/** Where these folders are now, so that changing a link later doesn't move the grant. */
export function readableFolders(paths: string[]): string[] {
  return paths.map((path) => {
    if (statSync(path, { throwIfNoEntry: false })?.isDirectory()) return realpathSync(path);
    throw new BridgeError("E014", `${path} is not a folder, so reading it can't be allowed. Check the path.`);
  });
}

/** Whether a real path is in one of them. The app's home holds cookies, so a folder above it doesn't cover it. */
export function isReadable(place: string, folders: string[], home: string): boolean {
  return folders.some(
    (folder) => join(place, sep).startsWith(join(folder, sep)) && (!isWithin(place, home) || isWithin(folder, home)),
  );
}
