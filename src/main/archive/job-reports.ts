import type { Result } from "../../shared/methods";
import type { JobChange } from "../../shared/running-job";

export function importReport({
  added,
  updated,
  unchanged,
  skipped,
  unknown = [],
  missing = 0,
}: Result<"import">): JobChange {
  const unknownParts = unknown.reduce((sum, { count }) => sum + count, 0);
  return {
    counts: { added, updated, unchanged, skipped: skipped.length, unknown: unknownParts, missing },
    notes: skipped.map(({ name, reason, excluded }) =>
      excluded ? { kind: "skipped", excluded } : { kind: "skipped", name, error: { code: "E014", message: reason } },
    ),
  };
}

export function exportReport({ conversations, written, kept, incomplete }: Result<"export">): JobChange {
  return {
    counts: { exported: conversations, written, unwritten: kept.length, incomplete },
    notes: kept.map((name) => ({ kind: "unwritten", name })),
  };
}
