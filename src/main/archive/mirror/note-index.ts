import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { writePrivateFile } from "../../../node/write-file";

const indexName = ".ai-cli-bridge-mirror.json";
const format = "ai-cli-bridge mirror 1";

/** A note as the last run left it. While both versions stay the same, neither the note nor its conversation is read. */
export type IndexedNote = [
  /** From the mirror's folder, with forward slashes. */
  path: string,
  conversationVersion: string,
  fileVersion: string,
  /** The digest of the whole file while it holds nothing of the person's, and otherwise empty. */
  untouched: string,
];

const isIndexedNote = (value: unknown): value is IndexedNote =>
  Array.isArray(value) && value.length === 4 && value.every((field) => typeof field === "string");

/** The entries by conversation id. The index only saves time, so one that is missing or damaged counts as empty. */
export function readIndex(dir: string): Map<string, IndexedNote> {
  try {
    const index = JSON.parse(readFileSync(join(dir, indexName), "utf8")) as {
      format: string;
      notes: [string, unknown][];
    };
    const notes = index.format === format ? index.notes : [];
    return new Map(notes.filter((note): note is [string, IndexedNote] => isIndexedNote(note[1])));
  } catch {
    return new Map();
  }
}

export function writeIndex(dir: string, entries: Map<string, IndexedNote>): void {
  writePrivateFile(join(dir, indexName), JSON.stringify({ format, notes: [...entries] }));
}

export const hasIndex = (dir: string) => existsSync(join(dir, indexName));
