import { hash } from "node:crypto";
import {
  appendFileSync,
  closeSync,
  constants,
  copyFileSync,
  existsSync,
  lstatSync,
  openSync,
  readFileSync,
  readSync,
  realpathSync,
  writeFileSync,
} from "node:fs";
import { basename, dirname, isAbsolute, join, normalize, relative, sep } from "node:path";
import { homePaths } from "../../../node/paths";
import { makeFolder } from "../../../node/private-files";
import { writePrivateFile } from "../../../node/write-file";
import { BridgeError } from "../../../shared/errors";

const leaves = (path: string) => isAbsolute(path) || path.split(sep)[0] === "..";
const firstLineBytes = 65_536;

function outside(): BridgeError {
  return new BridgeError("E014", "A flow saves only within the output folder. Give a relative path, and use --out.");
}

export function checkSavePath(name: string): void {
  if (leaves(normalize(name)) || normalize(name) === "." || /\p{Cc}/u.test(name)) throw outside();
}

/** A place in the folder that the caller allowed. A name may come from a reply, so it is checked, links included. */
function placeWithin(out: string, name: string): string {
  checkSavePath(name);
  const path = join(out, name);
  let existing = dirname(path);
  while (!existsSync(existing)) existing = dirname(existing);
  if (existsSync(out) && leaves(relative(realpathSync(out), realpathSync(existing)))) throw outside();
  makeFolder(dirname(path));
  return path;
}

/** The cache notes each saved file's size and time, by which a later run knows that nobody has changed it since. */
function receiptFor(path: string): string {
  const place = join(realpathSync(dirname(path)), basename(path));
  return join(homePaths().cache, "saved", hash("sha256", place).slice(0, 32));
}

function stampOf(path: string): string | undefined {
  const stats = lstatSync(path, { bigint: true, throwIfNoEntry: false });
  return stats?.isFile() ? `${stats.size} ${stats.mtimeNs}` : undefined;
}

/** Whether there is a file here with something in it that no flow wrote. */
function isForeign(path: string): boolean {
  const [stamp, receipt] = [stampOf(path), receiptFor(path)];
  return stamp !== undefined && !(existsSync(receipt) && readFileSync(receipt, "utf8") === stamp);
}

function noteAsOwn(path: string): void {
  const receipt = receiptFor(path);
  makeFolder(dirname(receipt));
  writeFileSync(receipt, stampOf(path) ?? "", { mode: 0o600 });
}

function keepCopy(path: string): string {
  let copy = `${path}.bak`;
  for (let count = 2; lstatSync(copy, { throwIfNoEntry: false }); count++) copy = `${path}.${count}.bak`;
  copyFileSync(path, copy, constants.COPYFILE_EXCL);
  return copy;
}

/** Writes a file, and returns its path. If that replaces one that no flow wrote, a copy is kept beside it. */
export function saveWithin(
  out: string,
  name: string,
  contents: string | Uint8Array,
  warn: (message: string) => void = () => {},
): string {
  const path = placeWithin(out, name);
  if (isForeign(path) && !readFileSync(path).equals(Buffer.from(contents)))
    warn(`${path} was not written by a flow, or has been changed since. It is kept as ${keepCopy(path)}.`);
  writePrivateFile(path, contents);
  noteAsOwn(path);
  return path;
}

/** Adds to the end of a file, on a line of its own, and returns its path. */
export function appendWithin(out: string, name: string, addition: (firstLine: string) => string): string {
  const path = placeWithin(out, name);
  const stats = lstatSync(path, { throwIfNoEntry: false });
  if (stats && !stats.isFile())
    throw new BridgeError("E014", `${path} is a link or a folder, so nothing is added to it. Name a plain file.`);
  const own = !isForeign(path);
  const file = openSync(path, "a+", 0o600);
  try {
    const read = (position: number, length: number) => {
      const bytes = Buffer.alloc(length);
      return bytes.toString("utf8", 0, readSync(file, bytes, 0, length, position));
    };
    const [firstLine = ""] = read(0, firstLineBytes).split(/\r?\n/);
    const unended = stats?.size && read(stats.size - 1, 1) !== "\n";
    appendFileSync(file, `${unended ? "\n" : ""}${addition(firstLine)}`);
  } finally {
    closeSync(file);
  }
  if (own) noteAsOwn(path);
  return path;
}
