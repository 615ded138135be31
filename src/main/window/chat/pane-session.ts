import { randomBytes } from "node:crypto";
import PQueue from "p-queue";
import { toBridgeError } from "../../../shared/errors";
import type { TargetFailures } from "../../../shared/window-chat";
import { siteIdOf } from "../../conversation/conversation-url";
import { arrive } from "../../conversation/navigation";
import type { Chat } from "../../sessions/chat";
import type { Session } from "../../sessions/session";
import { asCall, type ChatContext } from "./context";

export const isWindowSession = (name: string) => /^chat-[\da-f]{8}$/.test(name);

/** Knows which session the person's panes are in, and takes them from one to another. */
export class PaneSession {
  /** Choices take turns, or two quick prompts would each begin a session. */
  private readonly choosing = new PQueue({ concurrency: 1 });
  /** The panes that are on their way to another conversation. */
  private readonly moving = new Set<{ target: string }>();
  private known?: Session;

  constructor(private readonly context: ChatContext) {
    const { sessions, targets } = context.services;
    sessions.changed.on(({ deleted }) => deleted !== undefined && deleted === this.name && this.set(undefined));
    // A site may give a conversation its address well after the reply has ended.
    targets.created.on(({ name, page }) => page.changed.on(() => this.known?.follow(name, page.transcript)));
  }

  /** A new chat has none until its first prompt. */
  get name(): string | undefined {
    return this.context.state.current.session;
  }

  /** The person's pane, if it shows a chat and is staying there. */
  settledPane(target: string): Chat | undefined {
    const chat = this.context.services.targets.find(target)?.chat;
    const showsChat = chat && ["ready", "replying", "limit"].includes(chat.info.state);
    return showsChat && !this.isMoving(target) ? chat : undefined;
  }

  isMoving(target: string): boolean {
    return [...this.moving].some((move) => move.target === target);
  }

  /**
   * The session for a prompt to these targets, which is written in the conversations that `shown` are in. If the person
   * has taken all of those panes elsewhere, it is the session that they are in now, or a new one.
   */
  choose(targets: string[], shown: Chat[]): Promise<Session> {
    return this.choosing.add(async () => {
      const current = await this.current();
      const existing =
        current && !this.hasLeft(current, targets, shown) ? current.name : await this.sessionShownIn(shown);
      const name = existing ?? `chat-${randomBytes(4).toString("hex")}`;
      const session = await this.context.services.sessions.use(name, targets);
      for (const chat of shown) session.moveTo(chat);
      this.set(session, !current && !existing);
      return session;
    });
  }

  /** Makes this the panes' session, and takes them to its conversations. */
  async continue(name: string): Promise<TargetFailures> {
    const { moves } = await this.choosing.add(async () => {
      const session = await this.context.services.sessions.require(name);
      this.set(session);
      return { moves: this.move(session.targets.filter((target) => !session.isOnlyInBackground(target))) };
    });
    return moves;
  }

  async startAfresh(targets: string[]): Promise<TargetFailures> {
    const { moves } = await this.choosing.add(async () => {
      this.set(undefined);
      return { moves: this.move(targets) };
    });
    return moves;
  }

  private async current(): Promise<Session | undefined> {
    const { name } = this;
    return (this.known ??= name === undefined ? undefined : await this.context.services.sessions.find(name));
  }

  /** Whether the person has taken these panes out of the session's conversations, or closed all of its panes. */
  private hasLeft(session: Session, targets: string[], shown: Chat[]): boolean {
    if (shown.length === 0 || shown.some((chat) => session.isShownIn(chat))) return false;
    const inUse = (target: string) =>
      targets.includes(target) || this.context.state.current.layout.open.includes(target);
    return shown.some(({ name }) => session.hasBegunOn(name)) || !session.targets.some(inUse);
  }

  private async sessionShownIn(chats: Chat[]): Promise<string | undefined> {
    const addressed = chats.filter(({ page }) => page.transcript.siteId);
    if (addressed.length === 0) return undefined;
    const isShown = ({ target, url }: { target: string; url?: string }) =>
      addressed.some(
        ({ name, page }) => name === target && url && siteIdOf(url, page.config) === page.transcript.siteId,
      );
    return (await this.context.services.sessions.list()).find(({ conversations }) => conversations.some(isShown))?.name;
  }

  private set(session: Session | undefined, began = false): void {
    const { state, send } = this.context;
    this.known = session;
    if (session && session.name === this.name) return;
    state.update({ session: session?.name, ...(!began && { commandRounds: [] }) });
    send({ type: "session", name: session?.name, began });
  }

  private async move(targets: string[]): Promise<TargetFailures> {
    const failures: TargetFailures = [];
    const moveOne = async (target: string) => {
      const move = { target };
      this.moving.add(move);
      await this.movePane(target)
        .catch((error: unknown) => failures.push({ target, error: toBridgeError(error).toJSON() }))
        .finally(() => this.moving.delete(move));
    };
    await Promise.all(targets.map(moveOne));
    return failures;
  }

  /** A reply in progress ends first. The place is worked out only then, since a prompt may have begun a session. */
  private movePane(target: string): Promise<void> {
    const { targets } = this.context.services;
    const url = this.known?.urlOn(target);
    return asCall(this.context, url ? "load" : "new", { target }, async (_, call) => {
      const chat = await targets.loaded(targets.config(target, call), call, url);
      await chat.queue.run(call.signal, async () => {
        await chat.exchanges.inProgress?.ended;
        if (!this.known?.isShownIn(chat)) await arrive(chat.page, this.known?.placeIn(chat) ?? "new", call.signal);
      });
    });
  }
}
