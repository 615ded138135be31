import type { meaningCalls } from "../../shared/page-calls/meaning";
import type { PageHandlers } from "../../shared/page-calls/page-call";
import type { Watcher } from "../watcher";

export function meaningHandlers(_watcher: () => Watcher): PageHandlers<typeof meaningCalls> {
  return {};
}
