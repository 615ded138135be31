import { Draft, removeUnused } from "./draft";
import { forgetConversation } from "./jobs";
import { conversationNamed, type Store } from "./rows";

/** Deletes all of them, or none if an id is unknown. */
export function deleteConversations(store: Store, ids: readonly string[]): string[] {
  const { db } = store;
  const released = new Set<string>();
  const deleted = db.write(() => {
    const rows = new Map(ids.map((id) => conversationNamed(db, id)).map((row) => [row.id, row]));
    for (const row of rows.values()) {
      const draft = new Draft(store, row);
      draft.remove();
      forgetConversation(db, row);
      for (const hash of draft.released) released.add(hash);
    }
    return [...rows.keys()];
  });
  removeUnused(store, released);
  store.files.sweep();
  db.flush();
  db.removeBackups();
  return deleted;
}
