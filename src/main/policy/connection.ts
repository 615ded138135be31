import type { Env } from "../../node/paths";
import type { Caller } from "../../shared/caller";
import type { Mode } from "../../shared/modes";
import type { RunJournal } from "../jobs/flows/run-journal";

/** Whoever is on the other end of a socket, or the window. */
export interface Connection {
  name: string;
  /** Aborts when they go away. */
  closed: AbortSignal;
  /**
   * Sends a notification that a slow reader may miss. It replaces an unsent one with the same key. With a key, `params`
   * may be a function, which is called only if and when the notification is written.
   */
  notify: (method: string, params: unknown, key?: string) => void;
  /** Sends a notification that is never dropped, and resolves once it has gone out or the peer has gone. */
  deliver?: (method: string, params: unknown) => Promise<void>;
  /** Cancels the call with this id, if there is one. */
  cancel?: (id: string | number) => boolean;
  /** A schedule's record of its run, with which the flow can go on after a restart. */
  journal?: RunJournal;
}

export interface ConnectedCaller extends Caller {
  connection: Connection;
}

/** What the guard rails remember of one connection. */
export interface ConnectionState {
  /** Unset until `hello` or the first call fixes it. */
  mode?: Mode;
  client?: string;
  tracing: boolean;
  /** Its trace has a picture of the pane after each call that acts. */
  tracesScreenshots?: boolean;
  /** The keys of the concerns that the person allowed for this connection. */
  granted: Set<string>;
  /** The real paths of the folders in which its first `hello` allowed reading. */
  readable: string[];
  waitingApprovals: number;
  /** What it has typed into password fields, to be kept out of its trace. */
  passwords: Set<string>;
}

const states = new WeakMap<Connection, ConnectionState>();

export function connectionState(connection: Connection): ConnectionState {
  const state = states.get(connection) ?? {
    tracing: false,
    granted: new Set(),
    readable: [],
    waitingApprovals: 0,
    passwords: new Set(),
  };
  states.set(connection, state);
  return state;
}

/** Tells callers apart. Each run of the CLI is a new connection, so it names the shell or script that started it. */
export function callerId({ connection, env }: { connection: Connection; env: Env }): string {
  return env.AI_CLI_BRIDGE_CALLER ?? connection.name;
}

/** The name for approvals and the audit log. A client can claim any name, so the connection's own is added. */
export function callerName(connection: Connection): string {
  const { client } = connectionState(connection);
  return client ? `${client} (${connection.name})` : connection.name;
}
