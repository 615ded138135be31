import { createWriteStream, existsSync, renameSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { ZipFile } from "yazl";
import { makeFolder } from "../../../node/private-files";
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
  private readonly draft: string;
  private readonly zip = new ZipFile();
  private readonly manifest: string[] = [];
  private readonly closed: Promise<void>;
  private fail?: (error: unknown) => void;
  private failure?: unknown;

  constructor(out: string) {
    this.path = freePath(out);
    this.draft = `${this.path}.${process.pid}.part`;
    makeFolder(dirname(this.path));
    this.closed = pipeline(this.zip.outputStream, createWriteStream(this.draft, { mode: 0o600 })).catch((error) => {
      this.failure = error;
      this.fail?.(error);
    });
  }

  folderOf(): undefined {}

  async add(about: Omit<ManifestEntry, "files">, files: BlockFile[]): Promise<void> {
    for (const { name, contents } of files) await this.pack(`${about.folder}/${name}`, contents);
    this.tally.written += files.length;
    const hashes = Object.fromEntries(files.map(({ name, contents }) => [name, hashOf(contents)]));
    this.manifest.push(manifestText.entry({ ...about, files: hashes }, this.manifest.length === 0));
  }

  async finish(whole: boolean): Promise<void> {
    try {
      await this.pack(manifestName, manifestText.start + this.manifest.join("") + manifestText.end);
      this.zip.end();
      await this.closed;
      if (this.failure) throw this.failure;
      if (whole) renameSync(this.draft, this.path);
    } finally {
      rmSync(this.draft, { force: true });
    }
  }

  /** Resolves when the file's turn comes, so that files don't pile up in memory. */
  private pack(name: string, contents: BlockFile["contents"]): Promise<void> {
    return new Promise((resolve, reject) => {
      if (this.failure) return reject(this.failure);
      this.fail = reject;
      const waiting = [Buffer.from(contents)];
      this.zip.addReadStreamLazy(name, { mode: 0o100600 }, (provide) => {
        provide(null, Readable.from(waiting.splice(0)));
        resolve();
      });
    });
  }
}
