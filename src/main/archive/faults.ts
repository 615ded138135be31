import { existsSync, renameSync } from "node:fs";
import { BridgeError, messageOf, systemCode, toBridgeError } from "../../shared/errors";

const causes: [code: RegExp, advice: string][] = [
  [/^SQLITE_FULL/, "the disk is full. Free some space, then retry."],
  [
    /^SQLITE_IOERR/,
    "the disk refused to read or write; it may be full. Free some space or check the disk, then retry.",
  ],
  [
    /^SQLITE_(READONLY|CANTOPEN|PERM)/,
    "it or its folder is read-only. Fix the permissions, or set AI_CLI_BRIDGE_HOME to a folder that can be written.",
  ],
  [/^SQLITE_(BUSY|LOCKED|PROTOCOL)/, "another program keeps it locked. Close that program, then retry."],
];

/** Says what an error from SQLite or the file system means for the person. */
export function archiveFault(error: unknown, database: string): BridgeError {
  const code = systemCode(error) ?? "";
  if (/^SQLITE_(CORRUPT|NOTADB)/.test(code)) {
    return new BridgeError("E010", `${database} is damaged (${messageOf(error)}). Retry to start a new archive.`, {
      damaged: true,
    });
  }
  const advice = causes.find(([pattern]) => pattern.test(code))?.[1];
  return advice ? new BridgeError("E010", `Can't use the archive ${database}: ${advice}`) : toBridgeError(error);
}

export function isDamage(error: unknown): boolean {
  return error instanceof BridgeError && error.details?.damaged === true;
}

/** Moves a damaged database out of the way, with its log, and returns where it went. */
export function quarantine(database: string): string {
  const aside = `${database}.damaged-${new Date().toISOString().replace(/[:.]/g, "-")}`;
  // The write-ahead log moves first, because SQLite would replay one that was left behind into the new database.
  for (const suffix of ["-wal", "-shm", ""]) {
    if (existsSync(database + suffix)) renameSync(database + suffix, aside + suffix);
  }
  return aside;
}
