import { randomUUID } from "node:crypto";
import { fromColumns, hashesOf } from "../store/blocks";
import type { Database } from "../store/database";
import { reindex } from "../store/draft";
import { turnRows, turnsPerConversation, type ConversationRow, type TurnRow } from "../store/rows";

/** Makes the rows that were saved from a damaged database agree with each other. Returns how many conversations lost turns. */
export function mendConversations(db: Database): number {
  const orphaned = db.all<{ pk: number; time: number | null }>(`
    SELECT pk / ${turnsPerConversation} AS pk, max(created_at) AS time FROM turns
    WHERE pk / ${turnsPerConversation} NOT IN (SELECT pk FROM conversations) GROUP BY 1`);
  for (const { pk, time } of orphaned) {
    const opening = turnRows(db, pk)[0]?.text.slice(0, 400).replace(/\s+/g, " ").trim() ?? "";
    db.run(
      `INSERT INTO conversations (pk, id, target, title, titled, seen_live, created_at, updated_at, complete)
       VALUES (:pk, :id, 'recovered', substr(:title, 1, 80), 0, 0, :time, :time, 0)`,
      { pk, id: randomUUID().slice(-12), title: opening.toWellFormed() || "Untitled", time: time ?? Date.now() },
    );
  }
  const harmed = db.all<ConversationRow>("SELECT * FROM conversations ORDER BY pk").filter((row) => mend(db, row));
  for (const { table, rowid } of db.all<{ table: string; rowid: number | null }>("PRAGMA foreign_key_check")) {
    if (rowid !== null) db.run(`DELETE FROM ${table} WHERE rowid = ?`, rowid);
  }
  db.run("DELETE FROM visit_keys WHERE visit NOT IN (SELECT pk FROM visits) OR turn NOT IN (SELECT pk FROM turns)");
  return harmed.length;
}

/** Indexes a conversation anew, and says whether part of it is gone. */
function mend(db: Database, conversation: ConversationRow): boolean {
  const turns = turnRows(db, conversation.pk);
  const present = new Set(turns.map(({ pk }) => pk));
  let harmed = false;
  for (const turn of turns) {
    if (turn.parent !== null && !present.has(turn.parent)) {
      db.run("UPDATE turns SET parent = NULL, loose = 1 WHERE pk = ?", turn.pk);
      harmed = true;
    }
    const hashes = filesOf(turn);
    // No stored text holds a NUL, so one comes from a page that was wiped.
    if (!hashes || turn.text.includes("\0")) {
      turn.text = turn.text.replaceAll("\0", "");
      db.run("UPDATE turns SET blocks = NULL, text = ?, complete = 0 WHERE pk = ?", turn.text, turn.pk);
      harmed = true;
    }
    for (const hash of hashes ?? []) db.run("INSERT OR IGNORE INTO turn_files VALUES (?, ?)", turn.pk, hash);
    reindex(db, "turn_index", turn.pk, undefined, turn.text);
  }
  reindex(db, "title_index", conversation.pk, undefined, conversation.title);

  if (!present.has(conversation.head ?? 0)) {
    db.run("UPDATE conversations SET head = ? WHERE pk = ?", turns.at(-1)?.pk ?? null, conversation.pk);
    harmed = true;
  }
  if (harmed) db.run("UPDATE conversations SET complete = 0 WHERE pk = ?", conversation.pk);
  return harmed;
}

/** Undefined if the turn's blocks can't be read. */
function filesOf(turn: TurnRow): string[] | undefined {
  try {
    return hashesOf(fromColumns(turn));
  } catch {
    return undefined;
  }
}
