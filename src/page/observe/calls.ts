import type { observeCalls } from "../../shared/page-calls/observe";
import type { PageHandlers } from "../../shared/page-calls/page-call";
import type { Watcher } from "../watcher";

export function observeHandlers(_watcher: () => Watcher): PageHandlers<typeof observeCalls> {
  return {};
}
