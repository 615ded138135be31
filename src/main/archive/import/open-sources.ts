import { createReadStream, existsSync, readdirSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { buffer } from "node:stream/consumers";
import { fileTypeFromBuffer } from "file-type";
import { openZip } from "./open-zip";
import { importLimits, isDocument, isExportZip, unusable, type Source, type SourceFile } from "./sources";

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

/** A folder of ZIP files, as some exports arrive, gives a source for each. */
export async function openSources(path: string, scratchPath: () => string): Promise<Source[]> {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats) throw unusable(path, "does not exist. Check the path.");
  if (stats.isDirectory()) {
    const files = walk(path);
    const sources: Source[] = [{ documents: files.filter(isDocument), files: () => files, lone: false, close() {} }];
    for (const zip of files.filter(isExportZip)) sources.push(...(await openZip(zip.label, scratchPath)));
    return sources;
  }
  if (!stats.isFile()) throw unusable(path, "is not a regular file. Save the export to a file first.");
  // Given more than the signature, file-type walks a ZIP's entries, which can take gigabytes.
  const type = (await fileTypeFromBuffer(await buffer(createReadStream(path, { end: 3 }))))?.ext;
  if (type ? type === "zip" : /\.zip$/i.test(path)) return openZip(path, scratchPath);
  if (type === "sqlite") {
    throw unusable(path, 'is a database. Run "backup FILE" where it is in use, and import that file.');
  }
  if (type === "gz") throw unusable(path, "is a gzip or tgz file. Unpack it and import the result.");
  const neighbours = () => walk(dirname(path), (name) => /^(dalle-generations|user-)/.test(name));
  const hasNeighbour = (name: string) => existsSync(join(dirname(path), name));
  return [{ documents: [onDisk(path, basename(path))], files: neighbours, lone: true, hasNeighbour, close() {} }];
}
