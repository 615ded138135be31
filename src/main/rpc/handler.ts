import type { Env } from "../../node/paths";
import type { Caller } from "../../shared/caller";
import type { MethodName, ParsedParams, Result } from "../../shared/methods";
import type { CallMethod } from "../../shared/methods/call-method";
import type { Risk } from "../../shared/methods/method";
import type { Connection } from "../policy/connection";
import type { OwnPanes } from "../sessions/open-targets";

/** One call in progress. */
export interface Call extends Caller {
  /** Aborts, with a BridgeError as its reason, when the caller cancels or goes away. */
  signal: AbortSignal;
  /** The caller's own AI_CLI_BRIDGE_ variables and display, since the app may have started long before. */
  env: Env;
  connection: Connection;
  /** Of the acting methods, only one that `plans` is ever run with this set. */
  dryRun: boolean;
  dispatch: CallMethod;
  /** As `dispatch`, with these panes in place of the person's. The calls that it makes have them as `panes`. */
  dispatchIn: (panes: OwnPanes) => CallMethod;
  panes?: OwnPanes;
  /** Clears risks that the parameters don't show, such as files named in a file. It throws E013 as dispatch would. */
  permit: (risks: Risk[]) => Promise<void>;
}

export type Handler<Name extends MethodName> = (
  params: ParsedParams<Name>,
  call: Call,
) => Result<Name> | Promise<Result<Name>>;

export type Handlers<Names extends MethodName = MethodName> = { [Name in Names]: Handler<Name> };
