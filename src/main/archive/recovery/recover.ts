import { closeSync, existsSync, openSync, renameSync, rmSync } from "node:fs";
import Sqlite from "better-sqlite3";
import type { ArchiveNotice } from "../../../shared/methods/archive";
import { newDamagedCopyOf, recoveryDraftOf } from "../store/copies";
import { Database, lockWaitMs } from "../store/database";
import { fileIdOf } from "../store/file-id";
import { migrations } from "../store/migrations";
import { copyTable, copyUnreachableRows, readable, tablesToCopy } from "./copy-rows";
import { mendConversations } from "./mend";

/** The write-ahead log comes first, because SQLite would replay one that was left behind into the new database. */
const suffixes = ["-wal", "-shm", ""];

/**
 * Replaces a damaged database with a new one that has all the rows that can be read, and new indexes.
 * Returns nothing if another process has replaced the file meanwhile.
 */
export function recover(path: string, fileId: string | undefined): ArchiveNotice | undefined {
  if (fileId === undefined || fileIdOf(path) !== fileId) return undefined;
  const draft = recoveryDraftOf(path);
  const descriptor = openSync(path, "r");
  const damaged = new Sqlite(path, { timeout: lockWaitMs }).unsafeMode();
  try {
    let outcome: ReturnType<typeof salvage>;
    try {
      // With this, SQLite reads a file that is shorter than its header says, and passes over a broken part of the schema.
      readable(() => damaged.pragma("writable_schema = ON"));
      readable(() => damaged.exec("BEGIN IMMEDIATE"));
      if (fileIdOf(path) !== fileId) return undefined;
      outcome = salvage(damaged, descriptor, draft);
    } finally {
      damaged.close();
      closeSync(descriptor);
    }

    const damagedCopy = newDamagedCopyOf(path);
    for (const suffix of suffixes) if (existsSync(path + suffix)) renameSync(path + suffix, damagedCopy + suffix);
    renameSync(draft, path);
    const { whole, ...counts } = outcome;
    if (!whole || counts.partial > 0) return { kind: "recovered", ...counts, damaged_copy: damagedCopy };
    for (const suffix of suffixes) rmSync(damagedCopy + suffix, { force: true });
    return { kind: "index_rebuilt" };
  } finally {
    for (const suffix of suffixes) rmSync(draft + suffix, { force: true });
  }
}

function salvage(damaged: Sqlite.Database, descriptor: number, draft: string) {
  // The rows go into tables like those that they come from, and are migrated afterwards.
  const stated = readable(() => damaged.pragma("user_version", { simple: true }) as number);
  const version = Math.min(stated || Infinity, migrations.length);
  const whole = building(draft, migrations.slice(0, version), (db) => {
    const unread = tablesToCopy(db).filter((table) => !copyTable(damaged, db, table));
    if (unread.includes("conversations") || unread.includes("turns")) copyUnreachableRows(descriptor, db);
    return unread.length === 0;
  });
  return building(draft, migrations, (db) => {
    db.removeBackups();
    const partial = mendConversations(db);
    return { whole, partial, conversations: db.all("SELECT 1 FROM conversations").length };
  });
}

function building<Value>(path: string, steps: readonly string[], work: (db: Database) => Value): Value {
  const db = new Database(path, steps);
  try {
    db.sqlite.pragma("foreign_keys = OFF");
    return db.write(() => work(db));
  } finally {
    db.close();
  }
}
