import { printableJson } from "../../../shared/control-characters";
import type { BlockFile } from "../../../shared/file-names";
import type { Problem } from "./render";

export const manifestName = "manifest.json";
export const manifestFormat = "ai-cli-bridge export 1";

export interface ManifestEntry {
  id: string;
  title: string;
  url: string | null;
  folder: string;
  complete: boolean;
  /** The SHA-256 of each file as it was written. A later export compares it, to leave edited files alone. */
  files: Record<string, string>;
  problems: Problem[];
}

/** A manifest is written as it grows, an entry a line. */
export const manifestText = {
  start: `{"format": "${manifestFormat}", "conversations": [`,
  entry: (entry: ManifestEntry, first: boolean) => `${first ? "" : ","}\n${printableJson(entry)}`,
  end: "\n]}\n",
};

export interface Destination {
  path: string;
  tally: { written: number; unchanged: number; kept: string[] };
  /** The folder that an earlier run gave this conversation. */
  folderOf(id: string): string | undefined;
  add(entry: Omit<ManifestEntry, "files">, files: BlockFile[]): void | Promise<void>;
  /** `whole` is false after a failure or a cancel. */
  finish(whole: boolean): void | Promise<void>;
}
