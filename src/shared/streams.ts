import type { Failure } from "./errors";
import type { AppEvent } from "./events";
import type { Result } from "./methods";

/** What a subscription reports, as the `event` of an `event` notification. */
export type StreamEvent =
  | Extract<AppEvent, { type: "pane" | "pane_closed" | "reply_text" | "reply_ended" | "job" }>
  /** These replace the conversation's blocks from index `from` on. */
  | { type: "blocks"; target: string; from: number; blocks: Result<"list"> }
  | ({ type: "snapshot" } & Result<"observe">)
  | ({ type: "diff" } & Result<"diff">)
  /** No more snapshots or diffs will come. Other topics go on. */
  | { type: "ended"; error: Failure };
