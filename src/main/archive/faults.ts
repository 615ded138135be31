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

/** SQLite reports a broken header, and a search index that has lost its tables or settings, as ordinary errors. */
const unusableFile =
  /unsupported file format|invalid fts5 file format|vtable constructor failed|no such table: \S*_index/;

/** Says what an error from SQLite or the file system means for the person. */
export function archiveFault(error: unknown, database: string): BridgeError {
  const code = systemCode(error) ?? "";
  if (/^SQLITE_(CORRUPT|NOTADB)/.test(code) || (code === "SQLITE_ERROR" && unusableFile.test(messageOf(error)))) {
    return new BridgeError("E010", `${database} is damaged (${messageOf(error)}). Retry to have it repaired.`, {
      damaged: true,
    });
  }
  const advice = causes.find(([pattern]) => pattern.test(code))?.[1];
  return advice ? new BridgeError("E010", `Can't use the archive ${database}: ${advice}`) : toBridgeError(error);
}

export function isDamage(error: unknown): boolean {
  return error instanceof BridgeError && error.details?.damaged === true;
}
