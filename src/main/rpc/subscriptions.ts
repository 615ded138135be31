import { setImmediate as nextTurn } from "node:timers/promises";
import { sleep } from "../../node/deadline";
import type { Emitter } from "../../node/emitter";
import { BridgeError, cancelled, toBridgeError } from "../../shared/errors";
import type { AppEvent } from "../../shared/events";
import { limits } from "../../shared/limits";
import type { ParsedParams } from "../../shared/methods";
import type { StreamEvent } from "../../shared/streams";
import { TextDeltas } from "../../shared/text-deltas";
import { connectionState, type Connection } from "../policy/connection";
import { strayUrl, type PolicyContext } from "../policy/context";
import type { Chat } from "../sessions/chat";
import { ActivityStream } from "./activity-stream";
import { redact } from "../vault/redaction";
import type { Call, Handlers } from "./handler";

const blocksEveryMs = 200;

/** One client's event stream. For a slow client, newer events replace unsent ones, and diffs wait until it has read. */
class Subscription {
  private readonly ended = new AbortController();
  readonly signal = this.ended.signal;
  /** For each target, the first block that the client has not been told of. */
  private readonly changedFrom = new Map<string, number>();
  private readonly deltas = new TextDeltas();
  private reportingBlocks = false;

  constructor(
    private readonly id: string,
    private readonly params: ParsedParams<"subscribe">,
    private readonly call: Call,
    private readonly context: PolicyContext,
  ) {}

  end = (): void => this.ended.abort(cancelled());

  hear(event: AppEvent): void {
    const { topics } = this.params;
    if (event.type === "job" && topics.includes("jobs")) return this.send(event, `job ${event.job.id}`);
    const target =
      "target" in event ? event.target : "pane" in event ? event.pane.name : "reply" in event && event.reply.target;
    if (!target || target !== (this.params.target ?? target)) return;
    if (event.type === "pane" || event.type === "pane_closed") {
      if (topics.includes("panes")) this.send(event, `pane ${target} ${"pane" in event ? event.pane.state : ""}`);
    } else if (event.type === "reply_text" || event.type === "reply_ended") {
      if (topics.includes("replies") && this.mayRead(target))
        this.send(event, event.type === "reply_text" ? `text ${target}` : undefined);
    } else if (event.type === "blocks" && topics.includes("blocks")) {
      this.changedFrom.set(target, Math.min(event.from, this.changedFrom.get(target) ?? Infinity));
      if (!this.reportingBlocks) this.reportBlocks().catch(() => {});
    }
  }

  /** Reports what an open pane's page does, if the topics ask for that. */
  watch(chat: Chat): void {
    const { topics, target = chat.name } = this.params;
    if (target !== chat.name || !topics.some((topic) => topic === "console" || topic === "network")) return;
    const { signal } = this;
    const mayRead = (name: string) => this.mayRead(name);
    new ActivityStream(chat, { topics, signal, mayRead, deliver: (event) => this.deliver(event) }).start();
  }

  /** A diff is taken only once the last has gone out, so a slow client gets fewer and misses nothing. */
  async follow(target: string): Promise<void> {
    const [pane, options] = [{ target, private: true }, this.quietly()];
    try {
      const snapshot = await this.call.dispatch("observe", pane, options);
      await this.deliver({ type: "snapshot", ...snapshot });
      for (let since = snapshot.id; ;) {
        await sleep(this.params.interval_ms, this.signal);
        if (this.context.urlOf(target) === undefined) throw new BridgeError("E002", `${target}'s pane was closed.`);
        const diff = await this.call.dispatch("diff", { ...pane, since }, options).catch((error: unknown) => {
          if (toBridgeError(error).code === "E013") throw error;
        });
        if (diff?.id === since) continue;
        if (diff && !diff.truncated) {
          await this.deliver({ type: "diff", ...diff });
          since = diff.id;
          continue;
        }
        // The change was too large, or the baseline has been forgotten.
        const fresh = await this.call.dispatch("observe", pane, options);
        await this.deliver({ type: "snapshot", ...fresh });
        since = fresh.id;
      }
    } catch (error) {
      await this.deliver({ type: "ended", error: toBridgeError(error).toJSON() });
      if (this.params.topics.every((topic) => topic === "snapshots")) this.end();
    }
  }

  private async reportBlocks(): Promise<void> {
    this.reportingBlocks = true;
    for (const [target, from] of this.changedFrom) {
      this.changedFrom.delete(target);
      const listing = this.mayRead(target) && this.call.dispatch("list", { target, whole: false }, this.quietly());
      const blocks = listing && (await listing.catch(() => undefined));
      if (blocks) await this.deliver({ type: "blocks", target, from, blocks: blocks.slice(from) });
      await sleep(blocksEveryMs, this.signal);
    }
    this.reportingBlocks = false;
  }

  private quietly() {
    return { signal: this.signal, progress: () => {}, untraced: true };
  }

  private mayRead(target: string): boolean {
    try {
      return connectionState(this.call.connection).mode !== "safe" || !strayUrl(this.context, target);
    } catch {
      // Without a valid config the target's own site is unknown, so safe mode withholds the text.
      return false;
    }
  }

  private send(event: StreamEvent, key?: string): void {
    const { id: subscription } = this;
    const notice =
      this.params.deltas && event.type === "reply_text"
        ? () => ({ subscription, event: this.deltas.pack(redact(event)) })
        : { subscription, event: redact(event) };
    this.call.connection.notify("event", notice, key && `${subscription} ${key}`);
  }

  private async deliver(event: StreamEvent): Promise<void> {
    if (!this.signal.aborted)
      await this.call.connection.deliver?.("event", { subscription: this.id, event: redact(event) });
  }
}

/** The app's events and open panes, as subscriptions need them. */
export interface AppFeed {
  events: Emitter<AppEvent>;
  openChats(): Chat[];
  /** A target's own pane has opened. */
  opened: Emitter<Chat>;
  /** The name of the open target that is meant. It throws if there is none. */
  requireOpen(target: string | undefined): string;
}

export function subscriptionHandlers(source: AppFeed, context: PolicyContext): Handlers<"subscribe" | "unsubscribe"> {
  const open = new WeakMap<Connection, Map<string, Subscription>>();
  let count = 0;

  function subscriptionsOf(connection: Connection): Map<string, Subscription> {
    const known = open.get(connection);
    if (known) return known;
    const own = new Map<string, Subscription>();
    open.set(connection, own);
    connection.closed.addEventListener("abort", () => own.forEach(({ end }) => end()));
    return own;
  }

  return {
    subscribe: (params, call) => {
      call.connection.closed.throwIfAborted();
      const own = subscriptionsOf(call.connection);
      if (own.size >= limits.subscriptions)
        throw new BridgeError("E014", `A connection can hold ${limits.subscriptions} subscriptions. End one first.`);
      const target = params.target === undefined ? undefined : context.configOf(params.target).name;
      const followed = params.topics.includes("snapshots") && source.requireOpen(target);
      const id = `s${++count}`;
      const subscription = new Subscription(id, { ...params, target }, call, context);
      own.set(id, subscription);
      subscription.signal.addEventListener("abort", () => own.delete(id));
      // After the answer, which tells the client the id.
      void nextTurn().then(async () => {
        if (subscription.signal.aborted) return;
        subscription.signal.addEventListener(
          "abort",
          source.events.on((event) => subscription.hear(event)),
        );
        subscription.signal.addEventListener(
          "abort",
          source.opened.on((chat) => subscription.watch(chat)),
        );
        for (const chat of source.openChats()) {
          subscription.hear({ type: "pane", pane: chat.info });
          subscription.watch(chat);
        }
        if (followed) await subscription.follow(followed);
      });
      return { subscription: id };
    },
    unsubscribe: ({ subscription: id }, { connection }) => {
      const subscription = open.get(connection)?.get(id);
      if (!subscription)
        throw new BridgeError("E014", `This connection has no subscription ${id}. Give an id from \`subscribe\`.`);
      subscription.end();
      return {};
    },
  };
}
