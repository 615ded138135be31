import { existsSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import PQueue from "p-queue";
import type { Emitter } from "../../../node/emitter";
import type { HomePaths } from "../../../node/paths";
import { writePrivateFile } from "../../../node/write-file";
import type { Caller } from "../../../shared/caller";
import { BridgeError, toBridgeError, type Failure } from "../../../shared/errors";
import type { AppEvent } from "../../../shared/events";
import {
  mirrorFoldersSchema,
  type KeptMirror,
  type MirrorFolder,
  type MirrorResult,
} from "../../../shared/methods/mirror";
import { targetName } from "../../targets/target-name";
import type { Archive } from "../archive";

const timings = {
  /** The archive changes many times during one reply, and an editor reloads a note each time that it is written. */
  afterChangeMs: 2000,
  /** A drive may be plugged in again, or a note unlocked, without any change to the archive. */
  afterFailureMs: 60_000,
};

function failureOf({ failed: [first] }: MirrorResult): Failure | undefined {
  return (
    first && { code: "E012", message: `${first.path} was not updated. ${first.reason}`, details: { note: first.path } }
  );
}

/** Runs mirrors one at a time, and remembers the folders that are to be kept current. */
export class KeptMirrors {
  private readonly file: string;
  private readonly queue = new PQueue({ concurrency: 1 });
  private readonly states = new Map<string, Pick<KeptMirror, "updated_at" | "error">>();
  private timer?: NodeJS.Timeout;
  private retry?: NodeJS.Timeout;
  private stopListening?: () => void;

  constructor(
    paths: HomePaths,
    private readonly archive: Archive,
    private readonly events: Emitter<AppEvent>,
  ) {
    this.file = join(paths.data, "mirrors.json");
  }

  list(): KeptMirror[] {
    return this.folders().map((folder) => ({ ...folder, ...this.states.get(folder.dir) }));
  }

  async mirror(given: MirrorFolder, keep: boolean, caller: Caller): Promise<MirrorResult> {
    const dir = resolve(given.dir);
    const folder = { dir, ...(given.target && { target: targetName(given.target) }) };
    const result = await this.queue.add(() => this.archive.mirror(folder, caller));
    if (keep) this.save([...this.folders().filter((other) => other.dir !== dir), folder]);
    this.record(dir, failureOf(result));
    // The archive may have changed while the folder was being written, before it was among those that are kept.
    if (keep) this.schedule();
    return result;
  }

  async stop(given: string): Promise<void> {
    const [dir, folders] = [resolve(given), this.folders()];
    if (!folders.some((folder) => folder.dir === dir)) {
      const kept = folders.length > 0 ? `These are: ${folders.map((folder) => folder.dir).join(", ")}.` : "None is.";
      throw new BridgeError("E014", `${dir} is not being kept current. ${kept}`);
    }
    this.save(folders.filter((folder) => folder.dir !== dir));
    this.events.emit({ type: "mirrors_changed" });
    await this.queue.onIdle();
  }

  /** Catches up with what changed while the app was closed, and then follows the archive. */
  follow(): void {
    this.stopListening = this.events.on(({ type }) => type === "archive_changed" && this.schedule());
    this.schedule();
  }

  close(): void {
    this.stopListening?.();
    this.stopListening = undefined;
    clearTimeout(this.timer);
    clearTimeout(this.retry);
  }

  private schedule(): void {
    if (this.timer || !this.stopListening || !existsSync(this.file)) return;
    this.timer = setTimeout(() => void this.queue.add(() => this.updateAll()), timings.afterChangeMs);
  }

  private async updateAll(): Promise<void> {
    this.timer = undefined;
    clearTimeout(this.retry);
    for (const folder of this.folders()) {
      if (!this.stopListening) return;
      const error = await this.update(folder).catch((fault: unknown) => toBridgeError(fault).toJSON());
      this.record(folder.dir, error);
      if (error) this.retry = setTimeout(() => this.schedule(), timings.afterFailureMs).unref();
    }
  }

  private async update(folder: MirrorFolder): Promise<Failure | undefined> {
    // Making it again would write every note into the mount point of a drive that is unplugged.
    if (!existsSync(folder.dir)) {
      const message = `${folder.dir} is missing. If it has moved, mirror it in its new place.`;
      return { code: "E010", message, details: { missing: true } };
    }
    return failureOf(await this.archive.mirror(folder));
  }

  private record(dir: string, error: Failure | undefined): void {
    this.states.set(dir, error ? { ...this.states.get(dir), error } : { updated_at: new Date().toISOString() });
    this.events.emit({ type: "mirrors_changed" });
  }

  private folders(): MirrorFolder[] {
    if (!existsSync(this.file)) return [];
    const text = readFileSync(this.file, "utf8");
    try {
      return mirrorFoldersSchema.parse(JSON.parse(text));
    } catch {
      throw new BridgeError("E003", `${this.file} is damaged. Delete it, then choose the folders to keep again.`);
    }
  }

  private save(folders: MirrorFolder[]): void {
    writePrivateFile(this.file, `${JSON.stringify(folders, null, 2)}\n`);
  }
}
