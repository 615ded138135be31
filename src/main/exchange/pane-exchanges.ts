import { Emitter } from "../../node/emitter";
import type { Caller } from "../../shared/caller";
import { messageOf } from "../../shared/errors";
import type { Reply } from "../../shared/methods/chat";
import type { LivePage } from "../conversation/live-page";
import type { Transcript, Turn } from "../conversation/transcript";
import type { PageRequest } from "../panes/requests";
import type { Rules } from "../reply/state";
import { Choices } from "../send/choices";
import type { Outgoing } from "../send/outgoing";
import { Exchange } from "./exchange";
import { recordModel } from "./model";

/** Runs after each exchange of ours, whatever came of it, before its caller gets the reply. */
export type AfterExchange = (exchange: Exchange, reply: Reply, caller: Caller) => Promise<void>;

/** One pane's exchanges. It knows which is in progress, and starts following a reply that the person asked for. */
export class PaneExchanges {
  /** An exchange has been sent, or the page has been seen starting a reply. */
  readonly started = new Emitter<Exchange>();
  readonly choices: Choices;
  private newest?: Exchange;
  private composerRestored: Promise<unknown> = Promise.resolve();
  private readonly hooks: AfterExchange[] = [];
  /** Whether this site shows a done marker, once a reply in this pane has had one. */
  private markerSeen = false;
  private unanswered?: { transcript: Transcript; requests: PageRequest[] };
  private redrawn = 0;
  private last: { transcript?: Transcript; turn?: Turn; revision?: number; spinner: boolean } = { spinner: false };

  constructor(private readonly page: LivePage) {
    this.choices = new Choices(page);
    page.tracker.edited.on(({ turns, redrawn }) => (this.redrawn += redrawn ? turns.length : 0));
    page.changed.on(() => this.noticeReply());
  }

  /** The exchange in progress, or else the latest. */
  get latest(): Exchange | undefined {
    return this.newest;
  }

  get inProgress(): Exchange | undefined {
    return this.newest?.state.ending ? undefined : this.newest;
  }

  /** Resolves once the latest exchange of ours has ended and the person has their draft back. */
  get settled(): Promise<unknown> {
    return this.composerRestored;
  }

  afterEach(hook: AfterExchange): void {
    this.hooks.push(hook);
  }

  async runHooks(exchange: Exchange, reply: Reply, caller: Caller): Promise<void> {
    for (const hook of this.hooks)
      await hook(exchange, reply, caller).catch((error: unknown) => this.page.log.warn(messageOf(error)));
  }

  /** Sends a prepared prompt, and resolves once the site has taken it, or the exchange has ended without that. */
  async send(exchange: Exchange, outgoing: Outgoing, timeout: number | undefined): Promise<void> {
    const unanswered = this.unanswered?.transcript === this.page.transcript ? this.unanswered : undefined;
    const rules = { ...this.rules("ours", timeout), prompt: outgoing.prompt, afterUnanswered: Boolean(unanswered) };
    this.begin(exchange, () => exchange.send(outgoing, rules, unanswered?.requests ?? []));
    await exchange.until(({ phase }) => phase !== "sending");
    const { delivery, ending } = exchange.state;
    if (delivery !== "yes" && ending) return outgoing.takeBack();
    const replyEnded = exchange.ended.then(({ kind }) => ({
      complete: kind === "complete",
      refused: kind === "refused",
    }));
    this.composerRestored = (await outgoing.handOver(replyEnded)).restored;
  }

  /** Examines the reply that the page already shows. That is not work in the pane, so it doesn't make the pane busy. */
  examine(origin: "found" | "resumed", jobId?: string): Exchange {
    const exchange = new Exchange(this.page, jobId);
    exchange.follow(this.rules(origin));
    return exchange;
  }

  private rules(origin: Rules["origin"], timeout = 0): Rules {
    const { config, signals } = this.page;
    // Where the turns' own selector has gone stale, the marker's probably has too.
    const configured = Boolean(config.selectors.done_marker?.length) && !signals.guesses?.scores.message_blocks;
    return {
      origin,
      completion: config.completion,
      stabilityMs: config.timeouts.response_stability_ms,
      patienceMs: Math.max(timeout, config.timeouts.response_wait) * 1000,
      hasMarker: configured || this.markerSeen,
      afterUnanswered: false,
    };
  }

  private begin(exchange: Exchange, start: () => void): void {
    this.inProgress?.tell({ type: "abandoned" });
    start();
    this.newest = exchange;
    void exchange.ended.then(() => {
      const { watch, delivery, ending } = exchange.state;
      this.markerSeen ||= watch?.seen.doneAt !== undefined;
      const ignored = delivery !== "no" && exchange.reply.length === 0 && watch?.rules.origin === "ours";
      const mayStillCome = ignored && (ending?.kind === "no_reply" || ending?.kind === "stopped");
      this.unanswered = mayStillCome ? { transcript: exchange.transcript, requests: exchange.openRequests } : undefined;
    });
    this.started.emit(exchange);
  }

  /** Follows a reply that nobody is following: after a new prompt, a growing last turn, or a spinner coming on. */
  private noticeReply(): void {
    const { transcript, signals, alive } = this.page;
    const { last, redrawn } = this;
    const turn = transcript.turns.at(-1);
    const sameConversation = last.transcript === transcript;
    const spinner = signals.spinner && turn !== undefined;
    this.last = { transcript, turn, revision: turn?.revision, spinner };
    this.redrawn = 0;
    if (!turn || alive.aborted || this.inProgress) return;

    const prompted = turn.role === "user" && turn !== last.turn && turn.mounted;
    // Many turns at once are a conversation being loaded.
    const changed = turn === last.turn ? turn.revision !== last.revision : redrawn <= 2 && last.turn !== undefined;
    const grew = sameConversation && turn.role === "assistant" && changed;
    if (!prompted && !grew && !(spinner && (!last.spinner || !sameConversation))) return;
    const exchange = new Exchange(this.page);
    this.begin(exchange, () => exchange.follow(this.rules("person")));
    void exchange.ended.then(() => recordModel(exchange, alive));
  }
}
