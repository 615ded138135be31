import PQueue from "p-queue";
import type { HomePaths } from "../../node/paths";
import type { Caller } from "../../shared/caller";
import { toBridgeError } from "../../shared/errors";
import type { ArchiveNotice } from "../../shared/methods/archive";
import { ArchiveThread } from "./archive-thread";
import { isDamage } from "./faults";
import { noticeText } from "./notices";
import { damagedCopiesOf } from "./store/copies";
import { fileIdOf } from "./store/file-id";

interface Owner {
  /** Ends the workers, which start again when they are next called. */
  closeConnections(): Promise<void>;
  tell(notice: ArchiveNotice): void;
}

/**
 * Keeps work on a sound database that is still at its path. SQLite goes on writing to a file that was removed, and all
 * of that is lost when the connection closes.
 */
export class DatabaseGuard {
  private fileId?: string;
  /** Captures and records of jobs have no caller, so what they find waits for the next work that has one. */
  private readonly untold: ArchiveNotice[] = [];
  private readonly repairs = new PQueue({ concurrency: 1 });

  constructor(
    private readonly paths: Pick<HomePaths, "database" | "files">,
    private readonly owner: Owner,
  ) {}

  /** Resolves when no repair is under way, and no worker holds a file that has gone. */
  ready(caller?: Caller): Promise<void> {
    return this.repairs.add(async () => {
      const now = fileIdOf(this.paths.database);
      if (this.fileId !== undefined && now !== this.fileId) {
        await this.owner.closeConnections();
        // A worker that was just starting may already have made a new file, so a file at the path proves nothing.
        if (!wasSetAside(this.paths.database, this.fileId)) this.tell({ kind: "removed" });
      }
      this.fileId = now;
      if (caller)
        for (const notice of this.untold.splice(0)) caller.progress({ type: "warning", message: noticeText(notice) });
    });
  }

  /** Tries once more if the database proves damaged, or went during the work. */
  async run<Value>(attempt: () => Promise<Value>, caller?: Caller): Promise<Value> {
    await this.ready(caller);
    const tried = this.fileId;
    try {
      return await attempt();
    } catch (error) {
      if (isDamage(error)) {
        await this.repairs.add(() => this.repair(tried)).catch((fault) => Promise.reject(toBridgeError(fault)));
      } else if (toBridgeError(error).details?.moved !== true) throw error;
      await this.ready(caller);
      return await attempt();
    } finally {
      // The first piece of work is what creates the file.
      this.fileId ??= fileIdOf(this.paths.database);
    }
  }

  private async repair(fileId: string | undefined): Promise<void> {
    const path = this.paths.database;
    // Several calls can meet the same damage, and the first of them has it repaired.
    if (fileIdOf(path) !== fileId) return;
    await this.owner.closeConnections();
    const thread = new ArchiveThread(this.paths, 0);
    const notice = await thread.call("recover", { path, fileId }).finally(() => thread.end());
    this.fileId = fileIdOf(path);
    if (notice) this.tell(notice);
  }

  private tell(notice: ArchiveNotice): void {
    this.untold.push(notice);
    this.owner.tell(notice);
  }
}

/** Whether another process has found this file damaged, and has put a recovered one in its place. */
function wasSetAside(path: string, fileId: string): boolean {
  return damagedCopiesOf(path).some((copy) => fileIdOf(copy) === fileId);
}
