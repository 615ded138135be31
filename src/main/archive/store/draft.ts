import { randomUUID } from "node:crypto";
import { Tree } from "../merge/tree";
import { isWhole, pathTo, type Turn } from "../merge/turn";
import { indexEntry } from "../search/index-text";
import { fromColumns, hashesOf, kindsOf, toColumns, wellFormed } from "./blocks";
import type { Database } from "./database";
import { byParent, turnRows, turnsPerConversation, type ConversationRow, type Store, type TurnRow } from "./rows";

const titleCharacters = { given: 500, derived: 80 };

const oneLine = (text: string, length: number) =>
  wellFormed(
    text
      .slice(0, length * 4)
      .replace(/\s+/g, " ")
      .trim()
      .slice(0, length)
      .replace(/[\ud800-\udbff]$/, ""),
  );

const differs = <Row extends object>(a: Row, b: Row) => (Object.keys(a) as (keyof Row)[]).some((k) => a[k] !== b[k]);

/** The index holds no copy of the text, so removing an entry takes the text that was indexed. */
export function reindex(
  db: Database,
  index: "turn_index" | "title_index",
  pk: number,
  old?: string,
  now?: string,
): void {
  if (old === now) return;
  if (old !== undefined) {
    db.run(`INSERT INTO ${index} (${index}, rowid, text) VALUES ('delete', ?, ?)`, BigInt(pk), indexEntry(old));
  }
  if (now !== undefined) db.run(`INSERT INTO ${index} (rowid, text) VALUES (?, ?)`, BigInt(pk), indexEntry(now));
}

/** A conversation loaded for changing, inside a write transaction. `save` writes only what differs. */
export class Draft {
  readonly tree = new Tree();
  readonly row: ConversationRow;
  /** Files that a changed or removed turn used to hold. */
  readonly released = new Set<string>();
  private readonly loaded = new Map<Turn, TurnRow>();

  static create(store: Store, target: string, time: number): Draft {
    const last = store.db.get<{ pk: number | null }>("SELECT max(pk) AS pk FROM conversations")?.pk ?? 0;
    const row = { pk: last + 1, id: randomUUID().slice(-12), target, site_id: null, url: null, title: "", head: null };
    const unset = { titled: 0, seen_live: 0, complete: 0, starred: 0, tags: null };
    return new Draft(store, { ...row, ...unset, created_at: time, updated_at: time }, true);
  }

  constructor(
    private readonly store: Store,
    private readonly before: ConversationRow,
    readonly isNew = false,
  ) {
    this.row = { ...before };
    if (isNew) return;
    const children = byParent(turnRows(store.db, before.pk));
    const queue = (children.get(null) ?? []).map((row): [TurnRow, Turn | null] => [row, null]);
    for (const [row, parent] of queue) {
      const { role, visit, thinking, model } = row;
      const content = { complete: row.complete === 1, blocks: fromColumns(row), thinking, model };
      const seen = { role, visit, siteId: row.site_id, createdAt: row.created_at, ...content };
      const turn = this.tree.add(seen, parent, row.loose === 1, row.pk % turnsPerConversation);
      this.loaded.set(turn, row);
      if (row.pk === before.head) this.tree.head = turn;
      for (const child of children.get(row.pk) ?? []) queue.push([child, turn]);
    }
  }

  pkOf(turn: Turn): number {
    return this.row.pk * turnsPerConversation + turn.serial;
  }

  setTitle(title: string | undefined): void {
    const line = oneLine(title ?? "", titleCharacters.given);
    if (line) Object.assign(this.row, { title: line, titled: 1 });
  }

  /** `time` becomes the conversation's last change, if its content did change. Returns whether anything did. */
  save(time: number): boolean {
    const { row, tree } = this;
    const { db } = this.store;
    let changed = false;
    for (const [dropped, kept] of tree.folded) {
      const old = this.loaded.get(dropped);
      if (!old) continue;
      this.removeTurn(old);
      const repoint = "UPDATE visit_keys SET turn = ? WHERE turn = ? AND visit IN";
      db.run(
        `${repoint} (SELECT pk FROM visits WHERE conversation = ?)`,
        this.pkOf(tree.current(kept)),
        old.pk,
        row.pk,
      );
      changed = true;
    }
    for (const turn of [...tree.turns].sort((a, b) => a.serial - b.serial)) {
      const [old, now] = [this.loaded.get(turn), this.rowOf(turn)];
      if (old && !differs(old, now)) continue;
      this.writeTurn(turn, now, old);
      if (old?.text !== now.text) row.updated_at = Math.max(row.updated_at, time);
      changed = true;
    }

    const thread = pathTo(tree.head);
    row.head = tree.head && this.pkOf(tree.head);
    row.complete = Number(thread.length > 0 && !thread[0]?.loose && thread.every(isWhole));
    if (!row.titled) {
      const opening = (thread.find(({ role }) => role === "user") ?? thread[0])?.blocks[0]?.text ?? "";
      row.title = oneLine(opening, titleCharacters.derived) || "Untitled";
    }
    if (!this.isNew && (changed || differs(this.before, row)))
      db.run("UPDATE conversations SET revision = revision + 1 WHERE pk = ?", row.pk);
    if (!this.isNew && !differs(this.before, row)) return changed;
    db.run(
      `INSERT INTO conversations (pk, id, target, site_id, url, title, titled, seen_live, created_at, updated_at, head,
         complete, starred, tags)
       VALUES (:pk, :id, :target, :site_id, :url, :title, :titled, :seen_live, :created_at, :updated_at, :head,
         :complete, :starred, :tags)
       ON CONFLICT (pk) DO UPDATE SET target = :target, site_id = :site_id, url = :url, title = :title,
         titled = :titled, seen_live = :seen_live, created_at = :created_at, updated_at = :updated_at, head = :head,
         complete = :complete, starred = :starred, tags = :tags`,
      row,
    );
    reindex(db, "title_index", row.pk, this.isNew ? undefined : this.before.title, row.title);
    return true;
  }

  remove(): void {
    for (const row of [...this.loaded.values()].sort((a, b) => a.pk - b.pk)) this.removeTurn(row);
    reindex(this.store.db, "title_index", this.row.pk, this.before.title);
    this.store.db.run("DELETE FROM conversations WHERE pk = ?", this.row.pk);
  }

  private rowOf(turn: Turn): TurnRow {
    const { text, blocks } = toColumns(turn.blocks);
    return {
      pk: this.pkOf(turn),
      parent: turn.parent && this.pkOf(turn.parent),
      loose: Number(turn.loose),
      role: turn.role,
      kinds: kindsOf(turn.blocks),
      site_id: turn.siteId,
      visit: turn.visit,
      created_at: turn.createdAt,
      complete: Number(turn.complete),
      blocks,
      text,
      thinking: turn.thinking,
      model: turn.model,
    };
  }

  private writeTurn(turn: Turn, now: TurnRow, old: TurnRow | undefined): void {
    const { db, files } = this.store;
    const { pk, parent, loose, role, kinds, site_id, visit, created_at, complete, blocks, text, thinking } = now;
    const values = [pk, parent, loose, role, kinds, site_id, visit, created_at, complete, blocks, text, thinking];
    db.run("INSERT OR REPLACE INTO turns VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", values, now.model);
    reindex(db, "turn_index", pk, old?.text, text);
    if (old) this.releaseFiles(old);
    for (const hash of blocks === null ? [] : hashesOf(turn.blocks)) {
      files.keep(hash);
      db.run("INSERT OR IGNORE INTO turn_files VALUES (?, ?)", pk, hash);
    }
  }

  private removeTurn(row: TurnRow): void {
    this.store.db.run("DELETE FROM turns WHERE pk = ?", row.pk);
    reindex(this.store.db, "turn_index", row.pk, row.text);
    this.releaseFiles(row);
  }

  private releaseFiles(row: TurnRow): void {
    if (row.blocks === null) return;
    for (const hash of hashesOf(fromColumns(row))) this.released.add(hash);
    this.store.db.run("DELETE FROM turn_files WHERE turn = ?", row.pk);
  }
}

/** Removes those of these files that no turn uses. It follows the commit, since a rollback can't bring a file back. */
export function removeUnused({ db, files }: Store, hashes: Iterable<string>): void {
  const unused = (hash: string) => !db.get("SELECT 1 FROM turn_files WHERE hash = ?", hash);
  const candidates = [...hashes].filter(unused);
  if (candidates.length > 0) db.write(() => candidates.filter(unused).forEach((hash) => files.remove(hash)));
}
