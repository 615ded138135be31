import { closeSync, openSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import Sqlite from "better-sqlite3";
import { makeFolder } from "../../../node/private-files";
import { BridgeError, systemCode } from "../../../shared/errors";
import { fileIdOf } from "./file-id";
import { migrations } from "./migrations";

export const lockWaitMs = 60_000;
/** How long emptying the write-ahead log waits for a reader. */
const flushWaitMs = 1000;
const pause = new Int32Array(new SharedArrayBuffer(4));

/** SQLite's own wait backs off to 100 ms, and would miss the short gaps between an import's transactions. */
function whenFree<Value>(attempt: () => Value): Value {
  const deadline = Date.now() + lockWaitMs;
  for (;;) {
    try {
      return attempt();
    } catch (error) {
      if (!systemCode(error)?.startsWith("SQLITE_BUSY") || Date.now() > deadline) throw error;
      Atomics.wait(pause, 0, 0, 2);
    }
  }
}

/** One connection to the archive, brought up to the current schema. */
export class Database {
  readonly sqlite: Sqlite.Database;
  private readonly fileId: string | undefined;
  private readonly statements = new Map<string, Sqlite.Statement>();

  constructor(
    readonly path: string,
    steps: readonly string[] = migrations,
  ) {
    makeFolder(dirname(path));
    // Closing any descriptor of a file drops the whole process's locks on it, so an existing one is never opened here.
    if (!statSync(path, { throwIfNoEntry: false })) closeSync(openSync(path, "a", 0o600));
    this.fileId = fileIdOf(path);
    this.sqlite = new Sqlite(path, { timeout: lockWaitMs });
    try {
      const version = this.version(steps);
      whenFree(() => this.sqlite.pragma("journal_mode = WAL"));
      this.sqlite.exec(`
        PRAGMA synchronous = FULL; PRAGMA secure_delete = ON; PRAGMA foreign_keys = ON;
        PRAGMA cache_size = -12000; PRAGMA journal_size_limit = 16000000`);
      if (version < steps.length) this.migrate(steps);
    } catch (error) {
      this.sqlite.close();
      throw error;
    }
  }

  /** The file has been removed or replaced since it was opened. */
  get moved(): boolean {
    return fileIdOf(this.path) !== this.fileId;
  }

  get<Row>(sql: string, ...values: unknown[]): Row | undefined {
    return this.statement(sql).get(...values) as Row | undefined;
  }

  all<Row>(sql: string, ...values: unknown[]): Row[] {
    return this.statement(sql).all(...values) as Row[];
  }

  /** Returns the rowid of the last row inserted. */
  run(sql: string, ...values: unknown[]): number {
    return Number(this.statement(sql).run(...values).lastInsertRowid);
  }

  /** Runs `work` on one snapshot. */
  read<Value>(work: () => Value): Value {
    this.run("BEGIN");
    return this.finish(work);
  }

  /** Runs `work` holding the write lock, all of it or none. */
  write<Value>(work: () => Value): Value {
    this.sqlite.pragma("busy_timeout = 0");
    try {
      whenFree(() => this.run("BEGIN IMMEDIATE"));
    } finally {
      this.sqlite.pragma(`busy_timeout = ${lockWaitMs}`);
    }
    return this.finish(() => {
      if (!this.moved) return work();
      throw new BridgeError("E010", `${this.path} was removed or replaced while it was in use. Retry.`, {
        moved: true,
      });
    });
  }

  /** Empties the write-ahead log, which still holds deleted text. Gives way to a reader that takes long. */
  flush(): void {
    this.sqlite.exec(
      `PRAGMA busy_timeout = ${flushWaitMs}; PRAGMA wal_checkpoint(TRUNCATE); PRAGMA busy_timeout = ${lockWaitMs}`,
    );
  }

  /** Deletes the copies that were made before migrations, which still hold whatever has been deleted since. */
  removeBackups(): void {
    for (const version of migrations.keys()) {
      for (const suffix of ["", ".part"]) rmSync(`${this.path}.v${version}.backup${suffix}`, { force: true });
    }
  }

  /** Writes one consistent, private copy, whatever other connections are writing. */
  copyTo(path: string): void {
    writeFileSync(path, "", { mode: 0o600 });
    // VACUUM can't run inside a transaction, and a migration holds one.
    const source = new Sqlite(this.path, { readonly: true });
    try {
      source.prepare("VACUUM INTO ?").run(path);
    } finally {
      source.close();
    }
  }

  close(): void {
    this.sqlite.close();
  }

  private finish<Value>(work: () => Value): Value {
    try {
      const value = work();
      this.run("COMMIT");
      return value;
    } finally {
      if (this.sqlite.inTransaction) this.run("ROLLBACK");
    }
  }

  private statement(sql: string): Sqlite.Statement {
    let statement = this.statements.get(sql);
    if (!statement) this.statements.set(sql, (statement = this.sqlite.prepare(sql)));
    return statement;
  }

  private version(steps: readonly string[]): number {
    const version = this.sqlite.pragma("user_version", { simple: true }) as number;
    if (version <= steps.length) return version;
    throw new BridgeError(
      "E008",
      `${this.path} was written by a newer release of AI-CLI-Bridge (archive version ${version}; this release reads ` +
        `up to ${steps.length}). It was left as it is. Update AI-CLI-Bridge.`,
    );
  }

  private migrate(steps: readonly string[]): void {
    this.write(() => {
      // Another process may have migrated while this one waited for the lock.
      const version = this.version(steps);
      if (version === steps.length) return;
      if (version > 0) this.backUp(`${this.path}.v${version}.backup`);
      for (const step of steps.slice(version)) this.sqlite.exec(step);
      this.sqlite.pragma(`user_version = ${steps.length}`);
    });
  }

  private backUp(path: string): void {
    const unfinished = `${path}.part`;
    this.copyTo(unfinished);
    renameSync(unfinished, path);
  }
}
