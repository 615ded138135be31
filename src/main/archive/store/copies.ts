import { existsSync, readdirSync, rmSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { isAlive } from "../../../node/processes";

/** Where this process builds a new database from a damaged one. */
export const recoveryDraftOf = (database: string) => `${database}.recovering-${process.pid}`;

/** Where a damaged database is set aside. */
export const newDamagedCopyOf = (database: string) =>
  `${database}.damaged-${new Date().toISOString().replace(/[:.]/g, "-")}`;

function filesBeside(database: string, suffix: string): string[] {
  const folder = dirname(database);
  const names = existsSync(folder) ? readdirSync(folder) : [];
  return names.filter((name) => name.startsWith(basename(database) + suffix)).map((name) => join(folder, name));
}

/** The damaged databases that have been set aside, with their write-ahead logs. */
export const damagedCopiesOf = (database: string) => filesBeside(database, ".damaged-");

/** Removes the drafts of recoveries whose process was killed. */
export function removeAbandonedDrafts(database: string): void {
  for (const path of filesBeside(database, ".recovering-"))
    if (!isAlive(Number(/\.recovering-(\d+)/.exec(basename(path))?.[1]))) rmSync(path, { force: true });
}
