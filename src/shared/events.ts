import type { Reply } from "./methods/chat";
import type { StepResult } from "./methods/flows";
import type { Job } from "./methods/jobs";
import type { FlowOffer } from "./methods/library";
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

/** A run that nobody was waiting for has failed. `name` is the schedule's, or the flow's. */
export interface UnattendedFailure {
  cause: "schedule" | "trigger";
  name: string;
}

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
  /** The database was repaired or replaced. `history.notice` says how. */
  | { type: "archive_notice" }
  | { type: "mirrors_changed" }
  | { type: "vault_changed" | "flows_changed" | "schedules_changed" }
  | { type: "flow_offers"; offers: FlowOffer[] }
  | ({ type: "unattended_failure" } & UnattendedFailure)
  | { type: "job"; job: Job };
