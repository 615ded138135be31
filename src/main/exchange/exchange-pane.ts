import type { Emitter } from "../../node/emitter";
import type { Capturer } from "../capture/capturer";
import type { LivePage } from "../conversation/live-page";
import type { Attachments } from "../send/attachments";
import type { PaneExchanges } from "./pane-exchanges";

/** Gives work the pane to itself, in the order in which it was asked for. */
export interface WorkQueue {
  /** The signal only cancels the wait for the pane. Work that has begun keeps the pane until it returns. */
  run<Value>(signal: AbortSignal, work: () => Promise<Value>): Promise<Value>;
  /** A piece of work has finished. */
  readonly advanced: Emitter<void>;
  readonly busy: boolean;
}

/** What an exchange needs of the pane that it takes place in. */
export interface ExchangePane {
  readonly page: LivePage;
  readonly queue: WorkQueue;
  readonly exchanges: PaneExchanges;
  readonly attachments: Attachments;
  readonly capturer: Capturer;
}
