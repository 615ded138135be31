import type { Role } from "../../../shared/content";
import { BridgeError } from "../../../shared/errors";
import type { ConversationInfo } from "../../../shared/methods/archive";
import type { BlockColumns } from "./blocks";
import type { Database } from "./database";
import type { FileStore } from "./file-store";

export interface Store {
  db: Database;
  files: FileStore;
}

/** A turn's pk is its conversation's pk times this, plus its serial number. */
export const turnsPerConversation = 2 ** 20;

export interface ConversationRow {
  pk: number;
  id: string;
  target: string;
  site_id: string | null;
  url: string | null;
  title: string;
  titled: number;
  seen_live: number;
  created_at: number;
  updated_at: number;
  head: number | null;
  complete: number;
  starred: number;
  tags: string | null;
}

export interface TurnRow extends BlockColumns {
  pk: number;
  parent: number | null;
  loose: number;
  role: Role;
  kinds: number;
  site_id: string | null;
  visit: number | null;
  created_at: number | null;
  complete: number;
  thinking: string | null;
  model: string | null;
}

/** The first and last pk that a conversation's turns can have. */
export function turnRange(conversation: number): [number, number] {
  return [conversation * turnsPerConversation, (conversation + 1) * turnsPerConversation - 1];
}

export function turnRows(db: Database, conversation: number): TurnRow[] {
  return db.all("SELECT * FROM turns WHERE pk BETWEEN ? AND ? ORDER BY pk", ...turnRange(conversation));
}

export function conversationAt(db: Database, pk: number): ConversationRow | undefined {
  return db.get("SELECT * FROM conversations WHERE pk = ?", pk);
}

/** By our id, the start of it, or the site's id. */
export function conversationNamed(db: Database, id: string): ConversationRow {
  const matching = (where: string) => db.all<ConversationRow>(`SELECT * FROM conversations WHERE ${where}`, { id });
  let rows = matching("id = :id");
  if (rows.length === 0) rows = matching("site_id = :id");
  if (rows.length === 0) rows = matching("length(:id) >= 4 AND id > :id AND id < :id || 'g'");
  if (rows[0] && rows.length === 1) return rows[0];
  throw new BridgeError(
    "E014",
    rows.length === 0
      ? `The archive has no conversation "${id}". Find its id with "history list" or "history search".`
      : `"${id}" fits several conversations (${rows.map((row) => row.id).join(", ")}). Give one of these ids.`,
  );
}

export function infoOf(row: ConversationRow): ConversationInfo {
  const { id, target, title, url } = row;
  return {
    id,
    target,
    title,
    url,
    updated_at: new Date(row.updated_at).toISOString(),
    complete: row.complete === 1,
    ...(row.starred === 1 && { starred: true }),
    ...(row.tags !== null && { tags: tagsOf(row) }),
  };
}

export const tagsOf = ({ tags }: Pick<ConversationRow, "tags">) => JSON.parse(tags ?? "[]") as string[];

/** Tags as their column holds them. */
export const tagsColumn = (tags: readonly string[]) =>
  tags.length > 0 ? JSON.stringify([...new Set(tags)].sort()) : null;

export function byParent(rows: readonly TurnRow[]): Map<number | null, TurnRow[]> {
  const children = new Map<number | null, TurnRow[]>();
  for (const row of rows) {
    const siblings = children.get(row.parent);
    if (siblings) siblings.push(row);
    else children.set(row.parent, [row]);
  }
  return children;
}
