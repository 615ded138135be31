import { closeSync, openSync, rmSync, writeFileSync } from "node:fs";
import { fromFdPromise, openPromise, type ZipFile } from "yauzl";
import { BridgeError, messageOf } from "../../../shared/errors";
import { importLimits, isDocument, isExportZip, unusable, type Source, type SourceFile } from "./sources";

/** What a ZIP and all those inside it may still hold between them. */
interface Allowance {
  entries: number;
  bytes: number;
}

/** ChatGPT names what the person uploaded by its id. Such a ZIP is a file of a conversation, and stays closed. */
const isInnerZip = ({ path }: SourceFile) =>
  /\.zip$/i.test(path) && !/(^|\/)(file[-_][^/]*$|__MACOSX\/|\._)/.test(path);

function unreadable(label: string, error: unknown): unknown {
  if (error instanceof BridgeError || (error instanceof Error && "syscall" in error)) return error;
  return unusable(
    label,
    `is a damaged or cut-off ZIP file (${messageOf(error).replace(/\..*/, "")}). Download it again.`,
  );
}

/** A source for the ZIP, and one for each ZIP inside it. */
export async function openZip(path: string, scratchPath: () => string): Promise<Source[]> {
  const sources: Source[] = [];

  async function add(zip: ZipFile, label: string, allowance: Allowance, depth: number): Promise<void> {
    const files = await listFiles(zip, label, allowance).catch((error: unknown) => {
      zip.close();
      throw error;
    });
    sources.push({ documents: files.filter(isDocument), files: () => files, lone: false, close: () => zip.close() });
    for (const file of files.filter(isInnerZip)) {
      try {
        if (depth === importLimits.zipDepth) {
          throw unusable(file.label, `lies inside ${depth} other ZIP files. Unpack it and import it by itself.`);
        }
        await add(await openInner(file, scratchPath()), file.label, allowance, depth + 1);
      } catch (thrown) {
        const error = unreadable(file.label, thrown);
        if (!(error instanceof BridgeError) || allowance.entries < 0 || allowance.bytes < 0) throw error;
        const why = { name: file.label, error, partOfExport: isExportZip(file) };
        sources.push({ documents: [], files: () => [], lone: false, unreadable: why, close() {} });
      }
    }
  }

  try {
    const zip = await openPromise(path, { autoClose: false });
    const bytes = Math.max(importLimits.exemptBytes, zip.fileSize * importLimits.expansion);
    await add(zip, path, { entries: importLimits.entries, bytes }, 1);
    return sources;
  } catch (error) {
    for (const source of sources) source.close();
    throw unreadable(path, error);
  }
}

async function listFiles(zip: ZipFile, label: string, allowance: Allowance): Promise<SourceFile[]> {
  if ((allowance.entries -= zip.entryCount) < 0) {
    throw unusable(
      label,
      `has over ${importLimits.entries} entries, which no export has. Check that it is the right file.`,
    );
  }
  const files: SourceFile[] = [];
  for await (const entry of zip.eachEntry()) {
    // yauzl holds each entry to the size that it declares.
    if ((allowance.bytes -= entry.uncompressedSize) < 0) {
      throw unusable(
        label,
        `expands over ${importLimits.expansion} times. If you trust it, unpack it and import the folder.`,
      );
    }
    if (entry.isEncrypted()) throw unusable(label, "is protected by a password. Unpack it and import the folder.");
    if (entry.fileName.endsWith("/")) continue;
    files.push({
      path: entry.fileName,
      label: `${entry.fileName} in ${label}`,
      size: entry.uncompressedSize,
      open: () => zip.openReadStreamPromise(entry),
    });
  }
  return files;
}

/** A ZIP is read from its end, so an inner one is unpacked to disk. It has no name there, so a crash leaves nothing. */
async function openInner(file: SourceFile, path: string): Promise<ZipFile> {
  const descriptor = openSync(path, "wx+", 0o600);
  try {
    rmSync(path);
    for await (const chunk of await file.open()) writeFileSync(descriptor, chunk);
    return await fromFdPromise(descriptor, { autoClose: false });
  } catch (error) {
    closeSync(descriptor);
    throw error;
  }
}
