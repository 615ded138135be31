import { mergeBranches, type Branch } from "../merge/merge-branches";
import { placeBelowNewTurns, updateReadings } from "../merge/reread";
import { pathTo } from "../merge/turn";
import { wellFormed } from "../store/blocks";
import type { Database } from "../store/database";
import { Draft } from "../store/draft";
import type { Identity } from "../store/exclusions";
import { tagsColumn, tagsOf, type ConversationRow, type Store } from "../store/rows";
import type { ImportedConversation } from "./imported";

export interface Ready extends Omit<ImportedConversation, "messages" | "current"> {
  roots: Branch[];
  head: Branch | undefined;
  /** For a conversation from a backup or an export of ours, whose `siteId` is empty if the site gave it none. */
  archived?: { id: string; seenLive: boolean; starred: boolean; tags: string[] };
}

/** What an earlier deletion may know this conversation by. */
export function identitiesOf({ siteId, url, roots, archived }: Ready): Identity[] {
  const identities: Identity[] = [{ siteId: wellFormed(siteId), id: archived?.id }];
  for (let branch = url ? undefined : roots[0]; branch; branch = branch.children[0])
    identities.push({ siteId: branch.siteId });
  return identities;
}

/** Merges one conversation, inside the caller's transaction. Files that it lets go of are added to `released`. */
export function storeImported(store: Store, ready: Ready, released: Set<string>): "added" | "updated" | "unchanged" {
  const siteId = wellFormed(ready.siteId);
  const { archived } = ready;
  const before = findStored(store.db, ready);
  const createdAt = ready.createdAt ?? ready.roots[0]?.createdAt ?? ready.updatedAt;
  const updatedAt = Math.max(ready.updatedAt ?? ready.head?.createdAt ?? 0, createdAt ?? 0);
  const draft = before ? new Draft(store, before) : Draft.create(store, ready.target, createdAt ?? Date.now());
  const { row, tree } = draft;

  if (!archived && updateReadings(tree, ready.roots)) {
    const times = [...tree.turns].flatMap((turn) => turn.createdAt ?? []);
    Object.assign(row, { created_at: Math.min(...times), updated_at: Math.max(...times) });
  }
  const placed = mergeBranches(tree, ready.roots);
  if (before) placeBelowNewTurns(tree, placed);
  const head = ready.head && placed.get(ready.head);
  // Importing an older export must not overwrite what the archive learned later.
  const newer = !before || updatedAt > before.updated_at;
  if (head && (newer || !tree.head || pathTo(tree.current(head)).includes(tree.head))) tree.reach(head);
  if (newer || !row.titled) draft.setTitle(ready.title);
  if (!before || !row.site_id) row.site_id = isFree(store.db, siteId, row.target) ? siteId : null;
  row.url ??= ready.url && wellFormed(ready.url);
  row.created_at = Math.min(row.created_at, createdAt ?? Infinity);
  row.updated_at = Math.max(row.updated_at, updatedAt);

  if (archived) {
    // The id names files in exports, so only one of our own making is taken over.
    if (!before && /^[\da-f]{12}$/.test(archived.id)) row.id = archived.id;
    if (archived.seenLive && row.target === ready.target) row.seen_live = 1;
    if (archived.starred) row.starred = 1;
    row.tags = tagsColumn([...tagsOf(row), ...archived.tags.map((tag) => wellFormed(tag).toLowerCase())]);
  } else if (!ready.url) dropTails(store, ready, row, released);

  const changed = draft.save(updatedAt);
  for (const hash of draft.released) released.add(hash);
  return before ? (changed ? "updated" : "unchanged") : "added";
}

function findStored(db: Database, { siteId, target, archived }: Ready): ConversationRow | undefined {
  const byId = archived && db.get<ConversationRow>("SELECT * FROM conversations WHERE id = ?", archived.id);
  // Two sites can use the same id, so conversations that panes saw on different targets stay apart.
  const sql = `SELECT * FROM conversations WHERE site_id = :siteId AND (target = :target OR NOT (seen_live AND :live))
    ORDER BY target = :target DESC`;
  return byId ?? db.get(sql, { siteId: wellFormed(siteId), target, live: Number(archived?.seenLive ?? false) });
}

const isFree = (db: Database, siteId: string, target: string) =>
  siteId !== "" && !db.get("SELECT 1 FROM conversations WHERE site_id = ? AND target = ?", siteId, target);

/** Without a site id, the id comes from the first turn, so a cut-off export stored its turns under another id. */
function dropTails(store: Store, { roots }: Ready, whole: ConversationRow, released: Set<string>): void {
  const sql = "SELECT * FROM conversations WHERE site_id = ? AND pk <> ? AND url IS NULL AND updated_at <= ?";
  for (let branch = roots[0]; branch; branch = branch.children[0]) {
    const tail = branch.siteId && store.db.get<ConversationRow>(sql, branch.siteId, whole.pk, whole.updated_at);
    if (!tail) continue;
    const draft = new Draft(store, tail);
    draft.remove();
    for (const hash of draft.released) released.add(hash);
  }
}
