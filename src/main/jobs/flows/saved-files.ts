import { existsSync, realpathSync } from "node:fs";
import { dirname, isAbsolute, join, normalize, relative, sep } from "node:path";
import { writePrivateFile } from "../../../node/write-file";
import { BridgeError } from "../../../shared/errors";

const leaves = (path: string) => isAbsolute(path) || path.split(sep)[0] === "..";

function outside(): BridgeError {
  return new BridgeError("E014", "A flow saves only within the output folder. Give a relative path, and use --out.");
}

export function checkSavePath(name: string): void {
  if (leaves(normalize(name)) || normalize(name) === "." || /\p{Cc}/u.test(name)) throw outside();
}

/** Writes within the folder that the caller allowed. A name may come from a reply, so it is checked, links included. */
export function saveWithin(out: string, name: string, contents: string | Uint8Array): string {
  checkSavePath(name);
  const path = join(out, name);
  let existing = dirname(path);
  while (!existsSync(existing)) existing = dirname(existing);
  if (existsSync(out) && leaves(relative(realpathSync(out), realpathSync(existing)))) throw outside();
  writePrivateFile(path, contents);
  return path;
}
