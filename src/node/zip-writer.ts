import { createWriteStream, renameSync, rmSync } from "node:fs";
import { dirname } from "node:path";
import type { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { ZipFile } from "yazl";
import { makeFolder } from "./private-files";

/** Writes a private ZIP file, which takes its name only once it is whole. */
export class ZipWriter {
  private readonly draft: string;
  private readonly zip = new ZipFile();
  private readonly closed: Promise<void>;
  private fail?: (error: unknown) => void;
  private failure?: unknown;

  constructor(
    private readonly path: string,
    private readonly compressionLevel = 6,
  ) {
    this.draft = `${path}.${process.pid}.part`;
    makeFolder(dirname(path));
    const file = createWriteStream(this.draft, { mode: 0o600, flush: true });
    this.closed = pipeline(this.zip.outputStream, file).catch((error) => {
      this.failure = error;
      this.fail?.(error);
    });
  }

  /** Resolves when the file's turn comes, so that files don't pile up in memory. */
  add(name: string, open: () => Readable): Promise<void> {
    const waiting = [open];
    return new Promise((resolve, reject) => {
      if (this.failure) return reject(this.failure);
      this.fail = reject;
      this.zip.addReadStreamLazy(name, { mode: 0o100600, compressionLevel: this.compressionLevel }, (provide) => {
        // yazl holds this callback to the end, so it lets go of the contents.
        const stream = (waiting.pop() as typeof open)();
        provide(
          null,
          stream.on("error", (error) => (this.zip.outputStream as Readable).destroy(error)),
        );
        resolve();
      });
    });
  }

  /** Without `keep`, what was written is removed. */
  async finish(keep: boolean): Promise<void> {
    try {
      this.zip.end();
      await this.closed;
      if (this.failure) throw this.failure;
      if (keep) renameSync(this.draft, this.path);
    } finally {
      rmSync(this.draft, { force: true });
    }
  }
}
