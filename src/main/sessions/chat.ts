import { Emitter } from "../../node/emitter";
import type { AppEvent } from "../../shared/events";
import type { PaneInfo } from "../../shared/methods/panes";
import type { Capturer } from "../capture/capturer";
import { LivePage, type LivePageParts } from "../conversation/live-page";
import type { Transcript, Turn } from "../conversation/transcript";
import type { Exchange } from "../exchange/exchange";
import type { ExchangePane } from "../exchange/exchange-pane";
import { PaneExchanges } from "../exchange/pane-exchanges";
import { replyOf } from "../exchange/result";
import { readPassively } from "../reader/passive-reader";
import { Attachments } from "../send/attachments";
import { PaneQueue } from "./pane-queue";
import { PaneStatus } from "./pane-status";

/** A pane seen as a chat. It wires the pane's page, queue and exchanges together, and publishes what they do. */
export class Chat implements ExchangePane {
  readonly events = new Emitter<AppEvent>();
  readonly page: LivePage;
  readonly queue: PaneQueue;
  readonly exchanges: PaneExchanges;
  readonly attachments: Attachments;
  private readonly status: PaneStatus;
  private shown?: Transcript;
  private redrawn: Turn[] = [];

  constructor(
    parts: LivePageParts,
    readonly capturer: Capturer,
  ) {
    const page = (this.page = new LivePage(parts));
    this.queue = new PaneQueue(page.pane);
    this.exchanges = new PaneExchanges(page);
    this.attachments = new Attachments(page);
    this.status = new PaneStatus(page, this.exchanges, this.events);
    readPassively(page);
    page.tracker.edited.on((edit) => {
      capturer.note(page, edit);
      if (edit.redrawn) this.redrawn = this.redrawn.concat(edit.turns);
    });
    page.changed.on(() => this.publishPage());
    this.exchanges.started.on((exchange) => this.publishExchange(exchange));
  }

  get name(): string {
    return this.page.config.name;
  }

  get replying(): boolean {
    return this.exchanges.inProgress !== undefined;
  }

  get busy(): boolean {
    return this.queue.busy || this.replying;
  }

  get info(): PaneInfo {
    return this.status.info;
  }

  /**
   * Gives work the pane to itself for several steps that each take a turn in a queue. The work gets this chat with a
   * queue of its own, while everyone else waits in the real one.
   */
  lend<Value>(signal: AbortSignal, work: (chat: Chat) => Promise<Value>): Promise<Value> {
    const lent = Object.create(this, { queue: { value: new PaneQueue(this.page.pane) } }) as Chat;
    return this.queue.run(signal, () => work(lent));
  }

  async close(): Promise<void> {
    this.page.dispose();
    await this.exchanges.latest?.ended;
    await Promise.all([this.capturer.flush(), this.page.pane.close()]);
  }

  private publishPage(): void {
    const { transcript } = this.page;
    const from = this.shown === transcript ? firstBlockOf(transcript, this.redrawn) : 0;
    if (from !== undefined) this.events.emit({ type: "blocks", target: this.name, from });
    this.shown = transcript;
    this.redrawn = [];
    this.status.update();
  }

  private publishExchange(exchange: Exchange): void {
    exchange.textChanged.on((text) => this.events.emit({ type: "reply_text", target: this.name, text }));
    void exchange.ended.then(({ kind }) => {
      const reply = replyOf(exchange);
      const { words, limit } = reply.error?.details ?? {};
      if (limit) this.page.limit.meet(String(words), Date.now());
      if (kind === "complete" && exchange.state.watch?.rules.origin === "ours")
        this.page.limit.lift(Date.now() - reply.elapsed_ms);
      if (kind !== "no_reply" && reply.sent) this.events.emit({ type: "reply_ended", reply });
      this.status.update();
    });
    this.status.update();
  }
}

/** The index of the first block of the earliest of these turns. */
function firstBlockOf({ turns }: Transcript, changed: Turn[]): number | undefined {
  if (changed.length === 0) return undefined;
  const set = new Set(changed);
  const first = turns.findIndex((turn) => set.has(turn));
  return turns.slice(0, Math.max(0, first)).reduce((count, { content }) => count + content.blocks.length, 0);
}
