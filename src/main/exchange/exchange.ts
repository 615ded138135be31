import { Emitter } from "../../node/emitter";
import { textOf } from "../../shared/content";
import { isPlaceholder } from "../../shared/placeholder";
import { mentions } from "../../shared/echo";
import { toBridgeError, type BridgeError } from "../../shared/errors";
import { missingReply } from "./missing-reply";
import { ignorePageChanged } from "../panes/page-changed";
import type { LivePage } from "../conversation/live-page";
import { ReplyEnd, type Ending, type Sight } from "../reply/ending";
import { feedOf, type Feed } from "../reply/stream-witness";
import { blocksOf, type Entry, type Transcript } from "../conversation/transcript";
import { isUnfinished } from "../reply/unfinished";

/** `silent`: the person's prompt got no reply, or ours was never taken. */
export type Outcome = Ending | { kind: "silent" } | { kind: "failed"; error: BridgeError };

export interface WatchOptions {
  /** Our prompt, about to be sent. Without one, the watch follows a reply that the person asked for. */
  prompt?: string;
  expectsMarker: boolean;
}

const unmountedForMs = 6000;
const lookEveryMs = 500;

/** Follows one reply from Send to its end, whether or not anyone is still waiting for it. */
export class ReplyWatch {
  readonly transcript: Transcript;
  readonly startedAt = Date.now();
  /** The reply's whole text, each time it changes. */
  readonly text = new Emitter<string>();
  /** Never rejects. */
  readonly outcome: Promise<Outcome>;
  /** The turn that our prompt became. */
  echo?: Entry;
  reply: Entry[] = [];
  refusal?: string;
  sawSpinner = false;
  sawMarker = false;
  /** Someone has given up waiting for it. */
  overdue = false;
  ended = false;
  private readonly end: ReplyEnd;
  private readonly before: Set<Entry>;
  private readonly stopsBefore: number;
  private readonly errorsBefore: string[];
  private readonly requestsSince: number;
  private readonly abandoned = new AbortController();
  private located?: Entry[];
  private document = { loadedAt: 0, length: 0, streaming: false };
  private lengthAtReload?: number;
  private firstTextAt = Infinity;
  private spinning = false;
  private spinnerGoneAt = 0;
  private version?: string;
  private mountedAt = Date.now();

  constructor(
    private readonly page: LivePage,
    private readonly options: WatchOptions,
  ) {
    const { completion, timeouts } = page.config;
    this.transcript = page.transcript;
    const { entries } = this.transcript;
    const ours = options.prompt !== undefined;
    this.before = new Set(
      ours
        ? entries
        : entries.slice(
            0,
            Math.max(
              0,
              entries.findLastIndex(({ role }) => role === "user"),
            ),
          ),
    );
    this.stopsBefore = page.stops;
    this.errorsBefore = [...page.signals.errors];
    // The person pressed Send a moment before its effect showed.
    this.requestsSince = this.startedAt - (ours ? 0 : 1500);
    this.end = new ReplyEnd(
      { completion, stabilityMs: timeouts.response_stability_ms, expectsMarker: options.expectsMarker },
      this.startedAt,
    );
    this.outcome = this.run();
  }

  get replyText(): string {
    return textOf(this.reply.flatMap(blocksOf));
  }

  feed(): Feed {
    const prompt = this.options.prompt ?? textOf(this.echo?.content.blocks ?? []);
    return feedOf(
      this.page.pane.requests.since(this.requestsSince),
      prompt,
      textOf(this.reply.at(-1)?.content.blocks ?? []),
    );
  }

  /** Stops following: the prompt was not taken, or the pane is going elsewhere. */
  abandon(): void {
    this.abandoned.abort();
  }

  private async run(): Promise<Outcome> {
    const { page } = this;
    const awaiting = (page.tracker.awaiting = { prompt: this.options.prompt, before: this.before });
    const stops = [
      page.pane.keepAwake(),
      page.pane.requests.listen(this.requestsSince),
      page.changed.on(() => this.observe()),
    ];
    this.observe();
    let outcome: Outcome;
    try {
      outcome = await this.decide(AbortSignal.any([page.alive.signal, this.abandoned.signal]));
    } catch (error) {
      outcome = this.abandoned.signal.aborted
        ? { kind: this.reply.length > 0 || this.echo ? "left" : "silent" }
        : { kind: "failed", error: toBridgeError(error) };
    }
    for (const stop of stops) stop();
    if (page.tracker.awaiting === awaiting) page.tracker.awaiting = undefined;
    for (const entry of this.reply) entry.open = false;
    const last = this.reply.at(-1);
    // A note that the site adds to a stopped reply doesn't finish it; writing it again does.
    if (last) last.cut = outcome.kind !== "complete" || (last.cut && !this.sawSpinner);
    if (outcome.kind === "refused") this.refusal = outcome.words;
    this.ended = true;
    return outcome;
  }

  private async decide(signal: AbortSignal): Promise<Outcome> {
    const { page } = this;
    for (let lookedAt = Date.now(); ;) {
      const verdict = this.end.verdict(Date.now(), () => this.feed());
      if (verdict.kind === "left") return verdict;
      if (verdict.kind !== "wait") {
        // The page may hold changes that it hasn't reported yet.
        await page.refresh(signal);
        const confirmed = this.end.verdict(Date.now(), () => this.feed());
        if (confirmed.kind === "complete" && (await this.endedAtPress(signal))) return { kind: "stopped" };
        if (confirmed.kind !== "wait") return confirmed;
        continue;
      }
      if (this.isUnanswered()) return { kind: "silent" };
      const { prompt } = this.options;
      if (prompt !== undefined && this.reply.length === 0 && !page.signals.spinner && !this.feed().open) {
        const error = await missingReply(page, prompt, signal);
        if (error) return { kind: "failed", error };
      }
      if (await page.nextChange(Math.min(verdict.until, lookedAt + lookEveryMs) - Date.now(), signal))
        lookedAt = Date.now();
      else if (Date.now() >= lookedAt + lookEveryMs) await page.refresh(signal);
      if (Date.now() - this.mountedAt > 1000 && !this.isMounted())
        await page.pane.call("scrollThread", 0, signal).catch(ignorePageChanged);
      if (Date.now() >= lookedAt + lookEveryMs) lookedAt = Date.now();
    }
  }

  /** A Stop button that no selector names is known by its effect: the stream or the spinner ends as it is pressed. */
  private async endedAtPress(signal: AbortSignal): Promise<boolean> {
    if (this.page.config.selectors.stop_button?.length) return false;
    const press = await this.page.pane.call("lastPress", undefined, signal).catch(() => undefined);
    if (!press || press.at <= this.firstTextAt) return false;
    if (press.endedSpinner) return true;
    return [this.feed().endedAt ?? 0, this.spinnerGoneAt].some((time) => time >= press.at && time - press.at < 300);
  }

  /** A conversation that simply ends with the person's turn is not waiting for anything. */
  private isUnanswered(): boolean {
    if (this.options.prompt !== undefined || this.reply.length > 0 || this.page.signals.spinner) return false;
    return Date.now() - this.startedAt > this.page.config.timeouts.response_stability_ms && !this.feed().open;
  }

  /** A placeholder, or a turn of unknown role that came in one piece and may be our prompt with a label on it. */
  private isTentative({ revision }: Entry, text: string): boolean {
    const { prompt } = this.options;
    return isPlaceholder(text) || (!this.echo && revision === 1 && prompt !== undefined && mentions(text, prompt));
  }

  /** Whether the page was loaded anew in the middle of the reply, which has not gone on since. */
  private wasReloaded(): boolean {
    const { loadedAt, signals, pane } = this.page;
    const length = this.reply.reduce((sum, { signature }) => sum + signature.length, 0);
    if (loadedAt !== this.document.loadedAt && this.document.streaming) this.lengthAtReload = this.document.length;
    if (signals.spinner || length > (this.lengthAtReload ?? 0)) this.lengthAtReload = undefined;
    const streaming =
      signals.spinner ||
      pane.requests
        .since(this.requestsSince)
        .some(({ kind, endedAt, received }) => kind === "http" && !endedAt && received !== "");
    this.document = { loadedAt, length, streaming: streaming && length > 0 };
    return this.lengthAtReload !== undefined;
  }

  private isMounted(): boolean {
    return (this.reply.at(-1) ?? this.echo)?.mounted ?? true;
  }

  private observe(): void {
    const { page } = this;
    const { signals } = page;
    const now = Date.now();
    const here = page.transcript === this.transcript;
    if (this.located !== this.transcript.entries) this.locate();
    const last = this.reply.at(-1);
    const mounted = this.isMounted();
    // A reply may be blank for a while, between a placeholder and its text.
    if (mounted || this.echo?.mounted || signals.spinner || !signals.parsed) this.mountedAt = now;
    for (const [index, words] of [...this.errorsBefore.entries()].reverse())
      if (!signals.errors.includes(words)) this.errorsBefore.splice(index, 1);
    const count = (list: string[], words: string) => list.filter((other) => other === words).length;
    const banner = signals.errors.find((words) => count(signals.errors, words) > count(this.errorsBefore, words));
    const text = textOf(last?.content.blocks ?? []);
    const sight: Sight = {
      reply: last && this.reply.map(({ key, revision }) => `${key}.${revision}`).join(),
      mounted,
      tentative: last !== undefined && this.isTentative(last, text),
      unfinished: last !== undefined && isUnfinished(text),
      spinner: signals.spinner,
      done: last !== undefined && last.mounted && signals.done === last.ref,
      refusal: page.humanCheck ? "a human check" : banner,
      oldBanner: this.options.prompt === undefined ? undefined : signals.errors.at(-1),
      reloaded: this.wasReloaded(),
      stopped: page.stops > this.stopsBefore,
      left: !here || page.signedOut || page.unreachable !== undefined || now - this.mountedAt > unmountedForMs,
    };
    this.refusal ??= sight.refusal;
    if (last) this.firstTextAt = Math.min(this.firstTextAt, now);
    if (this.spinning && !sight.spinner) this.spinnerGoneAt = now;
    this.spinning = sight.spinner;
    this.sawSpinner ||= sight.spinner;
    this.sawMarker ||= sight.done;
    this.end.observe(sight, now);
    if (sight.reply === this.version) return;
    this.version = sight.reply;
    this.text.emit(this.replyText);
  }

  /** Finds this prompt among the turns that came after Send, and the replies that follow it. */
  private locate(): void {
    const { entries } = this.transcript;
    const { prompt } = this.options;
    this.located = entries;
    const fresh = entries.slice(entries.findLastIndex((entry) => this.before.has(entry)) + 1);
    const prompts = fresh.filter(({ role }) => role === "user");
    if (prompt === undefined) this.echo = prompts.at(-1);
    // A site may show a long prompt as a file, so a lone new turn of the person's is ours whatever it says.
    else
      this.echo =
        prompts.findLast(({ content }) => mentions(textOf(content.blocks), prompt)) ??
        (prompts.length === 1 ? prompts[0] : undefined);
    const showsPrompts = entries.some(({ role }) => role === "user");
    const after = this.echo
      ? fresh.slice(fresh.indexOf(this.echo) + 1)
      : showsPrompts
        ? []
        : prompt === undefined
          ? fresh.slice(-1)
          : fresh;
    const start = after.findIndex(({ role }) => role === "assistant");
    const end = after.findIndex(({ role }, index) => role === "user" && index > start);
    for (const entry of this.reply) entry.open = false;
    this.reply = start === -1 ? [] : after.slice(start, end === -1 ? undefined : end);
    const last = this.reply.at(-1);
    if (last) last.open = true;
  }
}
