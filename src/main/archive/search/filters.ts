import { BridgeError } from "../../../shared/errors";
import type { ParsedParams } from "../../../shared/methods";
import { kindBits } from "../store/blocks";
import type { Database } from "../store/database";
import { turnsPerConversation, type ConversationRow } from "../store/rows";

export type Filters = Pick<ParsedParams<"history.list">, "target" | "role" | "type" | "since" | "until">;
export type Page = Pick<ParsedParams<"history.list">, "limit" | "offset">;

/** The first or last moment of a year, month or day in local time, or else an exact time. */
function moment(name: "since" | "until", text: string): number {
  const [, year, month, day, time] = /^(\d{4})(?:-(\d\d)(?:-(\d\d)([T ]\d\d:\d\d.*)?)?)?$/.exec(text.trim()) ?? [];
  const [y, m, d] = [Number(year), Number(month ?? 1) - 1, Number(day ?? 1)];
  const start = new Date(y, m, d);
  const exact = time ? Date.parse(text.trim().replace(" ", "T")) : 0;
  if (start.getMonth() !== m || start.getDate() !== d || Number.isNaN(exact)) {
    throw new BridgeError("E014", `"${text}" is not a date for ${name}. Write it as 2026-03-31 or 2026-03-31T14:00.`);
  }
  if (time) return exact;
  if (name === "since") return start.getTime();
  return (day ? new Date(y, m, d + 1) : month ? new Date(y, m + 1) : new Date(y + 1, 0)).getTime() - 1;
}

/** SQL conditions on a conversation `c` and a turn `t`, and the values that they name. */
export function conditionsOf({ target, role, type, since, until }: Filters) {
  const values = {
    target,
    role,
    kind: type && kindBits[type],
    since: since === undefined ? undefined : moment("since", since),
    until: until === undefined ? undefined : moment("until", until),
  };
  const given = (conditions: Partial<Record<keyof typeof values, string>>) =>
    Object.entries(conditions).flatMap(([name, sql]) =>
      values[name as keyof typeof values] === undefined ? [] : [sql],
    );
  return {
    values,
    conversation: given({
      target: "c.target = :target",
      since: "c.updated_at >= :since",
      until: "c.updated_at <= :until",
    }),
    turn: given({ role: "t.role = :role", kind: "t.kinds & :kind" }),
  };
}

export const allOf = (conditions: readonly string[]) => conditions.join(" AND ") || "1";

export const turnOfConversation = `t.pk BETWEEN c.pk * ${turnsPerConversation} AND (c.pk + 1) * ${turnsPerConversation} - 1`;

/** Newest first. */
export function listConversations<Column extends keyof ConversationRow = keyof ConversationRow>(
  db: Database,
  { limit, offset, ...filters }: Filters & Page,
  column: Column | "*" = "*",
): Pick<ConversationRow, Column>[] {
  const { conversation, turn, values } = conditionsOf(filters);
  if (turn.length > 0)
    conversation.push(`EXISTS (SELECT 1 FROM turns t WHERE ${turnOfConversation} AND ${allOf(turn)})`);
  return db.all(
    `SELECT c.${column} FROM conversations c WHERE ${allOf(conversation)}
     ORDER BY c.updated_at DESC, c.pk DESC LIMIT :limit OFFSET :offset`,
    { ...values, limit: limit || -1, offset },
  );
}
