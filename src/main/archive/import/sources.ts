import { createReadStream, readdirSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { buffer } from "node:stream/consumers";
import { fileTypeFromBuffer } from "file-type";
import { openPromise } from "yauzl";
import { BridgeError, messageOf } from "../../../shared/errors";

export const importLimits = {
  entries: 500_000,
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
  close(): void;
}

export const unusable = (label: string, problem: string) => new BridgeError("E014", `${label} ${problem}`);

const isDocument = ({ path }: SourceFile) =>
  /\.(jsonl?|html?)$/i.test(path) && !/(^|\/)(__MACOSX\/|\._|chat\.html$)/.test(path);

function onDisk(path: string, inside: string): SourceFile {
  const open = async () => createReadStream(path, { highWaterMark: 2 ** 18 });
  return { path: inside, label: path, size: statSync(path).size, open };
}

function walk(folder: string, enter: (name: string) => boolean = () => true): SourceFile[] {
  const files: SourceFile[] = [];
  const folders = [""];
  for (const inside of folders) {
    for (const entry of readdirSync(join(folder, inside), { withFileTypes: true })) {
      const path = inside + entry.name;
      if (entry.isDirectory() && enter(entry.name)) folders.push(`${path}/`);
      else if (entry.isFile()) files.push(onDisk(join(folder, path), path));
    }
    if (files.length + folders.length > importLimits.entries) {
      throw unusable(folder, `holds over ${importLimits.entries} files. Give the export's own folder.`);
    }
  }
  return files;
}

async function openZip(path: string): Promise<Source> {
  const broken = (error: unknown) =>
    error instanceof BridgeError
      ? error
      : unusable(
          path,
          `is a damaged or cut-off ZIP file (${messageOf(error).replace(/\..*/, "")}). Download it again.`,
        );
  const zip = await openPromise(path, { autoClose: false }).catch((error) => Promise.reject(broken(error)));
  const files: SourceFile[] = [];
  try {
    if (zip.entryCount > importLimits.entries) {
      throw unusable(
        path,
        `has over ${importLimits.entries} entries, which no export has. Check that it is the right file.`,
      );
    }
    let total = 0;
    for await (const entry of zip.eachEntry()) {
      total += entry.uncompressedSize;
      if (entry.isEncrypted()) throw unusable(path, "is protected by a password. Unpack it and import the folder.");
      if (entry.fileName.endsWith("/")) continue;
      const label = `${entry.fileName} in ${path}`;
      files.push({
        path: entry.fileName,
        label,
        size: entry.uncompressedSize,
        open: () => zip.openReadStreamPromise(entry),
      });
    }
    // yauzl holds each entry to the size that it declares.
    if (total > Math.max(importLimits.exemptBytes, zip.fileSize * importLimits.expansion)) {
      throw unusable(
        path,
        `expands over ${importLimits.expansion} times. If you trust it, unpack it and import the folder.`,
      );
    }
  } catch (error) {
    zip.close();
    throw broken(error);
  }
  return { documents: files.filter(isDocument), files: () => files, lone: false, close: () => zip.close() };
}

/** A folder of ZIP files, as some exports arrive, gives a source for each. */
export async function openSources(path: string): Promise<Source[]> {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats) throw unusable(path, "does not exist. Check the path.");
  if (stats.isDirectory()) {
    const files = walk(path);
    const sources: Source[] = [{ documents: files.filter(isDocument), files: () => files, lone: false, close() {} }];
    for (const zip of files.filter((file) => /^(conversations|takeout|frames)[^/]*\.zip$/i.test(file.path))) {
      sources.push(await openZip(zip.label));
    }
    return sources;
  }
  if (!stats.isFile()) throw unusable(path, "is not a regular file. Save the export to a file first.");
  // Given more than the signature, file-type walks a ZIP's entries, which can take gigabytes.
  const type = (await fileTypeFromBuffer(await buffer(createReadStream(path, { end: 3 }))))?.ext;
  if (type ? type === "zip" : /\.zip$/i.test(path)) return [await openZip(path)];
  if (type === "gz") throw unusable(path, "is a gzip or tgz file. Unpack it and import the result.");
  const neighbours = () => walk(dirname(path), (name) => /^(dalle-generations|user-)/.test(name));
  return [{ documents: [onDisk(path, basename(path))], files: neighbours, lone: true, close() {} }];
}
