import { buffer } from "node:stream/consumers";
import { BridgeError } from "../../../shared/errors";

export const importLimits = {
  entries: 500_000,
  /** How many ZIP files may lie one inside another. */
  zipDepth: 3,
  /** Real exports pack about tenfold. Small entries are exempt, since they can do no harm. */
  expansion: 500,
  exemptBytes: 32 * 2 ** 20,
  conversationBytes: 256 * 2 ** 20,
  assetBytes: 64 * 2 ** 20,
};

export interface SourceFile {
  /** Its path inside the export, with forward slashes. */
  path: string;
  /** What to call it in a message. */
  label: string;
  size: number;
  open(): Promise<AsyncIterable<Buffer>>;
}

/** A ZIP, a folder or one file. */
export interface Source {
  /** The files that may hold conversations. */
  documents: SourceFile[];
  /** Every file, for finding assets. Next to a lone file, these are its neighbours. */
  files(): SourceFile[];
  lone: boolean;
  /** Whether a lone file has a neighbour of this name. */
  hasNeighbour?(name: string): boolean;
  /** Why a ZIP that lay inside another could not be opened. It then has no files. */
  unreadable?: { name: string; error: BridgeError; partOfExport: boolean };
  close(): void;
}

export const unusable = (label: string, problem: string) => new BridgeError("E014", `${label} ${problem}`);

export const isDocument = ({ path }: SourceFile) =>
  /\.(jsonl?|html?)$/i.test(path) && !/(^|\/)(__MACOSX\/|\._|chat\.html$)/.test(path);

/** The names that the sites give the ZIP files of an export. */
export const isExportZip = ({ path }: SourceFile) =>
  /(^|\/)(conversations|takeout|frames|files_)[^/]*\.zip$/i.test(path);

/** Undefined for a file that is missing, too large or can't be read. */
export async function contentsOf(file: SourceFile | undefined): Promise<Buffer | undefined> {
  if (!file || file.size > importLimits.assetBytes) return undefined;
  return file
    .open()
    .then(buffer)
    .catch(() => undefined);
}
