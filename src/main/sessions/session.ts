import { abortable } from "../../node/deadline";
import { BridgeError } from "../../shared/errors";
import type { JobStore, SessionConversation, StoredSession } from "../../shared/job-records";
import type { Reply } from "../../shared/methods/chat";
import type { Risk } from "../../shared/methods/method";
import { siteIdOf } from "../conversation/conversation-url";
import { reloadInPlace, type Place } from "../conversation/navigation";
import type { Transcript } from "../conversation/transcript";
import type { Chat } from "./chat";

interface Conversation extends SessionConversation {
  /** The transcript in which the latest prompt was sent. It is all that there is of a chat with no address. */
  visit?: string;
  /** The id of the round whose prompt opened it, until another prompt follows. */
  openedBy?: string;
}

/** A session's prompts go through the person's pane when they come from the window, and otherwise a background pane. */
type PaneKind = "person" | "background";

/** A named series of rounds, with one conversation on each of its targets. */
export class Session {
  readonly name: string;
  private readonly createdAt: string;
  private title?: string;
  private usedAt: string;
  private readonly working = new Set<{ target: string; pane: PaneKind; done: Promise<unknown> }>();
  /** The pane in which each target's latest exchange ended, and when. */
  private readonly latest = new Map<string, { pane: PaneKind; at: number }>();
  private readonly conversations: Map<string, Conversation>;

  constructor(
    stored: StoredSession,
    private readonly store: Pick<JobStore, "saveSession">,
  ) {
    this.name = stored.name;
    this.title = stored.title;
    this.createdAt = stored.created_at;
    this.usedAt = stored.used_at;
    this.conversations = new Map(stored.conversations.map((one) => [one.target, one]));
  }

  get targets(): string[] {
    return [...this.conversations.keys()];
  }

  get stored(): StoredSession {
    const conversations = [...this.conversations.values()].map(({ target, started, url, serial }) => ({
      target,
      started,
      url,
      serial,
    }));
    return { name: this.name, title: this.title, created_at: this.createdAt, used_at: this.usedAt, conversations };
  }

  urlOn(target: string): string | undefined {
    return this.conversations.get(target)?.url;
  }

  hasBegunOn(target: string): boolean {
    return this.conversations.get(target)?.started ?? false;
  }

  /** Tells the session's present conversation on a target from those that it had before. */
  serialOn(target: string): number {
    return this.conversations.get(target)?.serial ?? 0;
  }

  rename(title: string): Promise<void> {
    this.title = title;
    return this.save();
  }

  /** Whether this pane is in the session's conversation. */
  isShownIn({ name, page: { transcript, config } }: Chat): boolean {
    const { url, visit } = this.conversations.get(name) ?? {};
    return url && transcript.siteId ? siteIdOf(url, config) === transcript.siteId : visit === transcript.visit;
  }

  /** Whether the conversation has no address, and so can be reached only in the background pane that holds it. */
  isOnlyInBackground(target: string): boolean {
    return this.hasBegunOn(target) && !this.urlOn(target) && this.latest.get(target)?.pane === "background";
  }

  /** Makes what this pane shows the session's conversation, because the person has chosen to write there. */
  moveTo(chat: Chat): void {
    const { name: target } = chat;
    const { url, siteId, visit, hasPrompts: started } = chat.page.transcript;
    if (this.isShownIn(chat) || (!started && !this.hasBegunOn(target))) return;
    this.latest.delete(target);
    this.change({
      target,
      started,
      url: started && siteId ? url : undefined,
      visit,
      serial: this.serialOn(target) + 1,
    });
  }

  /** Runs work on a conversation once the other kind of pane has finished with it. Each pane orders its own work. */
  inTurn<Value>(target: string, pane: PaneKind, signal: AbortSignal, work: () => Promise<Value>): Promise<Value> {
    const others = [...this.working].filter((other) => other.target === target && other.pane !== pane);
    const run = () => work().finally(() => this.latest.set(target, { pane, at: Date.now() }));
    const free = Promise.allSettled(others.map(({ done }) => done));
    const turn = { target, pane, done: others.length > 0 ? abortable(free, signal).then(run) : run() };
    this.working.add(turn);
    return turn.done.finally(() => this.working.delete(turn));
  }

  /** Reloads a pane that lacks turns which were added in another. A prompt from it would start a branch without them. */
  async catchUp(chat: Chat, signal: AbortSignal): Promise<void> {
    const isBehind = () => {
      const { visit } = this.conversations.get(chat.name) ?? {};
      const { transcript, loadedAt } = chat.page;
      const addedElsewhere = visit !== undefined && visit !== transcript.visit && this.isShownIn(chat);
      return addedElsewhere && Math.max(loadedAt, transcript.enteredAt) < (this.latest.get(chat.name)?.at ?? 0);
    };
    if (isBehind()) await chat.queue.run(signal, async () => isBehind() && reloadInPlace(chat.page, signal));
  }

  /** What a safety mode has to allow. The address may be from an earlier config, and so on another site. */
  navigationTo(target: string): Risk[] {
    const url = this.urlOn(target);
    return url === undefined ? [] : [{ kind: "navigate", url, target }];
  }

  /** Adds any of these targets that the session lacks. */
  use(targets: string[]): Promise<void> {
    for (const target of targets) if (!this.conversations.has(target)) this.set({ target, started: false });
    this.usedAt = new Date().toISOString();
    return this.save();
  }

  /** The next prompt on each of these targets starts a new conversation. */
  reset(targets: string[]): Promise<void> {
    for (const target of targets) this.set({ target, started: false, serial: this.serialOn(target) + 1 });
    return this.save();
  }

  /** Whether the conversation would be lost with this pane, because it has no address to come back to. */
  needsPane(chat: Chat): boolean {
    const conversation = this.conversations.get(chat.name);
    return Boolean(conversation?.started && !conversation.url && conversation.visit === chat.page.transcript.visit);
  }

  /** Where this pane has to be for the session's next prompt. */
  placeIn(chat: Chat): Place {
    const { url, started } = this.conversations.get(chat.name) ?? {};
    if (url) return { url };
    if (!started) return "new";
    if (this.needsPane(chat)) return "here";
    throw new BridgeError(
      "conversation_lost",
      `Session ${this.name}'s conversation on ${chat.name} is lost: the site gave it no address, and its pane has closed. Nothing was sent. Start another with --new; \`ai-cli-bridge sessions show\` has the earlier rounds.`,
    );
  }

  /** A prompt is about to be sent in this pane, which makes what it shows the session's conversation. */
  enter(chat: Chat, jobId: string): Promise<void> {
    const { name: target } = chat;
    const { url, siteId, visit, turns } = chat.page.transcript;
    const serial = this.serialOn(target) + (this.hasBegunOn(target) && !this.isShownIn(chat) ? 1 : 0);
    const openedBy = turns.length === 0 ? jobId : undefined;
    this.set({ target, started: true, url: siteId ? url : undefined, visit, openedBy, serial });
    return this.save();
  }

  /** Takes note of an address that the site has given, or changed, since the prompt was sent. */
  follow(target: string, { visit, siteId, url }: Transcript): void {
    const conversation = this.conversations.get(target);
    if (conversation?.visit === visit && siteId && conversation.url !== url) this.change({ ...conversation, url });
  }

  /** An address that a look-up has found for a conversation whose pane was lost before it had one. */
  adopt(target: string, url: string | undefined): void {
    const conversation = this.conversations.get(target);
    if (url && conversation?.started && !conversation.url && !conversation.visit) this.change({ ...conversation, url });
  }

  /** A first prompt that was not sent, or was refused outright, has begun no conversation. */
  settle({ name: target }: Chat, jobId: string, { sent, error, blocks }: Reply): void {
    if (this.conversations.get(target)?.openedBy !== jobId) return;
    const turnedAway = !sent || (error?.code === "E011" && blocks.length === 0);
    if (turnedAway) this.change({ target, started: false, serial: this.serialOn(target) });
  }

  private set(conversation: Conversation): void {
    this.conversations.set(conversation.target, conversation);
  }

  private change(conversation: Conversation): void {
    this.set(conversation);
    // The whole session is written again before its next prompt, which fails if this fault lasts.
    this.save().catch(() => {});
  }

  private save(): Promise<void> {
    return this.store.saveSession(this.stored);
  }
}
