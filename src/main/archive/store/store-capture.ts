import type { Capture } from "../../../shared/capture";
import { bestMatch } from "../merge/likeness";
import { mergeBranches } from "../merge/merge-branches";
import { mergeRun } from "../merge/merge-run";
import { pathTo, type IncomingTurn } from "../merge/turn";
import { excludedUntil, turnsAfter, type CapturedRunTurn } from "./admit-capture";
import { keepBlock, wellFormed } from "./blocks";
import type { Database } from "./database";
import { Draft, removeUnused } from "./draft";
import { conversationAt, tagsColumn, tagsOf, type ConversationRow, type Store } from "./rows";

const visitsKeptMs = 90 * 24 * 60 * 60 * 1000;

/** Finds the conversation under this target, or else an imported one, whose target the import could only guess. */
export function conversationOnSite(db: Database, target: string, siteId: string): ConversationRow | undefined {
  return db.get(
    `SELECT * FROM conversations WHERE site_id = :siteId AND (target = :target OR NOT seen_live)
     ORDER BY target = :target DESC`,
    { target, siteId },
  );
}

export function storeCapture(store: Store, capture: Capture): { id: string; changed: boolean } {
  const now = Date.now();
  const released = new Set<string>();
  try {
    const turns = capture.turns.filter((turn) => turn.blocks.length > 0 || turn.thinking);
    const run = turns.map((turn): CapturedRunTurn => ({
      key: turn.key,
      madeAt: turn.made_at,
      role: turn.role,
      siteId: turn.site_id ?? null,
      visit: 0,
      createdAt: now,
      complete: turn.complete,
      blocks: turn.blocks.map((block, index) => ({
        ...keepBlock(block, store.files),
        ...(index === 0 && turn.shown !== undefined && { shown: wellFormed(turn.shown) }),
      })),
      thinking: turn.thinking ? wellFormed(turn.thinking) : null,
      model: turn.model ? wellFormed(turn.model) : null,
    }));
    const result = store.db.write(() => merge(store, capture, run, now, released));
    removeUnused(store, released);
    return result;
  } finally {
    store.files.forgetOffers();
  }
}

function merge(store: Store, capture: Capture, shown: CapturedRunTurn[], now: number, released: Set<string>) {
  const { db } = store;
  const until = excludedUntil(db, capture, shown);
  const visited = db.get<ConversationRow>(
    "SELECT c.* FROM visits v JOIN conversations c ON c.pk = v.conversation WHERE v.id = ?",
    capture.visit,
  );
  const onSite = capture.site_id ? conversationOnSite(db, capture.target, capture.site_id) : undefined;
  const continues = visited && (!capture.site_id || visited.site_id === null || visited.site_id === capture.site_id);
  const row = onSite ?? (continues ? visited : capture.site_id ? undefined : recognise(store, capture, shown));

  const draft = row ? new Draft(store, row) : Draft.create(store, capture.target, now);
  const run = until === undefined ? shown : turnsAfter(until, shown, draft.tree.turns);
  if (run.length === 0 && (!row || until !== undefined)) return { id: row?.id ?? "", changed: false };
  if (visited && visited.pk !== draft.row.pk) {
    if (continues) takeOver(store, draft, new Draft(store, visited), released);
    else db.run("DELETE FROM visits WHERE id = ?", capture.visit);
  }
  if (!visited) db.run("DELETE FROM visits WHERE seen_at < ?", now - visitsKeptMs);
  const visit = db.get<{ pk: number }>(
    `INSERT INTO visits (id, conversation, seen_at) VALUES (:id, :conversation, :now)
     ON CONFLICT (id) DO UPDATE SET seen_at = :now RETURNING pk`,
    { id: capture.visit, conversation: draft.row.pk, now },
  )?.pk;

  const byPk = new Map([...draft.tree.turns].map((turn) => [draft.pkOf(turn), turn]));
  for (const seen of run) {
    const known = db.get<{ turn: number }>("SELECT turn FROM visit_keys WHERE visit = ? AND key = ?", visit, seen.key);
    Object.assign(seen, { visit, keyed: known ? byPk.get(known.turn) : seen.keyed });
  }
  mergeRun(draft.tree, run, capture.from_start && run.length === shown.length).forEach((turn, index) => {
    const seen = run[index];
    if (seen?.keyed === turn) return;
    db.run("INSERT OR REPLACE INTO visit_keys VALUES (?, ?, ?)", visit, seen?.key, draft.pkOf(turn));
  });

  Object.assign(draft.row, { target: capture.target, seen_live: 1 });
  draft.row.site_id ??= capture.site_id || null;
  if (capture.url && (capture.site_id || !draft.row.site_id)) draft.row.url = capture.url;
  // The site's title sums up the turns that are excluded.
  if (until === undefined) draft.setTitle(capture.title);
  const changed = draft.save(now);
  for (const hash of draft.released) released.add(hash);
  return { id: draft.row.id, changed };
}

/** A new chat's id arrived late, and the archive has meanwhile come to hold that id too. */
function takeOver({ db }: Store, draft: Draft, unnamed: Draft, released: Set<string>): void {
  const placed = mergeBranches(draft.tree, unnamed.tree.roots);
  for (const source of unnamed.tree.turns) {
    const to = placed.get(source);
    if (!to) continue;
    db.run("UPDATE visit_keys SET turn = ? WHERE turn = ?", draft.pkOf(to), unnamed.pkOf(source));
    if (source === unnamed.tree.head) draft.tree.reach(to);
  }
  db.run("UPDATE visits SET conversation = ? WHERE conversation = ?", draft.row.pk, unnamed.row.pk);
  draft.row.starred ||= unnamed.row.starred;
  draft.row.tags = tagsColumn([...tagsOf(draft.row), ...tagsOf(unnamed.row)]);
  unnamed.remove();
  for (const hash of unnamed.released) released.add(hash);
}

/** On a site whose address never names a conversation, a reload shows the recent one again, finished replies and all. */
function recognise(store: Store, capture: Capture, run: readonly IncomingTurn[]): ConversationRow | undefined {
  if (run.filter((turn) => turn.complete).length < 2) return undefined;
  const recent = store.db.all<{ pk: number }>(
    "SELECT pk FROM conversations WHERE site_id IS NULL AND target = ? AND url IS ? ORDER BY updated_at DESC LIMIT 20",
    capture.target,
    capture.url ?? null,
  );
  return recent
    .flatMap(({ pk }) => conversationAt(store.db, pk) ?? [])
    .find((row) => {
      const thread = pathTo(new Draft(store, row).tree.head);
      // The match must reach the stored thread's last turn, because a new chat can begin just as an old one did.
      const alignsAt = (start: number) =>
        thread.length - start >= 2 &&
        thread.slice(start).every((turn, index) => run[index] && bestMatch([turn], run[index]));
      return capture.from_start ? alignsAt(0) : thread.some((_, start) => alignsAt(start));
    });
}
