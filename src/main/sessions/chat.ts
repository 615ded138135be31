import { abortable } from "../../node/deadline";
import { Emitter } from "../../node/emitter";
import type { TargetConfig } from "../../shared/config";
import type { AppEvent, Progress } from "../../shared/events";
import type { Reply } from "../../shared/methods/chat";
import type { PaneInfo, PaneState } from "../../shared/methods/panes";
import type { Archive } from "../archive/archive";
import type { Pane } from "../panes/pane";
import type { Log } from "../targets/log";
import { Archiving } from "../capture/capturer";
import { LivePage } from "../conversation/live-page";
import type { Pace } from "../targets/pace";
import { replyOf } from "../exchange/result";
import { ReplyWatch } from "../exchange/exchange";
import type { Entry, Transcript } from "../conversation/transcript";

export interface ChatParts {
  pane: Pane;
  config: TargetConfig;
  log: Log;
  archive: Archive;
  /** Shared by all panes on one account. */
  pace: Pace;
}

/** A pane seen as a chat: its state, its reply in progress, and the queue that gives work its turn. */
export class Chat {
  readonly page: LivePage;
  readonly archiving: Archiving;
  readonly pace: Pace;
  readonly events = new Emitter<AppEvent>();
  /** The reply in progress, or else the latest one that was followed. */
  watch?: ReplyWatch;
  /** Chips of files that went with an earlier prompt, which some sites leave in place. */
  readonly sentChips = new Set<string>();
  /** The last step of the latest delivery, which follows its reply. */
  tidy: Promise<unknown> = Promise.resolve();
  /** Run after each exchange, whatever came of it, before its caller gets the reply. */
  readonly afterExchange: ((reply: Reply, progress: (update: Progress) => void) => Promise<void>)[] = [];
  private queue: Promise<unknown> = Promise.resolve();
  private queued = 0;
  private expectsMarker = false;
  private seen: { transcript?: Transcript; last?: Entry; revision?: number; spinner: boolean } = { spinner: false };
  private shown = { state: "loading" as PaneState, since: new Date().toISOString(), json: "" };
  private loadTimer?: NodeJS.Timeout;
  private stopLoading?: () => void;

  constructor({ pane, config, log, archive, pace }: ChatParts) {
    this.page = new LivePage(pane, config, log);
    this.archiving = new Archiving(this.page, archive);
    this.pace = pace;
    this.page.changed.on(() => this.onChange());
  }

  get name(): string {
    return this.page.config.name;
  }

  get replying(): boolean {
    return this.watch !== undefined && !this.watch.ended;
  }

  get busy(): boolean {
    return this.queued > 0 || this.replying;
  }

  get info(): PaneInfo {
    const { config, signals, pane } = this.page;
    const [state, detail] = this.state();
    return {
      name: config.name,
      label: config.label ?? config.name,
      host: config.host,
      state,
      since: this.shown.since,
      detail,
      notice: this.page.notice,
      url: signals.url,
      title: signals.title,
      renderer_pid: pane.page.rendererPid(),
    };
  }

  /** Runs work after all that was queued before it, with the page to itself and kept rendering. */
  async exclusively<Value>(signal: AbortSignal, work: () => Promise<Value>): Promise<Value> {
    const earlier = this.queue;
    const { promise: done, resolve } = Promise.withResolvers<void>();
    this.queue = earlier.then(() => done);
    this.queued++;
    let release: (() => void) | undefined;
    try {
      await abortable(earlier, signal);
      release = this.page.pane.keepAwake();
      return await work();
    } finally {
      release?.();
      this.queued--;
      resolve();
    }
  }

  /** Starts following a reply: to our prompt, which is about to be sent, or to the person's. */
  follow(prompt?: string): ReplyWatch {
    this.watch?.abandon();
    const watch = (this.watch = new ReplyWatch(this.page, { prompt, expectsMarker: this.expectsMarker }));
    watch.text.on((text) => this.events.emit({ type: "reply_text", target: this.name, text }));
    void watch.outcome.then((outcome) => {
      if (outcome.kind === "complete") this.expectsMarker = watch.sawMarker;
      this.archiving.note(watch.transcript, watch.reply);
      if (outcome.kind !== "silent")
        this.events.emit({ type: "reply_ended", reply: replyOf(this.page, watch, outcome) });
      this.announce();
    });
    this.announce();
    return watch;
  }

  async close(): Promise<void> {
    this.page.dispose();
    await this.watch?.outcome;
    await Promise.all([this.archiving.flush(), this.page.pane.close()]);
  }

  private state(): [PaneState, string?] {
    const { page } = this;
    const { composer, errors } = page.signals;
    if (page.crashed) return ["crashed"];
    if (page.unreachable) return ["offline", page.unreachable];
    if (page.humanCheck) return ["needs_you", "The site wants you to pass a human check."];
    if (page.dialog !== undefined) return ["needs_you", page.dialog];
    if (page.signedOut) return ["sign_in"];
    if (this.replying) return ["replying"];
    const refused = this.watch?.transcript === page.transcript && errors.at(-1) === this.watch.refusal;
    if (errors.length > 0 && (composer !== "ready" || refused)) return ["limit", errors.at(-1)];
    if (composer === "ready") return ["ready"];
    const late = Date.now() - page.loadedAt >= page.config.timeouts.page_load * 1000;
    return late ? ["needs_you", "No composer on this page. Sign in, or go back to the chat."] : ["loading"];
  }

  private onChange(): void {
    const { transcript, signals, closed } = this.page;
    const changed = transcript.takeChanged();
    const last = transcript.entries.at(-1);
    const { seen } = this;
    const continues = seen.transcript === transcript;
    const prompted = last?.role === "user" && last !== seen.last && last.mounted;
    const grew =
      continues &&
      last?.role === "assistant" &&
      (last === seen.last ? last.revision !== seen.revision : changed.length <= 2 && seen.last !== undefined);
    const spinning = signals.spinner && last !== undefined && (!seen.spinner || !continues);
    this.seen = { transcript, last, revision: last?.revision, spinner: signals.spinner && last !== undefined };
    if (!closed && !this.page.crashed && !this.replying && (prompted || grew || spinning)) this.follow();

    this.archiving.note(transcript, changed);
    if (changed.length > 0 || !continues)
      this.events.emit({ type: "blocks", target: this.name, from: continues ? firstBlockOf(transcript, changed) : 0 });
    this.announce();
  }

  private announce(): void {
    const { page } = this;
    const [state] = this.state();
    if (state !== this.shown.state) this.shown = { ...this.shown, state, since: new Date().toISOString() };
    clearTimeout(this.loadTimer);
    // A page that loads while out of sight stalls, and so does one that is never told its time is up.
    if (state === "loading" && !page.closed) {
      this.stopLoading ??= page.pane.keepAwake();
      this.loadTimer = setTimeout(
        () => this.announce(),
        page.loadedAt + page.config.timeouts.page_load * 1000 - Date.now() + 10,
      );
    } else {
      this.stopLoading?.();
      this.stopLoading = undefined;
    }
    if (page.closed) return;
    const pane = this.info;
    if (JSON.stringify(pane) === this.shown.json) return;
    this.shown.json = JSON.stringify(pane);
    this.events.emit({ type: "pane", pane });
  }
}

function firstBlockOf({ entries }: Transcript, changed: Entry[]): number {
  const set = new Set(changed);
  return entries
    .slice(
      0,
      Math.max(
        0,
        entries.findIndex((entry) => set.has(entry)),
      ),
    )
    .reduce((count, { content }) => count + content.blocks.length, 0);
}
