import { existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";

/** Removes the screenshots and records of failures in these conversations, and any on their targets that may be. */
export function removeFailureFiles(logs: string, deleted: readonly { id: string; target: string }[]): void {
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
