import type { recordCalls } from "../../shared/page-calls/record";
import type { PageHandlers } from "../../shared/page-calls/page-call";
import type { Watcher } from "../watcher";

export function recordHandlers(_watcher: () => Watcher): PageHandlers<typeof recordCalls> {
  return {};
}
