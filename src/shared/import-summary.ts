import type { Result } from "./methods";

/** An import's counts in one line, for its job and for the terminal. */
export function importSummary({ added, updated, unchanged, skipped, unknown = [], missing }: Result<"import">): string {
  const counts = `${added} added, ${updated} updated, ${unchanged} unchanged, ${skipped.length} skipped`;
  const unknownParts = unknown.reduce((sum, { count }) => sum + count, 0);
  const gaps = [unknownParts && `${unknownParts} of an unknown kind`, missing && `${missing} missing`].filter(Boolean);
  return gaps.length > 0 ? `${counts}; parts of turns: ${gaps.join(", ")}` : counts;
}
