import type { ConversationInfo } from "../../shared/methods/archive";
import { harmless, table } from "../terminal";

export const counted = (count: number, noun: string) => `${count} ${noun}${count === 1 ? "" : "s"}`;

function localDay(time: string): string {
  const date = new Date(time);
  return new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

/** A line for each conversation; a search result has its snippet and link below. */
export function conversationLines(found: ConversationInfo[]): string {
  const rows = found.map(({ id, updated_at, target, title, complete }) => [
    id,
    localDay(updated_at),
    target,
    title.replace(/^(.{79}).{2,}/su, "$1…") + (complete ? "" : " (partial)"),
  ]);
  const lines = table(rows).split("\n");
  const entries = found.map(({ snippet, url }, index) =>
    snippet === undefined ? lines[index] : `${[lines[index], snippet, url].filter(Boolean).join("\n    ")}\n`,
  );
  return harmless(entries.join("\n"));
}
