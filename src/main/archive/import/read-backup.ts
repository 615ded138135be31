import { createWriteStream, rmSync } from "node:fs";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { makeFolder } from "../../../node/private-files";
import { messageOf, type BridgeError } from "../../../shared/errors";
import { backupLayout, hashOfFile } from "../backup/layout";
import type { KeptBlock } from "../store/blocks";
import { Database } from "../store/database";
import { Draft } from "../store/draft";
import { exclusionsOf } from "../store/exclusions";
import { migrations } from "../store/migrations";
import { tagsOf, type ConversationRow, type Store } from "../store/rows";
import { fields, parsed } from "./fields";
import { contentsOf, unusable, type Source, type SourceFile } from "./sources";
import type { Ready } from "./store-imported";

/** Visits are numbered within one archive. No visit has this number, so it says only that a pane saw the turn. */
const foreignVisit = 0;

export interface BackupFiles {
  manifest: SourceFile;
  database: SourceFile;
  named(name: string): SourceFile | undefined;
}

/** The backup in a ZIP or folder, if it holds one. */
export function backupIn(source: Source): BackupFiles | undefined {
  const manifest = source.documents.find(({ path }) => `/${path}`.endsWith(`/${backupLayout.manifest}`));
  if (!manifest || source.lone) return undefined;
  const byPath = new Map(source.files().map((file) => [file.path, file]));
  const named = (name: string) => byPath.get(manifest.path.slice(0, -backupLayout.manifest.length) + name);
  const database = named(backupLayout.database);
  return database && { manifest, database, named };
}

/** A backup's database, unpacked and brought up to the current schema. */
export class Backup {
  private constructor(
    private readonly db: Database,
    private readonly folder: string,
    private readonly source: BackupFiles,
    private readonly into: Store,
  ) {}

  static async open(source: BackupFiles, into: Store): Promise<Backup> {
    const { label } = source.database;
    const manifest = fields(parsed((await contentsOf(source.manifest))?.toString()));
    if (Number(manifest.archive_version) > migrations.length) {
      throw unusable(label, "was backed up by a newer release. Update AI-CLI-Bridge, then import it.");
    }
    const folder = into.files.scratchPath();
    const path = join(folder, backupLayout.database);
    try {
      makeFolder(folder);
      await pipeline(await source.database.open(), createWriteStream(path, { mode: 0o600 }));
      if ((await hashOfFile(path)) !== manifest.sha256) throw new Error("its checksum is wrong");
      return new Backup(new Database(path), folder, source, into);
    } catch (error) {
      rmSync(folder, { recursive: true, force: true });
      throw error instanceof Error && "syscall" in error ? error : damaged(label, error);
    }
  }

  conversations(): ConversationRow[] {
    return this.reading(() => this.db.all("SELECT * FROM conversations ORDER BY pk"));
  }

  async read(row: ConversationRow): Promise<Ready> {
    const { tree } = this.reading(() => new Draft({ db: this.db, files: this.into.files }, row));
    for (const turn of tree.turns) {
      if (turn.visit !== null) turn.visit = foreignVisit;
      for (const block of turn.blocks) await this.bringFiles(block);
    }
    return {
      target: row.target,
      siteId: row.site_id ?? "",
      url: row.url,
      title: row.titled ? row.title : "",
      createdAt: row.created_at,
      updatedAt: row.updated_at,
      roots: tree.roots,
      head: tree.head ?? undefined,
      archived: { id: row.id, seenLive: row.seen_live === 1, starred: row.starred === 1, tags: tagsOf(row) },
    };
  }

  /**
   * What was deleted there, or never stored, is to stay out of this archive too. A conversation that this archive holds
   * is left as it is. Call this before the merge, and what it returns after.
   */
  prepareExclusions(): () => void {
    const { db } = this.into;
    const held = db
      .all<{ id: string; siteId: string | null }>("SELECT id, site_id AS siteId FROM conversations")
      .flatMap((identity) => this.reading(() => exclusionsOf(this.db, [identity])));
    const spared = new Set(held.map(({ conversation }) => conversation).filter(Boolean));
    const rows = this.reading(() => this.db.all<{ conversation: string }>("SELECT * FROM exclusions"));
    const insert = `INSERT OR IGNORE INTO exclusions (mark, target, reason, conversation, until)
      VALUES (:mark, :target, :reason, :conversation, :until)`;
    return () => db.write(() => rows.forEach((row) => spared.has(row.conversation) || db.run(insert, row)));
  }

  close(): void {
    this.db.close();
    rmSync(this.folder, { recursive: true, force: true });
  }

  /** A block keeps a file only if the backup has it under its true hash, since a hash becomes a path in the archive. */
  private async bringFiles(block: KeptBlock): Promise<void> {
    const hashes: Partial<Record<"html" | "source" | "file", string>> = block.type === "text" ? {} : block;
    for (const key of ["html", "source", "file"] as const) {
      const hash = hashes[key];
      if (hash === undefined) continue;
      const bytes = await contentsOf(this.source.named(backupLayout.file(hash)));
      if (bytes && this.into.files.stage(bytes) === hash) continue;
      delete hashes[key];
      block.partial = true;
    }
  }

  /** Damage to the backup must not be taken for damage to the archive. */
  private reading<Value>(read: () => Value): Value {
    try {
      return read();
    } catch (error) {
      throw damaged(this.source.database.label, error);
    }
  }
}

const damaged = (label: string, error: unknown): BridgeError =>
  unusable(label, `is damaged (${messageOf(error)}). Copy the backup again, or make a new one.`);
