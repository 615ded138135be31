import type { Conversation, StoredTurn } from "../../../shared/methods/archive";
import { fromColumns, restoreBlock } from "./blocks";
import {
  byParent,
  infoOf,
  turnRows,
  turnsPerConversation,
  type ConversationRow,
  type Store,
  type TurnRow,
} from "./rows";

export function readConversation({ db, files }: Store, conversation: ConversationRow): Conversation {
  const rows = turnRows(db, conversation.pk);
  const last = chainLoosePieces(rows, conversation.head);
  const children = byParent(rows);
  const idOf = (pk: number) => String(pk % turnsPerConversation);

  const turns: StoredTurn[] = [];
  const pending = (children.get(null) ?? []).toReversed();
  for (let row = pending.pop(); row; row = pending.pop()) {
    turns.push({
      id: idOf(row.pk),
      parent_id: row.parent === null ? null : idOf(row.parent),
      role: row.role,
      created_at: row.created_at === null ? null : new Date(row.created_at).toISOString(),
      complete: row.complete === 1,
      blocks: fromColumns(row).map((block) => restoreBlock(block, files)),
      ...(row.thinking !== null && { thinking: row.thinking }),
      ...(row.model !== null && { model: row.model }),
      ...(row.loose === 1 && { after_gap: true }),
    });
    for (const child of (children.get(row.pk) ?? []).toReversed()) pending.push(child);
  }

  const parents = new Map(rows.map((row) => [row.pk, row.parent]));
  const thread: string[] = [];
  for (let pk = last; pk !== null; pk = parents.get(pk) ?? null) thread.push(idOf(pk));
  const { site_id } = conversation;
  const created_at = new Date(conversation.created_at).toISOString();
  return { ...infoOf(conversation), ...(site_id !== null && { site_id }), created_at, turns, thread: thread.reverse() };
}

/**
 * Pieces that could not be placed are not versions of the first turn, so they are shown one after another.
 * Returns the last turn of the thread that results.
 */
function chainLoosePieces(rows: TurnRow[], head: number | null): number | null {
  const loose = rows.filter((row) => row.loose === 1);
  if (loose.length === 0) return head;
  const children = byParent(rows);
  const byPk = new Map(rows.map((row) => [row.pk, row]));
  let headRoot = byPk.get(head ?? 0);
  while (headRoot?.parent != null) headRoot = byPk.get(headRoot.parent);
  const endOf = (root: TurnRow) => {
    if (root === headRoot) return head;
    let end = root;
    for (let next: TurnRow | undefined = root; next; next = children.get(next.pk)?.at(-1)) end = next;
    return end.pk;
  };
  const first = headRoot?.loose === 0 ? headRoot : children.get(null)?.findLast((row) => row.loose === 0);
  let last = first ? endOf(first) : null;
  for (const root of loose) {
    root.parent = last;
    last = endOf(root);
  }
  return last;
}
