import type { Failure } from "./errors";
import type { AppEvent } from "./events";
import type { Result } from "./methods";

/** What a page does, without bodies, headers or the secrets that an address can hold. */
export type PageActivity = { target: string; time: string } & (
  | { type: "console"; level: string; text: string }
  | {
      type: "request";
      method: string;
      url: string;
      /** Such as document, fetch, xhr, script, image or websocket. */
      resource: string;
      status?: number;
      bytes?: number;
      /** The network's error. */
      failure?: string;
      duration_ms: number;
    }
);

/** What a subscription reports, as the `event` of an `event` notification. */
export type StreamEvent =
  | Extract<AppEvent, { type: "pane" | "pane_closed" | "reply_text" | "reply_ended" | "job" }>
  /** These replace the conversation's blocks from index `from` on. */
  | { type: "blocks"; target: string; from: number; blocks: Result<"list"> }
  | ({ type: "snapshot" } & Result<"observe">)
  | ({ type: "diff" } & Result<"diff">)
  | PageActivity
  /** So many console messages and requests were left out, because the client had fallen behind. */
  | { type: "dropped"; target: string; count: number }
  /** No more snapshots or diffs will come. Other topics go on. */
  | { type: "ended"; error: Failure };
