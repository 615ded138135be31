import type { Env } from "../../../node/paths";
import type { Caller } from "../../../shared/caller";
import type { CallMethod } from "../../../shared/methods/call-method";
import type { Risk } from "../../../shared/methods/method";
import type { OwnPanes } from "../../sessions/open-targets";
import type { RunJournal } from "./run-journal";

/** Whoever runs a flow. Its steps are method calls made in their name. */
export interface FlowCaller extends Caller {
  env: Env;
  dryRun: boolean;
  /** A scheduled run has one, so that it can go on after a restart. */
  journal?: RunJournal;
  dispatch: CallMethod;
  /** As `dispatch`, with these panes in place of the person's. */
  dispatchIn: (panes: OwnPanes) => CallMethod;
  /** Throws E013 unless the caller's mode, or the person, allows these. */
  permit: (risks: Risk[]) => Promise<void>;
}
