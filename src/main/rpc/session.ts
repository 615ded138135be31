import type { Mode } from "../../shared/modes";
import type { Connection } from "./handler";

/** What the guard rails remember of one connection. */
export interface Session {
  /** Unset until `hello` or the first call fixes it. */
  mode?: Mode;
  client?: string;
  tracing: boolean;
  /** The keys of the concerns that the person allowed for this connection. */
  granted: Set<string>;
  waitingApprovals: number;
  /** What it has typed into password fields, to be kept out of its trace. */
  passwords: Set<string>;
}

const sessions = new WeakMap<Connection, Session>();

export function sessionOf(connection: Connection): Session {
  const session = sessions.get(connection) ?? {
    tracing: false,
    granted: new Set(),
    waitingApprovals: 0,
    passwords: new Set(),
  };
  sessions.set(connection, session);
  return session;
}

/** The client chooses its own name, so ours for the connection always stands beside it. */
export function whoIs(connection: Connection): string {
  const { client } = sessionOf(connection);
  return client ? `${client} (${connection.name})` : connection.name;
}
