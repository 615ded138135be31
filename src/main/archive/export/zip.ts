import { existsSync } from "node:fs";
import { join } from "node:path";
import { Readable } from "node:stream";
import { ZipWriter } from "../../../node/zip-writer";
import type { BlockFile } from "../../../shared/file-names";
import { hashOf } from "../store/file-store";
import { manifestName, manifestText, type Destination, type ManifestEntry } from "./destination";

/** `out` itself if it names a ZIP file, otherwise one inside it. An existing file is never replaced. */
function freePath(out: string): string {
  const stem = /\.zip$/i.test(out) ? out.slice(0, -4) : join(out, "conversations");
  let path = `${stem}.zip`;
  for (let number = 2; existsSync(path); number++) path = `${stem}-${number}.zip`;
  return path;
}

export class ZipDestination implements Destination {
  readonly tally: Destination["tally"] = { written: 0, unchanged: 0, kept: [] };
  readonly path: string;
  private readonly zip: ZipWriter;
  private readonly manifest: string[] = [];

  constructor(out: string) {
    this.path = freePath(out);
    this.zip = new ZipWriter(this.path);
  }

  folderOf(): undefined {}

  async add(about: Omit<ManifestEntry, "files">, files: BlockFile[]): Promise<void> {
    for (const { name, contents } of files) await this.pack(`${about.folder}/${name}`, contents);
    this.tally.written += files.length;
    const hashes = Object.fromEntries(files.map(({ name, contents }) => [name, hashOf(contents)]));
    this.manifest.push(manifestText.entry({ ...about, files: hashes }, this.manifest.length === 0));
  }

  async finish(whole: boolean): Promise<void> {
    // A failure to write is thrown again by `finish`, which also removes the draft.
    await this.pack(manifestName, manifestText.start + this.manifest.join("") + manifestText.end).catch(() => {});
    await this.zip.finish(whole);
  }

  private pack(name: string, contents: BlockFile["contents"]): Promise<void> {
    return this.zip.add(name, () => Readable.from([Buffer.from(contents)]));
  }
}
