import { existsSync, readdirSync, readFileSync, rmdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { makeFolder } from "../../../node/private-files";
import { createPrivateFile, writePrivateFile } from "../../../node/write-file";
import { BridgeError, systemCode, toBridgeError } from "../../../shared/errors";
import type { MirrorFolder, MirrorResult } from "../../../shared/methods/mirror";
import type { Work } from "../operations";
import { hashOf } from "../store/file-store";
import { readConversation } from "../store/read-conversation";
import type { ConversationRow } from "../store/rows";
import { mergeNote } from "./merge-note";
import { rewriteNote } from "./note-file";
import { readIndex, writeIndex, type IndexedNote } from "./note-index";
import { NotesFolder } from "./notes-folder";
import { fileName, noteText, renderNote, type RenderedNote } from "./render-note";

const reportEveryMs = 50;
/** Faults that concern one note. Any other, such as a full disk, would fail for the rest too. */
const noteFaults = ["EACCES", "EPERM", "EBUSY", "EEXIST", "ENOENT", "ENOTDIR", "ENAMETOOLONG"];

const digestOf = (contents: string | Buffer) => hashOf(contents).slice(0, 16);

/** Brings a notes folder up to date. It reads only the conversations and notes that have changed since its last run. */
export async function mirrorArchive(work: Work, folder: MirrorFolder): Promise<MirrorResult> {
  makeFolder(folder.dir);
  return new MirrorRun(work, folder).run();
}

class MirrorRun {
  private readonly index: Map<string, IndexedNote>;
  private readonly folder: NotesFolder;
  private readonly result: MirrorResult;
  private readonly settledPaths = new Set<string>();

  constructor(
    private readonly work: Work,
    private readonly options: MirrorFolder,
  ) {
    const { dir } = options;
    this.index = readIndex(dir);
    this.folder = new NotesFolder(dir, (path) => this.settledPaths.has(path));
    this.result = { dir, added: 0, updated: 0, unchanged: 0, removed: 0, moved: 0, files: 0, failed: [] };
  }

  async run(): Promise<MirrorResult> {
    const { work, index, result } = this;
    const { db } = work.store();
    const conversations = db.all<{ id: string; version: string }>(
      `SELECT id, revision || ' ' || updated_at AS version FROM conversations
       WHERE :target IS NULL OR target = :target ORDER BY pk`,
      { target: this.options.target ?? null },
    );
    const due = conversations.filter(({ id, version }) => !this.isCurrent(id, version));
    // A conversation that is merely absent, as from a new archive, keeps its note.
    const deleted = db
      .all<{ id: string }>(
        "SELECT DISTINCT conversation AS id FROM exclusions WHERE conversation NOT IN (SELECT id FROM conversations)",
      )
      .filter(({ id }) => index.has(id));
    result.unchanged = conversations.length - due.length;
    let reported = Date.now();
    try {
      for (const { id } of deleted) await this.attempt(id, () => this.remove(id));
      for (const [done, { id, version }] of due.entries()) {
        work.checkCancelled();
        if (Date.now() - reported > reportEveryMs) {
          reported = Date.now();
          work.report({ done, total: due.length });
        }
        await this.attempt(id, () => this.update(id, version));
      }
    } finally {
      if (due.length + deleted.length > 0) writeIndex(result.dir, index);
    }
    const { added, updated, unchanged, files, failed } = result;
    const counts = { added, updated, unchanged, written: files, unwritten: failed.length };
    work.report({ done: due.length, total: due.length, summary: `${added} added, ${updated} updated`, counts });
    return result;
  }

  private isCurrent(id: string, version: string): boolean {
    const [path, conversationVersion, fileVersion] = this.index.get(id) ?? [];
    if (path === undefined || this.folder.versionOf(path) !== fileVersion) return false;
    this.settledPaths.add(path);
    return conversationVersion === version;
  }

  private async attempt(id: string, change: () => Promise<void>): Promise<void> {
    try {
      await change();
    } catch (error) {
      const path = this.index.get(id)?.[0];
      if (!path || !(error instanceof BridgeError || noteFaults.includes(systemCode(error) ?? ""))) throw error;
      this.result.failed.push({ path: this.folder.absolute(path), reason: toBridgeError(error).message });
    }
  }

  private async update(id: string, version: string): Promise<void> {
    const { folder, index, result } = this;
    const store = this.work.store();
    const conversation = store.db.read(() => {
      const row = store.db.get<ConversationRow>("SELECT * FROM conversations WHERE id = ?", id);
      return row && readConversation(store, row);
    });
    if (!conversation) return;
    const lastSeen = index.get(id)?.[0];
    const found = await folder.find(id, lastSeen);
    const path = found?.path ?? folder.freePath(conversation);
    if (found && lastSeen !== undefined && path !== lastSeen) result.moved++;
    if (found) index.set(id, [path, "", "", index.get(id)?.[3] ?? ""]);

    const note = renderNote(conversation, folder.linkToFiles(id, path));
    this.writeFiles(note);
    const plain = noteText(note);
    const text = found ? mergeNote(found.file.text, note) : plain;
    if (found) result[rewriteNote(found.file, text, this.work.warn) ? "updated" : "unchanged"]++;
    else {
      createPrivateFile(folder.absolute(path), text);
      result.added++;
    }
    index.set(id, [path, version, folder.versionOf(path) ?? "", text === plain ? digestOf(plain) : ""]);
  }

  private writeFiles({ id, files }: RenderedNote): void {
    for (const { name, contents } of files) {
      const path = join(this.folder.filesOf(id), name);
      if (existsSync(path)) continue;
      writePrivateFile(path, contents);
      this.result.files++;
    }
  }

  /** Removes a deleted conversation's note and files, unless the person has written in them. */
  private async remove(id: string): Promise<void> {
    const [lastSeen, , , untouched] = this.index.get(id) ?? [];
    const { file } = (await this.folder.find(id, lastSeen)) ?? {};
    if (file && digestOf(file.bytes) !== untouched) {
      this.work.warn(`${file.path} stays, though its conversation was deleted, because you have edited it.`);
    } else {
      if (file) rmSync(file.path);
      this.result.removed += Number(file !== undefined);
      removeUneditedFiles(this.folder.filesOf(id));
    }
    this.index.delete(id);
  }
}

function removeUneditedFiles(folder: string): void {
  if (!existsSync(folder)) return;
  for (const entry of readdirSync(folder, { withFileTypes: true })) {
    const path = join(folder, entry.name);
    if (entry.isFile() && entry.name.startsWith(fileName("", readFileSync(path)))) rmSync(path);
  }
  if (readdirSync(folder).length === 0) rmdirSync(folder);
}
