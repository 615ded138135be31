import { systemClock, type Clock } from "../../node/clock";
import { Emitter } from "../../node/emitter";
import { textOf } from "../../shared/content";
import { toBridgeError } from "../../shared/errors";
import type { LivePage } from "../conversation/live-page";
import { blocksOf, type Transcript, type Turn, type TurnEnding } from "../conversation/transcript";
import type { PageRequest } from "../panes/requests";
import type { Effect, Ending, ExchangeEvent, ExchangeState, Rules } from "../reply/state";
import { alreadySent, queued, step } from "../reply/step";
import type { Arrival } from "../send/arrival";
import { timings } from "../reply/timings";
import type { Outgoing } from "../send/outgoing";
import { markMadeTurns } from "./made-turns";
import { pollPage } from "./poll-page";
import { Witnesses } from "./witnesses";

/** The person typing, or a reply in progress, which may be a round's. */
type Obstacle = "person" | "reply" | { jobId: string };

/**
 * Drives one exchange. It gives the state machine its facts and its ticks, and carries out the machine's effects. From
 * Send on it follows the reply to its end, whether or not anyone is still waiting for it.
 */
export class Exchange {
  /** The reply's whole text, each time it changes. */
  readonly textChanged = new Emitter<string>();
  readonly phaseChanged = new Emitter<void>();
  /** Never rejects. */
  readonly ended: Promise<Ending>;
  private readonly resolve: (ending: Ending) => void;
  private readonly finished = new AbortController();
  private readonly createdAt: number;
  private current = queued;
  private witnesses?: Witnesses;
  private outgoing?: Outgoing;
  private replyTurns: readonly Turn[] = [];
  private obstacle?: Obstacle;
  private modelAtSend?: string;
  private cancelTick?: () => void;
  private cancelComparison?: () => void;
  /** Some stream has ended or announced an end, so any change of the page may now complete the reply. */
  private streamEnded = false;
  private comparedAt = 0;

  constructor(
    readonly page: LivePage,
    /** The round that it belongs to, if any. */
    readonly jobId?: string,
    readonly clock: Clock = systemClock,
  ) {
    ({ promise: this.ended, resolve: this.resolve } = Promise.withResolvers<Ending>());
    this.createdAt = clock.now();
  }

  get state(): Readonly<ExchangeState> {
    return this.current;
  }

  /** Aborts when the exchange ends. */
  get signal(): AbortSignal {
    return this.finished.signal;
  }

  /** From Send on, or until then from when it was asked for. */
  get elapsedMs(): number {
    return this.clock.now() - (this.current.watch?.startedAt ?? this.createdAt);
  }

  get transcript(): Transcript {
    return this.witnesses?.transcript ?? this.page.transcript;
  }

  get reply(): readonly Turn[] {
    return this.replyTurns;
  }

  get text(): string {
    return textOf(this.replyTurns.flatMap(blocksOf));
  }

  /** What became of the prompt, if it is ours. */
  get arrival(): Arrival | undefined {
    return this.outgoing?.arrival;
  }

  get openRequests(): PageRequest[] {
    return this.witnesses?.openRequests ?? [];
  }

  /** What the exchange last had to wait for, other than its place in the queue. */
  get waitingFor(): Obstacle | undefined {
    return this.obstacle;
  }

  /** The model that the picker was set to when the prompt was sent. */
  get model(): string | undefined {
    return this.modelAtSend;
  }

  noteModel(model: string | undefined): void {
    this.modelAtSend = model;
  }

  waitFor(obstacle: Obstacle): void {
    this.obstacle = obstacle;
  }

  /** Has the prepared prompt sent, if the state machine allows it, and follows its reply. */
  send(outgoing: Outgoing, rules: Rules, unanswered: readonly PageRequest[]): void {
    this.outgoing = outgoing;
    const witnesses = this.attend(new Witnesses(this.page, rules, this.clock.now(), unanswered));
    this.tell({ type: "prepared", rules, page: witnesses.pageFacts() });
    this.poll();
  }

  /** Follows the reply to a prompt that has been sent already. */
  follow(rules: Rules): void {
    const now = this.clock.now();
    const witnesses = this.attend(new Witnesses(this.page, rules, now));
    this.moveTo(alreadySent(rules, witnesses.pageFacts(), now));
    this.poll();
  }

  tell(event: ExchangeEvent): void {
    const { state, effect } = step(this.current, event, this.clock.now());
    this.moveTo(state);
    if (effect) this.perform(effect).catch((error: unknown) => this.fail(error));
  }

  /** Whether the reply's work was done in a frame, which then holds its result. */
  get workedInFrame(): boolean {
    return this.witnesses?.workedInFrame ?? false;
  }

  async lookInFrames(): Promise<void> {
    const { witnesses, signal } = this;
    if (witnesses && (await witnesses.lookInFrames(signal))) this.tell({ type: "page", page: witnesses.pageFacts() });
  }

  fail(error: unknown): void {
    this.tell({ type: "error", error: toBridgeError(error) });
  }

  /** Resolves once the state passes the test, or the exchange has ended. */
  async until(test: (state: ExchangeState) => boolean): Promise<void> {
    const { promise, resolve } = Promise.withResolvers<void>();
    const check = () => (this.current.ending || test(this.current)) && resolve();
    const stop = this.phaseChanged.on(check);
    check();
    await promise.finally(stop);
  }

  private attend(witnesses: Witnesses): Witnesses {
    const { page, signal } = this;
    signal.throwIfAborted();
    const { alive } = page;
    const onChange = () => {
      if (alive.aborted) return this.fail(alive.reason);
      this.tell({ type: "page", page: witnesses.pageFacts() });
      if (this.streamEnded) this.compareSoon();
    };
    const onStreamEnd = () => {
      this.streamEnded = true;
      this.compareSoon();
    };
    const releases = [witnesses.attend(onStreamEnd), page.changed.on(onChange), () => this.cancelComparison?.()];
    for (const release of releases) signal.addEventListener("abort", release);
    return (this.witnesses = witnesses);
  }

  private poll(): void {
    pollPage(this, this.outgoing).catch((error: unknown) => this.fail(error));
  }

  /** Nothing is decided while the page shows progress, so the comparison waits for that to end. */
  private compareSoon(): void {
    const seen = this.current.watch?.seen;
    if (!seen || seen.page.spinner || this.cancelComparison || this.current.ending) return;
    const pause = seen.reply.reduce((sum, { text }) => sum + text.length, 0) * timings.compareEachCharacter;
    this.cancelComparison = this.clock.after(Math.max(0, this.comparedAt + pause - this.clock.now()), () => {
      this.cancelComparison = undefined;
      this.tellStream();
    });
  }

  /** Comparing the stream with the page takes all of the reply's text, so it is done only when a decision may be due. */
  private tellStream(): void {
    const { witnesses, current } = this;
    if (!witnesses || !current.watch) return this.tell({ type: "tick" });
    const { rules, seen } = current.watch;
    const stream = witnesses.streamFacts(rules.prompt ?? seen.echo?.text ?? "", this.replyTurns);
    this.comparedAt = this.clock.now();
    this.tell({ type: "stream", stream });
  }

  private async perform(effect: Effect): Promise<void> {
    const { page, signal, outgoing } = this;
    switch (effect) {
      case "press_send":
        await outgoing?.press();
        return this.tell({ type: "pressed" });
      case "withdraw":
        this.tellStream();
        await outgoing?.withdraw(signal);
        return this.tell({ type: "withdrawn" });
      case "confirm": {
        await page.refresh(signal);
        await this.lookInFrames();
        const named = page.config.selectors.stop_button?.length;
        const press = named ? undefined : await page.pane.call("lastPress", undefined, signal).catch(() => undefined);
        this.tellStream();
        return this.tell({ type: "confirmed", press });
      }
    }
  }

  private moveTo(state: ExchangeState): void {
    const before = this.current;
    if (state === before) return;
    this.current = state;
    this.arrival?.note(this.transcript, state.watch?.seen.echo?.key);
    this.cancelTick?.();
    if (state.wakeAt !== undefined)
      this.cancelTick = this.clock.after(Math.max(1, state.wakeAt - this.clock.now()), () => this.tellStream());
    if (state.watch?.seen.version !== before.watch?.seen.version) this.takeReply();
    if (this.isLive && this.witnesses) markMadeTurns(this.witnesses, state);
    if (state.ending) this.finish(state.ending);
    if (state.phase !== before.phase) this.phaseChanged.emit();
  }

  /** Whether this exchange sees the reply being written, as opposed to examining one that it found. */
  private get isLive(): boolean {
    const origin = this.current.watch?.rules.origin;
    return origin === "ours" || origin === "person";
  }

  private takeReply(): void {
    const earlier = this.replyTurns;
    this.replyTurns = this.witnesses?.turnsOf(this.current.watch?.seen.reply ?? []) ?? [];
    if (this.isLive) this.transcript.setOpenTurn(this.replyTurns.at(-1), [...earlier, ...this.replyTurns]);
    if (earlier.length + this.replyTurns.length > 0) this.textChanged.emit(this.text);
  }

  private learnFromStream(endedByStream: boolean): void {
    const { text, drawn } = this.current.watch?.stream ?? {};
    const last = this.replyTurns.at(-1);
    this.witnesses?.rememberEnding();
    if (last && text !== undefined && (drawn !== "part" || endedByStream)) this.transcript.restoreText(last, text);
  }

  private finish(ending: Ending): void {
    this.finished.abort();
    if (ending.kind === "complete") this.learnFromStream(ending.by === "stream");
    const verdict: TurnEnding =
      ending.kind === "complete" ? "whole" : ending.kind === "unconfirmed" ? "unconfirmed" : "cut";
    // Having been interrupted while examining a reply says nothing about that reply.
    if (this.isLive || verdict !== "cut") this.transcript.endReply(this.replyTurns, verdict);
    this.resolve(ending);
  }
}
