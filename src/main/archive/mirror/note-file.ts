import { isUtf8 } from "node:buffer";
import { accessSync, chmodSync, constants, readFileSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { BridgeError } from "../../../shared/errors";
import { hashOf } from "../store/file-store";

/** A note as it was found on disk. */
export interface NoteFile {
  path: string;
  bytes: Buffer;
  text: string;
}

const isPlainUtf8 = (bytes: Buffer) => isUtf8(bytes) && !bytes.includes(0);

export async function readNote(path: string): Promise<NoteFile> {
  const bytes = readFileSync(path);
  const text = isPlainUtf8(bytes)
    ? new TextDecoder().decode(bytes)
    : (await import("../../../node/text-file")).decodeText(path, bytes, {});
  return { path, bytes, text };
}

/** Replaces a note in one step, with its own line endings and permissions. Returns whether the text differed. */
export function rewriteNote(note: NoteFile, text: string, warn: (message: string) => void): boolean {
  const { path, bytes } = note;
  if (text === note.text.replace(/\r\n?/g, "\n")) return false;
  // Renaming would replace even a note that the person has made read-only.
  accessSync(path, constants.W_OK);
  if (!isPlainUtf8(bytes)) {
    const copy = `${path}.${hashOf(bytes).slice(0, 8)}.bak`;
    writeFileSync(copy, bytes, { mode: 0o600 });
    warn(`${path} was not UTF-8, and now is. In case any letters came out wrong, it was first copied to ${copy}.`);
  }
  const draft = join(dirname(path), `.${hashOf(basename(path)).slice(0, 8)}.${process.pid}.part`);
  try {
    writeFileSync(draft, note.text.includes("\r\n") ? text.replaceAll("\n", "\r\n") : text, {
      mode: 0o600,
      flush: true,
    });
    chmodSync(draft, statSync(path).mode);
    if (!readFileSync(path).equals(bytes))
      throw new BridgeError("E010", "It was saved by another program just as it was being updated.");
    renameSync(draft, path);
  } finally {
    rmSync(draft, { force: true });
  }
  return true;
}
