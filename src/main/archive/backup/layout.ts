import { createHash } from "node:crypto";
import { createReadStream } from "node:fs";
import { pipeline } from "node:stream/promises";

/** A backup is a ZIP laid out as the archive is in data/, with a manifest beside it. */
export const backupLayout = {
  manifest: "backup.json",
  database: "history.db",
  file: (hash: string) => `files/${hash.slice(0, 2)}/${hash}`,
};

export interface BackupManifest {
  created_at: string;
  /** How many migrations its database has had. */
  archive_version: number;
  /** The database's SHA-256. The other files have theirs as their names. */
  sha256: string;
}

export async function hashOfFile(path: string): Promise<string> {
  const hash = createHash("sha256");
  await pipeline(createReadStream(path), hash);
  return hash.digest("hex");
}
