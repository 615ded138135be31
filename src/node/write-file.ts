import { lstatSync, rmSync, unlinkSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import writeFileAtomic from "write-file-atomic";
import { systemCode } from "../shared/errors";
import { makeFolder } from "./private-files";

/** Replaces a file in one step and with mode 0600, so that a reader or a crash never meets half of it. */
export function writePrivateFile(path: string, contents: string | Uint8Array): void {
  makeFolder(dirname(path));
  try {
    // The library writes through a link, which could lead out of the folder that the caller was allowed.
    if (lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink()) unlinkSync(path);
    // Its own write ignores a short count, so on a full disk it would put a truncated file in place with no error.
    writeFileAtomic.sync(path, "", { mode: 0o600, tmpfileCreated: (draft) => writeFileSync(draft, contents) });
  } catch (error) {
    throw Object.assign(error as Error, { path });
  }
}

/** Writes a new file with mode 0600, whole or not at all. It fails if the name is taken. */
export function createPrivateFile(path: string, contents: string | Uint8Array): void {
  try {
    writeFileSync(path, contents, { flag: "wx", mode: 0o600 });
  } catch (error) {
    if (systemCode(error) !== "EEXIST") rmSync(path, { force: true });
    throw Object.assign(error as Error, { path });
  }
}
