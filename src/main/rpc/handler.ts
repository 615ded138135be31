import type { Env } from "../../node/paths";
import type { Progress } from "../../shared/events";
import type { MethodName, Params, ParsedParams, Result } from "../../shared/methods";

/** Whoever is on the other end of a socket, or the window. */
export interface Connection {
  name: string;
  /** Aborts when they go away. */
  closed: AbortSignal;
  /** Sends them a notification that belongs to no call. */
  notify: (method: string, params: unknown) => void;
}

/** One call in progress. */
export interface Call {
  /** Aborts, with a BridgeError as its reason, when the caller cancels or goes away. */
  signal: AbortSignal;
  /** The caller's own AI_CLI_BRIDGE_ variables and display, since the app may have started long before. */
  env: Env;
  progress: (update: Progress) => void;
  connection: Connection;
  /** Calls another method as this caller, so that their mode, dry run and trace apply to it too. */
  dispatch: <Name extends MethodName>(
    method: Name,
    params: Params<Name>,
    options?: Partial<Pick<Call, "signal" | "progress">>,
  ) => Promise<Result<Name>>;
}

export type Handler<Name extends MethodName> = (
  params: ParsedParams<Name>,
  call: Call,
) => Result<Name> | Promise<Result<Name>>;

export type Handlers<Names extends MethodName = MethodName> = { [Name in Names]: Handler<Name> };
