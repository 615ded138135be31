import type { PageConfig } from "../../shared/config";
import type { PageHandlers } from "../../shared/page-calls/page-call";
import type { readingCalls } from "../../shared/page-calls/reading";

export function readingHandlers(_config: () => PageConfig): PageHandlers<typeof readingCalls> {
  return {};
}
