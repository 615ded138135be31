import type { PageActivity, StreamEvent } from "../../shared/streams";
import { harmlessTexts, watchRequests } from "../observe/activity";
import type { Chat } from "../sessions/chat";

const mostWaiting = 1000;

interface Subscriber {
  topics: string[];
  signal: AbortSignal;
  mayRead(target: string): boolean;
  /** Resolves once the client has room for more. */
  deliver(event: StreamEvent): Promise<void>;
}

/** Sends one pane's console messages and requests to one subscriber. One that falls behind is told how many it missed. */
export class ActivityStream {
  private waiting: PageActivity[] = [];
  private dropped = 0;
  private sending = false;

  constructor(
    private readonly chat: Chat,
    private readonly subscriber: Subscriber,
  ) {}

  /** Goes on until the subscription ends or the pane closes. */
  start(): void {
    const { page, name: target } = this.chat;
    const { topics, signal } = this.subscriber;
    const pane = page.pane.outer;
    const stop = () => {
      for (const remove of listeners) if (remove) remove();
      signal.removeEventListener("abort", stop);
    };
    const listeners = [
      topics.includes("console") && pane.logged.on((message) => this.add({ type: "console", target, ...message })),
      topics.includes("network") && watchRequests(pane.page.session, (request) => this.add({ ...request, target })),
      page.changed.on(() => page.closed && stop()),
    ];
    signal.addEventListener("abort", stop);
  }

  private add(event: PageActivity): void {
    if (!this.subscriber.mayRead(event.target)) return;
    if (this.waiting.length < mostWaiting) this.waiting.push(event);
    else this.dropped++;
    if (!this.sending) this.send().catch(() => {});
  }

  private async send(): Promise<void> {
    const { chat, subscriber } = this;
    this.sending = true;
    while (this.waiting.length > 0) {
      const [events, count] = [this.waiting, this.dropped];
      [this.waiting, this.dropped] = [[], 0];
      const messages = events.filter((event) => event.type === "console");
      const texts = messages.map(({ text }) => text);
      const masked = texts.length > 0 ? await harmlessTexts(chat.page.pane.outer, texts, subscriber.signal) : [];
      messages.forEach((message, at) => (message.text = masked[at] ?? ""));
      for (const event of events) await subscriber.deliver(event);
      if (count > 0) await subscriber.deliver({ type: "dropped", target: chat.name, count });
    }
    this.sending = false;
  }
}
