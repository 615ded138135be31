import { Emitter } from "../../node/emitter";
import { BridgeError } from "../../shared/errors";
import type { JobStore, StoredSession } from "../../shared/job-records";
import { Session } from "./session";

/** The sessions that this process has used. Each is read from the archive once, and then has one object. */
export class Sessions {
  /** A session has been written or deleted. */
  readonly changed = new Emitter<{ deleted?: string }>();
  private readonly known = new Map<string, Session>();
  /** Sessions that have a pane but have not been started. They are neither stored nor found. */
  private readonly reserved = new Map<string, Session>();

  constructor(private readonly store: JobStore) {}

  async find(name: string): Promise<Session | undefined> {
    const stored = this.known.has(name) ? undefined : await this.store.findSession(name);
    if (stored && !this.known.has(name)) this.known.set(name, this.create(stored));
    return this.known.get(name);
  }

  async require(name: string): Promise<Session> {
    const session = await this.find(name);
    if (session) return session;
    throw new BridgeError(
      "E014",
      `There is no session "${name}". Start it with \`ai-cli-bridge ask --session\` and -t, or list them with \`ai-cli-bridge sessions list\`.`,
    );
  }

  /** Finds or starts a session, and adds these targets to it. A new one needs at least one. */
  async use(name: string, targets: string[]): Promise<Session> {
    const found = await this.find(name);
    if (!found && targets.length === 0)
      throw new BridgeError("E014", `Session "${name}" is new, so it has no targets yet. Name them with -t.`);
    const session = this.knownOrReserved(name);
    this.reserved.delete(name);
    this.known.set(name, session);
    await session.use(targets);
    return session;
  }

  /** The session of this name, or the one that its first prompt will start, so that it can own a pane before then. */
  async reserve(name: string): Promise<Session> {
    return (await this.find(name)) ?? this.knownOrReserved(name);
  }

  list() {
    return this.store.listSessions();
  }

  async delete({ name }: Session): Promise<void> {
    await this.store.deleteSession(name);
    this.known.delete(name);
    this.changed.emit({ deleted: name });
  }

  private knownOrReserved(name: string): Session {
    const existing = this.known.get(name) ?? this.reserved.get(name);
    if (existing) return existing;
    const now = new Date().toISOString();
    const session = this.create({ name, created_at: now, used_at: now, conversations: [] });
    this.reserved.set(name, session);
    return session;
  }

  private create(stored: StoredSession): Session {
    const saveSession = async (now: StoredSession) => {
      await this.store.saveSession(now);
      this.changed.emit({});
    };
    return new Session(stored, { saveSession });
  }
}
