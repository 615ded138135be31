import { exchangesOf } from "./admit-capture";
import { removeAbandonedDrafts } from "./copies";
import type { Database } from "./database";
import { Draft, removeUnused } from "./draft";
import { exclude, type Identity } from "./exclusions";
import { forgetConversation } from "./jobs";
import { conversationNamed, type Store } from "./rows";

export interface Deleted {
  id: string;
  target: string;
  url: string | null;
}

/** Deletes all of them, or none if an id is unknown. */
export function deleteConversations(store: Store, ids: readonly string[]): Deleted[] {
  const { db } = store;
  const released = new Set<string>();
  const deleted = db.write(() => {
    const rows = new Map(ids.map((id) => conversationNamed(db, id)).map((row) => [row.id, row]));
    for (const row of rows.values()) {
      const draft = new Draft(store, row);
      const target = row.seen_live ? row.target : "";
      exclude(db, identitiesOf(db, draft), { target, reason: "deleted", conversation: row.id, until: Date.now() });
      draft.remove();
      forgetConversation(db, row);
      for (const hash of draft.released) released.add(hash);
    }
    return [...rows.values()].map(({ id, target, url }) => ({ id, target, url }));
  });
  removeUnused(store, released);
  store.files.sweep();
  db.flush();
  db.removeBackups();
  removeAbandonedDrafts(db.path);
  return deleted;
}

function identitiesOf(db: Database, { row, tree }: Draft): Identity[] {
  const { id, site_id: siteId, url } = row;
  const visits = db.all<Identity>("SELECT id AS visit FROM visits WHERE conversation = ?", row.pk);
  const turns = [...tree.turns];
  if (!siteId) return [{ id }, ...visits, ...exchangesOf(turns.map((turn) => [turn.parent, turn]))];
  // An export that gives no address names a conversation after its first turn, which a later export may lack.
  const laterNames = url ? [] : turns.map((turn) => ({ siteId: turn.siteId }));
  return [{ id, siteId, url }, ...visits, ...laterNames];
}
