import { existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import type { Deleted } from "./store/delete";

/** Removes the screenshots and records of failures in these conversations, and any on their targets that may be. */
export function removeFailureFiles(logs: string, deleted: readonly Deleted[]): void {
  const files = existsSync(logs) ? readdirSync(logs) : [];
  for (const name of new Set(files.flatMap((file) => /^(failure-.*)\.(?:json|png)$/.exec(file)?.[1] ?? []))) {
    const shown = conversationShownIn(join(logs, `${name}.json`));
    if (!deleted.some(({ id, target }) => (shown === undefined ? name.endsWith(`Z-${target}`) : shown === id)))
      continue;
    for (const extension of ["png", "json"]) rmSync(join(logs, `${name}.${extension}`), { force: true });
  }
}

/** Null if the pane showed no conversation, and undefined if that is not known, as in earlier releases. */
function conversationShownIn(record: string): string | null | undefined {
  try {
    return (JSON.parse(readFileSync(record, "utf8")) as { conversation_id?: string | null }).conversation_id;
  } catch {
    // Only the newest files are kept, so a screenshot can outlive its record.
    return undefined;
  }
}

/** Removes the steps and screenshots that are kept of each flow's run that worked in one of these conversations. */
export function removeRunFiles(runs: string, deleted: readonly Deleted[]): void {
  for (const run of existsSync(runs) ? readdirSync(runs) : []) {
    const list = join(runs, run, "conversations.txt");
    const used = existsSync(list) ? readFileSync(list, "utf8").split("\n") : [];
    if (deleted.some(({ id, url }) => used.includes(id) || (url && used.includes(url))))
      rmSync(join(runs, run), { recursive: true, force: true });
  }
}
