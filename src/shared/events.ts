import type { Reply } from "./methods/chat";
import type { StepResult } from "./methods/flows";
import type { Job } from "./methods/jobs";
import type { PaneInfo } from "./methods/panes";

/** What one call reports to its own caller while it runs. */
export type Progress =
  | { type: "step"; message: string; target?: string }
  | { type: "warning"; message: string; target?: string }
  /** Send is about to be pressed. From here on, the prompt may have reached the site. */
  | { type: "sending"; target: string }
  /** The site has taken the prompt. */
  | { type: "sent"; target: string }
  /** The whole reply so far. */
  | { type: "text"; target: string; text: string }
  /** One target has finished while others may still be replying. */
  | { type: "reply"; reply: Reply }
  /** A step has begun or ended. `flow` is its flow's place in the run's result. */
  | { type: "flow_step"; flow: number; step: StepResult }
  /** A `print` step's text, which is the `nth` of its flow's `printed`. */
  | { type: "print"; flow: number; nth: number; text: string }
  | { type: "job"; job: Job };

/** What happens in the app, whoever caused it. */
export type AppEvent =
  | { type: "pane"; pane: PaneInfo }
  | { type: "pane_closed"; target: string }
  /** The whole reply so far. */
  | { type: "reply_text"; target: string; text: string }
  | { type: "reply_ended"; reply: Reply }
  /** The open conversation's blocks changed, from this index on. */
  | { type: "blocks"; target: string; from: number }
  | { type: "targets_changed" }
  | { type: "archive_changed" }
  | { type: "vault_changed" }
  | { type: "mirrors_changed" }
  | { type: "job"; job: Job };
