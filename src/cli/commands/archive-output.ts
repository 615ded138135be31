import { Option } from "commander";
import { importSummary } from "../../shared/import-summary";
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

export function reportImport(run: Run, result: Result<"import">): void {
  const { skipped, unknown, missing } = result;
  for (const { name, reason } of skipped) run.warn(`Skipped ${name}: ${reason}`);
  if (unknown) {
    const kinds = unknown.map(({ kind, count }) => `${kind} (${count})`).join(", ");
    run.warn(`Content of an unknown kind was kept as JSON, and its conversations are marked partial: ${kinds}.`);
  }
  if (missing)
    run.warn(`The export lacks ${counted(missing, "file")} that its conversations name. They are marked partial.`);
  run.tick(`Imported: ${importSummary(result)}`);
}

function localDay(time: string): string {
  const date = new Date(time);
  return new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

function matchLines({ snippet = "", updated_at, turn_at = updated_at, missing = [], url }: ConversationInfo): string[] {
  const day = localDay(turn_at) === localDay(updated_at) ? "" : `${localDay(turn_at)}: `;
  return [day + snippet, missing.length > 0 ? `Lacks: ${missing.join(", ")}` : "", url ?? ""].filter(Boolean);
}

/** A line for each conversation; a search result has its snippet and link below. */
export function conversationLines(found: ConversationInfo[]): string {
  const rows = found.map(({ id, updated_at, target, title, complete, starred, tags = [] }) => [
    id,
    localDay(updated_at),
    target,
    [starred && "★", title.replace(/^(.{79}).{2,}/su, "$1…"), !complete && "(partial)", ...tags.map((tag) => `#${tag}`)]
      .filter(Boolean)
      .join(" "),
  ]);
  const lines = table(rows).split("\n");
  const entries = found.map((one, index) =>
    one.snippet === undefined ? lines[index] : `${[lines[index], ...matchLines(one)].join("\n    ")}\n`,
  );
  return terminalSafe(entries.join("\n"));
}
