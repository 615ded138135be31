import { Option } from "commander";
import type { Result } from "../../shared/methods";
import type { ConversationInfo } from "../../shared/methods/archive";
import type { Run } from "../run";
import { terminalSafe, table } from "../terminal";

export const blockTypes = ["text", "code", "canvas", "image"];

export const counted = (count: number, noun: string) => `${count} ${noun}${count === 1 ? "" : "s"}`;

export const restoreDeletedOption = () =>
  new Option("--restore-deleted", "also bring back conversations that you deleted from the archive");

export function reportExportWarnings(run: Run, { kept, incomplete }: Result<"export">): void {
  for (const path of kept) run.warn(`Kept your edited ${path}. Delete it to have it written again.`);
  if (incomplete > 0)
    run.warn(`${counted(incomplete, "conversation")} with partial or missing parts; see manifest.json.`);
}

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
  return terminalSafe(entries.join("\n"));
}
