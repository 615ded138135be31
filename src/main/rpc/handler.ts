import type { Env } from "../../node/paths";
import type { Progress } from "../../shared/events";
import type { MethodName, ParsedParams, Result } from "../../shared/methods";

/** One call in progress. */
export interface Call {
  /** Aborts, with a BridgeError as its reason, when the caller cancels or goes away. */
  signal: AbortSignal;
  /** The caller's own AI_CLI_BRIDGE_ variables and display, since the app may have started long before. */
  env: Env;
  progress: (update: Progress) => void;
}

export type Handler<Name extends MethodName> = (
  params: ParsedParams<Name>,
  call: Call,
) => Result<Name> | Promise<Result<Name>>;

export type Handlers<Names extends MethodName = MethodName> = { [Name in Names]: Handler<Name> };
