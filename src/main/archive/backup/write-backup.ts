import { createReadStream, rmSync, statSync } from "node:fs";
import { Readable } from "node:stream";
import Sqlite from "better-sqlite3";
import { ZipWriter } from "../../../node/zip-writer";
import { BridgeError } from "../../../shared/errors";
import type { ParsedParams, Result } from "../../../shared/methods";
import type { Work } from "../operations";
import { migrations } from "../store/migrations";
import { backupLayout, hashOfFile, type BackupManifest } from "./layout";

/** The fastest. It also packs nothing past the expansion that an import allows. */
const compressionLevel = 1;

export async function writeBackup(work: Work, { file, force }: ParsedParams<"backup">): Promise<Result<"backup">> {
  const existing = statSync(file, { throwIfNoEntry: false });
  if (existing && !existing.isFile()) {
    throw new BridgeError("E014", `${file} is not a file. Give the backup a file name, such as chats.zip.`);
  }
  if (existing && !force) throw new BridgeError("E014", `${file} exists. Give another name, or --force to replace it.`);
  for (;;) {
    const snapshot = work.store().files.scratchPath();
    const zip = new ZipWriter(file, compressionLevel);
    let counts: Counts | undefined;
    try {
      counts = await pack(work, snapshot, zip);
    } finally {
      await zip.finish(counts !== undefined).finally(() => rmSync(snapshot, { force: true }));
    }
    if (!counts) continue;
    work.report({ fraction: 1, summary: `${counts.conversations} backed up` });
    return { file, bytes: statSync(file).size, ...counts };
  }
}

type Counts = Pick<Result<"backup">, "conversations" | "files" | "missing">;

/** Undefined if a file of the snapshot was deleted before it was packed, so that a new snapshot is needed. */
async function pack(work: Work, snapshot: string, zip: ZipWriter): Promise<Counts | undefined> {
  const { db, files } = work.store();
  db.copyTo(snapshot);
  const { conversations, hashes } = contentsOf(snapshot);
  const add = (name: string, bytes: Buffer) => zip.add(name, () => Readable.from([bytes]));
  let missing = 0;
  for (const [done, hash] of hashes.entries()) {
    work.checkCancelled();
    if (done % 100 === 0) work.report({ fraction: done / (hashes.length + 1) });
    const bytes = files.read(hash);
    if (bytes) await add(backupLayout.file(hash), bytes);
    else if (db.get("SELECT 1 FROM turn_files WHERE hash = ?", hash)) missing++;
    else return undefined;
  }
  const manifest: BackupManifest = {
    created_at: new Date().toISOString(),
    archive_version: migrations.length,
    sha256: await hashOfFile(snapshot),
  };
  await zip.add(backupLayout.database, () => createReadStream(snapshot));
  await add(backupLayout.manifest, Buffer.from(JSON.stringify(manifest, null, 2)));
  work.checkCancelled();
  return { conversations, files: hashes.length - missing, missing };
}

function contentsOf(snapshot: string): { conversations: number; hashes: string[] } {
  const copy = new Sqlite(snapshot, { readonly: true });
  try {
    return {
      conversations: copy.prepare("SELECT count(*) FROM conversations").pluck().get() as number,
      hashes: copy.prepare("SELECT DISTINCT hash FROM turn_files").pluck().all() as string[],
    };
  } finally {
    copy.close();
  }
}
