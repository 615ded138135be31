import * as fs from "node:fs";
import { join } from "node:path";
import { makeFolder } from "../../../node/private-files";
import { createPrivateFile, writePrivateFile } from "../../../node/write-file";
import { BridgeError } from "../../../shared/errors";
import type { BlockFile } from "../../../shared/file-names";
import { hashOf } from "../store/file-store";
import { manifestFormat, manifestName, manifestText, type Destination, type ManifestEntry } from "./destination";

function readManifest(path: string): Map<string, ManifestEntry> {
  if (!fs.existsSync(path)) return new Map();
  const text = fs.readFileSync(path, "utf8");
  try {
    const { format, conversations } = JSON.parse(text) as { format: string; conversations: ManifestEntry[] };
    // A folder's name is used as a path, so one that this program could not have made is ignored.
    const sound = conversations.filter(({ folder, files }) => /^[\p{L}\p{N}\p{M}-]+$/u.test(folder) && files);
    if (format === manifestFormat) return new Map(sound.map((entry) => [entry.id, entry]));
  } catch {
    // Reported below, like any other file of that name.
  }
  throw new BridgeError(
    "folder_taken",
    `${path} is not the manifest of an export. Move it away, or export to another folder.`,
  );
}

/** Writes only what changed, and never over a file that differs from what an export last put there. */
export class FolderDestination implements Destination {
  readonly tally: Destination["tally"] = { written: 0, unchanged: 0, kept: [] };
  private readonly earlier: Map<string, ManifestEntry>;
  private readonly draft: string;
  private readonly manifest: number;
  private entries = 0;

  constructor(readonly path: string) {
    makeFolder(path);
    this.earlier = readManifest(join(path, manifestName));
    this.draft = join(path, `.${manifestName}.${process.pid}-${Date.now()}.part`);
    this.manifest = fs.openSync(this.draft, "wx", 0o600);
    fs.writeFileSync(this.manifest, manifestText.start);
  }

  folderOf(id: string): string | undefined {
    return this.earlier.get(id)?.folder;
  }

  add(about: Omit<ManifestEntry, "files">, files: BlockFile[]): void {
    const entry = { ...about, files: this.earlier.get(about.id)?.files ?? {} };
    const folder = join(this.path, entry.folder);
    const fresh = files.length > 0 && makeFolder(folder);
    for (const { name, contents } of files) {
      const [path, hash] = [`${folder}/${name}`, hashOf(contents)];
      const found = fresh ? undefined : fs.lstatSync(path, { throwIfNoEntry: false });
      const present = found?.isFile() ? hashOf(fs.readFileSync(path)) : undefined;
      if (present === hash) this.tally.unchanged++;
      else if (found && (!present || present !== entry.files[name])) {
        this.tally.kept.push(path);
        continue;
      } else {
        if (found) writePrivateFile(path, contents);
        else createPrivateFile(path, contents);
        this.tally.written++;
      }
      entry.files[name] = hash;
    }
    this.earlier.delete(entry.id);
    this.list(entry);
  }

  finish(): void {
    const path = join(this.path, manifestName);
    try {
      for (const entry of this.earlier.values()) this.list(entry);
      fs.writeFileSync(this.manifest, manifestText.end);
      const same = fs.existsSync(path) && fs.readFileSync(path).equals(fs.readFileSync(this.draft));
      if (!same) fs.renameSync(this.draft, path);
    } finally {
      fs.closeSync(this.manifest);
      fs.rmSync(this.draft, { force: true });
    }
  }

  private list(entry: ManifestEntry): void {
    fs.writeFileSync(this.manifest, manifestText.entry(entry, this.entries++ === 0));
  }
}
