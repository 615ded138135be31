import type { BridgeError } from "../../shared/errors";
import type { ComposerFacts, PageFacts, PressFacts, StreamFacts } from "./facts";
import type { Observation } from "./observation";

export type Phase = "queued" | "preparing" | "sending" | "sent" | "replying" | "complete" | "partial" | "failed";

/** Whether the site has the prompt. Only with `no` is it safe to send it again. */
export type Delivery = "no" | "maybe" | "yes";

/** What is fixed for one exchange from Send on. */
export interface Rules {
  /**
   * - `ours`: we send the prompt.
   * - `person`: the page was seen starting or changing a reply that we didn't ask for.
   * - `found`: the reply was already in the page.
   * - `resumed`: as `found`, and we know that we lost sight of it before it had ended.
   */
  origin: "ours" | "person" | "found" | "resumed";
  prompt?: string;
  completion: "signals" | "stability";
  stabilityMs: number;
  /** How long a prompt may go without any sign of a reply. */
  patienceMs: number;
  /** The site shows a done marker after a finished reply. */
  hasMarker: boolean;
  /** The previous prompt in this conversation got no reply. */
  afterUnanswered: boolean;
}

export type Ending =
  | { kind: "complete"; by: "stream" | "marker" | "quiet" }
  /** `refused` is the site saying no, in these words. `broken` is the stream or the page failing. */
  | {
      kind: "refused" | "broken";
      words: string;
      /** The site is still trying again by itself. */
      retrying?: boolean;
    }
  /** The page shows, in these words, that what stands there is no whole answer. */
  | { kind: "cut_short"; sign: "error" | "retry" | "continue" | "stopped" | "retracted" | "placeholder"; words: string }
  | { kind: "error"; error: BridgeError }
  | {
      kind:
        /** The pane was still in use at the deadline. */
        | "busy"
        /** Pressing Send had no effect. */
        | "not_taken"
        | "no_reply"
        | "stopped"
        /** The pane left the conversation. */
        | "left"
        /** The text stopped, and nothing shows that it is whole. */
        | "unconfirmed"
        /** This reply was seen to be cut short before, and has not been written again. */
        | "cut_earlier"
        /** It can't be told from the late reply to an earlier prompt. */
        | "ambiguous"
        /** It was still in progress after the longest time that an exchange may take. */
        | "endless";
    };

export type ExchangeEvent =
  /** The pane is in use, and the caller will wait for it until then. */
  | { type: "waiting"; until: number }
  | { type: "pane_free" }
  /** The composer holds the prompt and its files. */
  | { type: "prepared"; rules: Rules; page: PageFacts }
  | { type: "pressed" }
  | { type: "page"; page: PageFacts }
  | { type: "stream"; stream: StreamFacts }
  | { type: "composer"; composer: ComposerFacts }
  /** Answers the `confirm` effect: the facts are now up to date. */
  | { type: "confirmed"; press?: PressFacts }
  /** Answers the `withdraw` effect. */
  | { type: "withdrawn" }
  /** The caller has stopped waiting for the reply. */
  | { type: "gave_up" }
  /** Another prompt is waiting for the pane, until then. */
  | { type: "pane_wanted"; until: number }
  /** `stop` was asked for, and the site shows no Stop button. */
  | { type: "stop" }
  /** The pane is about to be used for something else. */
  | { type: "abandoned" }
  /** With `mayHaveGone`, the prompt has been seen in the thread although we never pressed Send. */
  | { type: "error"; error: BridgeError; mayHaveGone?: boolean }
  | { type: "tick" };

/**
 * What the driver has to do next.
 * - `press_send`: press Send. It comes at most once in an exchange.
 * - `confirm`: the reply seems to have ended, but the page may hold changes that it hasn't reported. Refresh the facts.
 * - `withdraw`: take the prompt out of the page, so that it can't go late.
 */
export type Effect = "press_send" | "confirm" | "withdraw";

export interface ExchangeState {
  phase: Phase;
  delivery: Delivery;
  ending?: Ending;
  /** When to send a `tick` if nothing else happens. */
  wakeAt?: number;
  /** Until when the caller waits for a pane that is in use. */
  deadline?: number;
  /** Present from Send on. */
  watch?: Watch;
}

/** What is known from Send on. */
export interface Watch {
  rules: Rules;
  startedAt: number;
  seen: Observation;
  stream: StreamFacts;
  pressedAt?: number;
  composer?: ComposerFacts;
  /** An effect whose answer is still to come. */
  awaiting?: "confirm" | "withdraw";
  /** Nobody is waiting for the reply. */
  overdue: boolean;
  /** When an unanswered prompt gives way to the next. */
  yieldAt?: number;
}

/** A decision: an ending, or when to look again. */
export type Verdict = Ending | { kind: "wait"; until: number };
