import { createHash, randomUUID } from "node:crypto";
import { existsSync, readdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { makeFolder } from "../../../node/private-files";
import { isAlive } from "../../../node/processes";
import { systemCode } from "../../../shared/errors";

/** A process id may have been given to another process, so work this old counts as abandoned whoever seems to own it. */
const abandonedAfterMs = 24 * 60 * 60 * 1000;

export const hashOf = (contents: string | Uint8Array) => createHash("sha256").update(contents).digest("hex");

/**
 * Images and artifacts, each stored once under its hash. Contents are offered first and kept only if a stored turn
 * comes to use them. `keep` and `remove` run under the database's write lock, so they can't cross.
 */
export class FileStore {
  private readonly offered = new Map<string, { contents: string | Buffer } | { staged: string }>();
  private readonly staging: string;

  constructor(private readonly folder: string) {
    this.staging = join(folder, "incoming");
  }

  offer(contents: string | Buffer): string {
    const hash = hashOf(contents);
    if (!this.offered.has(hash)) this.offered.set(hash, { contents });
    return hash;
  }

  /** As `offer`, but the contents wait on disk: one imported conversation can hold hundreds of images. */
  stage(contents: Buffer): string {
    const hash = hashOf(contents);
    if (!this.offered.has(hash)) this.offered.set(hash, { staged: this.writeStaged(contents) });
    return hash;
  }

  keep(hash: string): void {
    const offer = this.offered.get(hash);
    const path = this.pathOf(hash);
    if (!offer || existsSync(path)) return;
    makeFolder(dirname(path));
    renameSync("staged" in offer ? offer.staged : this.writeStaged(offer.contents), path);
  }

  forgetOffers(): void {
    for (const offer of this.offered.values()) if ("staged" in offer) rmSync(offer.staged, { force: true });
    this.offered.clear();
  }

  /** Undefined when the file has gone missing. */
  read(hash: string): Buffer | undefined {
    try {
      return readFileSync(this.pathOf(hash));
    } catch (error) {
      if (systemCode(error) === "ENOENT") return undefined;
      throw error;
    }
  }

  remove(hash: string): void {
    rmSync(this.pathOf(hash), { force: true });
  }

  /** Clears what a killed process left half done. */
  sweep(): void {
    for (const name of existsSync(this.staging) ? readdirSync(this.staging) : []) {
      const path = join(this.staging, name);
      const written = statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
      const owner = /^(\d+)-[\da-f-]{36}$/.exec(name)?.[1];
      const isOrphan = owner !== undefined && !isAlive(Number(owner));
      if (isOrphan || Date.now() - written > abandonedAfterMs) rmSync(path, { force: true, recursive: true });
    }
  }

  /** A new, private path for work in progress. `sweep` clears it if its owner doesn't. */
  scratchPath(): string {
    makeFolder(this.staging);
    return join(this.staging, `${process.pid}-${randomUUID()}`);
  }

  private writeStaged(contents: string | Buffer): string {
    const path = this.scratchPath();
    try {
      writeFileSync(path, contents, { mode: 0o600, flush: true });
    } catch (error) {
      rmSync(path, { force: true });
      throw error;
    }
    return path;
  }

  private pathOf(hash: string): string {
    return join(this.folder, hash.slice(0, 2), hash);
  }
}
