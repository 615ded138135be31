import { BridgeError } from "../../shared/errors";
import type { JobStore, SessionConversation, StoredSession } from "../../shared/job-records";
import type { Reply } from "../../shared/methods/chat";
import type { Risk } from "../../shared/methods/method";
import type { Place } from "../conversation/navigation";
import type { Transcript } from "../conversation/transcript";
import type { Chat } from "./chat";

interface Conversation extends SessionConversation {
  /** The transcript in which the latest prompt was sent. It is all that there is of a chat with no address. */
  visit?: string;
  /** The id of the round whose prompt opened it, until another prompt follows. */
  openedBy?: string;
}

/** A named series of rounds, with one conversation on each of its targets. */
export class Session {
  readonly name: string;
  private readonly createdAt: string;
  private usedAt: string;
  private readonly conversations: Map<string, Conversation>;

  constructor(
    stored: StoredSession,
    private readonly store: JobStore,
  ) {
    this.name = stored.name;
    this.createdAt = stored.created_at;
    this.usedAt = stored.used_at;
    this.conversations = new Map(stored.conversations.map((one) => [one.target, one]));
  }

  get targets(): string[] {
    return [...this.conversations.keys()];
  }

  get stored(): StoredSession {
    const conversations = [...this.conversations.values()].map(({ target, started, url }) => ({
      target,
      started,
      url,
    }));
    return { name: this.name, created_at: this.createdAt, used_at: this.usedAt, conversations };
  }

  urlOn(target: string): string | undefined {
    return this.conversations.get(target)?.url;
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
    for (const target of targets) this.set({ target, started: false });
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
  enter({ name: target, page: { transcript } }: Chat, jobId: string): Promise<void> {
    const { url, siteId, visit, turns } = transcript;
    const openedBy = turns.length === 0 ? jobId : undefined;
    this.set({ target, started: true, url: siteId ? url : undefined, visit, openedBy });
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
    if (turnedAway) this.change({ target, started: false });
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
