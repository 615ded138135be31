import { closeSync, fsyncSync, openSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { isAlive } from "../../node/processes";
import { writePrivateFile } from "../../node/write-file";
import { BridgeError, systemCode } from "../../shared/errors";

const staleAfterMs = 24 * 3600_000;
const refreshEveryMs = 3600_000;
const holderSchema = z.object({ pid: z.number(), created_at: z.string().optional() });

function holderOf(path: string): z.infer<typeof holderSchema> | undefined {
  try {
    return holderSchema.parse(JSON.parse(readFileSync(path, "utf8")));
  } catch {
    return undefined;
  }
}

/** The other live process that holds the lock, if there is one. */
function liveHolder(path: string): number | undefined {
  const holder = holderOf(path);
  if (!holder || holder.pid === process.pid || !isAlive(holder.pid)) return undefined;
  const written = statSync(path).mtimeMs;
  const since = Math.min(written, Date.parse(holder.created_at ?? "") || written);
  return Date.now() - since > staleAfterMs ? undefined : holder.pid;
}

/** A target's lock file, held by this process. */
export class Lock {
  /** A stale lock was in the way. */
  readonly replacedStale: boolean = false;
  private readonly path: string;
  private readonly refreshing: NodeJS.Timeout;

  constructor(
    folder: string,
    private readonly target: string,
    private url: string,
  ) {
    this.path = join(folder, `${target}.lock`);
    if (!this.create()) {
      const pid = liveHolder(this.path);
      if (pid === undefined) rmSync(this.path, { force: true });
      if (pid !== undefined || !this.create()) {
        throw new BridgeError(
          "E005",
          `${target} is in use by another process${pid ? ` (PID ${pid})` : ""}. Close that session first; --force removes only a stale lock.`,
        );
      }
      this.replacedStale = true;
    }
    this.refreshing = setInterval(() => this.rewrite(), refreshEveryMs).unref();
  }

  get held(): boolean {
    return holderOf(this.path)?.pid === process.pid;
  }

  follow(url: string): void {
    if (url === this.url) return;
    this.url = url;
    this.rewrite();
  }

  release(): void {
    clearInterval(this.refreshing);
    if (this.held) rmSync(this.path, { force: true });
  }

  private contents(): string {
    const created = new Date().toISOString().replace(/\.\d+Z$/, "Z");
    return JSON.stringify(
      { version: "1.0", pid: process.pid, created_at: created, ai_target: this.target, conversation_url: this.url },
      null,
      2,
    );
  }

  private create(): boolean {
    let file: number;
    try {
      file = openSync(this.path, "wx", 0o600);
    } catch (error) {
      if (systemCode(error) === "EEXIST") return false;
      throw error;
    }
    try {
      writeFileSync(file, this.contents());
      fsyncSync(file);
    } catch (error) {
      rmSync(this.path, { force: true });
      throw Object.assign(error as Error, { path: this.path });
    } finally {
      closeSync(file);
    }
    return true;
  }

  private rewrite(): void {
    try {
      if (this.held) writePrivateFile(this.path, this.contents());
    } catch {
      // If the refresh fails, as on a full disk, the existing lock file is still valid.
    }
  }
}
