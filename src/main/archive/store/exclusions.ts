import type { ExclusionReason } from "../../../shared/exclusion";
import type { Database } from "./database";
import { hashOf } from "./file-store";

/** Keeps a conversation's turns up to some time out of the archive, whichever way they come. */
export interface Exclusion {
  /** Empty if the conversation may turn up on any target. */
  target: string;
  reason: ExclusionReason;
  /** The id that a deleted conversation had. */
  conversation: string;
  until: number;
}

/** What a conversation can be known again by. An `exchange` is the wording of a prompt and the start of its reply. */
export type Identity = Partial<Record<"id" | "siteId" | "url" | "visit" | "exchange", string | null | undefined>>;

/** Only digests are kept, because some sites put the first words of a conversation in its address. */
function marksOf(identities: readonly Identity[]): string[] {
  return identities
    .flatMap((identity) => Object.entries(identity))
    .flatMap(([kind, value]) => (value ? [hashOf(`${kind} ${value}`).slice(0, 32)] : []));
}

export function exclude(db: Database, identities: readonly Identity[], exclusion: Exclusion): void {
  for (const mark of marksOf(identities)) {
    db.run(
      `INSERT INTO exclusions (mark, target, reason, conversation, until)
       VALUES (:mark, :target, :reason, :conversation, :until)
       ON CONFLICT DO UPDATE SET conversation = :conversation, until = :until WHERE until < :until`,
      { ...exclusion, mark },
    );
  }
}

/** The latest first. Without a target, those on every target count. */
export function exclusionsOf(db: Database, identities: readonly Identity[], target?: string): Exclusion[] {
  if (!db.get("SELECT 1 FROM exclusions")) return [];
  return db.all(
    `SELECT DISTINCT target, reason, conversation, until FROM exclusions
     WHERE mark IN (SELECT value FROM json_each(:marks)) AND (:target IS NULL OR target IN (:target, ''))
     ORDER BY until DESC`,
    { marks: JSON.stringify(marksOf(identities)), target: target ?? null },
  );
}

/**
 * Says why a sync or an import has to skip a conversation, if it does. With `restore`, a deletion is forgotten instead,
 * for which the caller holds the write lock. Turns made while history was off can't be restored.
 */
export function reasonToSkip(
  db: Database,
  identities: readonly Identity[],
  { target, restore }: { target?: string; restore?: boolean },
): ExclusionReason | undefined {
  const found = exclusionsOf(db, identities, target);
  if (found.some(({ reason }) => reason === "history_off")) return "history_off";
  if (!restore) return found[0]?.reason;
  for (const { conversation } of found) db.run("DELETE FROM exclusions WHERE conversation = ?", conversation);
  return undefined;
}
