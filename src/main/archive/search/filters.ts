import type { ParsedParams } from "../../../shared/methods";
import { kindBits } from "../store/blocks";
import type { Database } from "../store/database";
import { turnsPerConversation, type ConversationRow } from "../store/rows";
import { tagOf } from "../store/tags";
import { rangeOf } from "./dates";

export type Page = Pick<ParsedParams<"history.list">, "limit" | "offset">;
export type Filters = Omit<ParsedParams<"history.list">, keyof Page>;

/** SQL conditions on a conversation `c` and a turn `t`, and the values that they name. */
export function conditionsOf({ target, targets = [], role, type, tags = [], starred, ...dates }: Filters) {
  const names = target === undefined ? targets : [target, ...targets];
  const { since, until } = rangeOf(dates);
  const given = (...conditions: [unknown, string][]) => conditions.flatMap(([wanted, sql]) => (wanted ? [sql] : []));
  return {
    values: {
      targets: JSON.stringify(names),
      role,
      kind: type && kindBits[type],
      tags: JSON.stringify(tags.map(tagOf)),
      since: since ?? Number.MIN_SAFE_INTEGER,
      until: until ?? Number.MAX_SAFE_INTEGER,
    },
    conversation: given(
      [names.length, "c.target IN (SELECT value FROM json_each(:targets))"],
      [starred, "c.starred"],
      [starred === false, "NOT c.starred"],
      [
        tags.length,
        "c.tags IS NOT NULL AND NOT EXISTS (SELECT value FROM json_each(:tags) EXCEPT SELECT value FROM json_each(c.tags))",
      ],
    ),
    turn: given([role, "t.role = :role"], [type, "t.kinds & :kind"]),
    dated: since !== undefined || until !== undefined,
  };
}

export const changedInRange = "c.updated_at BETWEEN :since AND :until";
export const madeInRange = "t.created_at BETWEEN :since AND :until";

export const allOf = (conditions: readonly string[]) => conditions.join(" AND ") || "1";

export const turnOfConversation = `t.pk BETWEEN c.pk * ${turnsPerConversation} AND (c.pk + 1) * ${turnsPerConversation} - 1`;

/** Newest first. */
export function listConversations<Column extends keyof ConversationRow = keyof ConversationRow>(
  db: Database,
  { limit, offset, ...filters }: Filters & Page,
  column: Column | "*" = "*",
): Pick<ConversationRow, Column>[] {
  const { conversation, turn, dated, values } = conditionsOf(filters);
  if (dated) conversation.push(changedInRange);
  if (turn.length > 0)
    conversation.push(`EXISTS (SELECT 1 FROM turns t WHERE ${turnOfConversation} AND ${allOf(turn)})`);
  return db.all(
    `SELECT c.${column} FROM conversations c WHERE ${allOf(conversation)}
     ORDER BY c.updated_at DESC, c.pk DESC LIMIT :limit OFFSET :offset`,
    { ...values, limit: limit || -1, offset },
  );
}
