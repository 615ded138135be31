import type { Env } from "../../node/paths";
import type { Progress } from "../../shared/events";
import type { MethodName, Params, ParsedParams, Result } from "../../shared/methods";
import type { Risk } from "../../shared/methods/method";

/** Whoever is on the other end of a socket, or the window. */
export interface Connection {
  name: string;
  /** Aborts when they go away. */
  closed: AbortSignal;
  /** Sends a notification that a slow reader may miss. It replaces an unsent one with the same key. */
  notify: (method: string, params: unknown, key?: string) => void;
  /** Sends a notification that is never dropped, and resolves once it has gone out or the peer has gone. */
  deliver?: (method: string, params: unknown) => Promise<void>;
  /** Cancels the call with this id, if there is one. */
  cancel?: (id: string | number) => boolean;
}

/** One call in progress. */
export interface Call {
  /** Aborts, with a BridgeError as its reason, when the caller cancels or goes away. */
  signal: AbortSignal;
  /** The caller's own AI_CLI_BRIDGE_ variables and display, since the app may have started long before. */
  env: Env;
  progress: (update: Progress) => void;
  connection: Connection;
  /** Of the acting methods, only one that `plans` is ever run with this set. */
  dryRun: boolean;
  /** Calls another method as this caller, so that their mode, dry run and trace apply to it too. */
  dispatch: <Name extends MethodName>(
    method: Name,
    params: Params<Name>,
    options?: Partial<Pick<Call, "signal" | "progress">> & { untraced?: boolean },
  ) => Promise<Result<Name>>;
  /** Clears risks that the parameters don't show, such as files named in a file. It throws E013 as dispatch would. */
  permit: (risks: Risk[]) => Promise<void>;
}

export type Handler<Name extends MethodName> = (
  params: ParsedParams<Name>,
  call: Call,
) => Result<Name> | Promise<Result<Name>>;

export type Handlers<Names extends MethodName = MethodName> = { [Name in Names]: Handler<Name> };
