import { abortable, neverAborts, sleep } from "../../node/deadline";
import { Emitter } from "../../node/emitter";
import { noStartPage, type PageConfig, type TargetConfig } from "../../shared/config";
import { BridgeError } from "../../shared/errors";
import type { Report, Signals } from "../../shared/page-calls/chat";
import { ReportDeltas } from "../../shared/page-calls/report-deltas";
import { ChatPane } from "../panes/chat-pane";
import { crashed } from "../panes/cdp-pane";
import { PageChanged } from "../panes/injected-script";
import type { Pane, PaneEvent } from "../panes/pane";
import type { Log } from "../targets/log";
import type { Pace } from "../targets/pace";
import type { UsageLimit } from "../targets/usage-limit";
import { redact } from "../vault/redaction";
import { ConversationTracker } from "./conversation-tracker";
import { isProvisional, siteIdOf, startPageOf } from "./conversation-url";
import { CrashRecovery } from "./crash-recovery";
import { FrameSearch } from "./frame-search";
import { HangWatchdog } from "./hang-watchdog";
import { newDocument } from "./page-document";
import { isCheckAddress, isHomeAddress, isSignInAddress } from "./sign-in-addresses";
import { pageTimings } from "./timings";
import type { Transcript } from "./transcript";

/** A fault in the page script may come from one odd moment of the page, so it is reported only once it has repeated. */
const scriptFaultsBorne = 2;

function pageConfigOf(config: TargetConfig): PageConfig {
  const { selectors, message_id, heading_shift, error_text, fallbacks, learning } = config;
  return { selectors, message_id, heading_shift, error_text, fallbacks, learning };
}

export interface LivePageParts {
  pane: Pane;
  config: TargetConfig;
  log: Log;
  /** These two are shared by all panes of one target. */
  pace: Pace;
  limit: UsageLimit;
}

/** Main's picture of what a pane shows, kept up to date from the page's reports, through reloads and crashes. */
export class LivePage {
  readonly pane: ChatPane;
  readonly log: Log;
  readonly pace: Pace;
  readonly limit: UsageLimit;
  readonly changed = new Emitter<void>();
  readonly tracker = new ConversationTracker((url) => siteIdOf(url, this.config));
  private settings: TargetConfig;
  private learned?: PageConfig["memory"];
  private document = newDocument("about:blank");
  private stopPresses = 0;
  private keptTemporary = false;
  private life = new AbortController();
  private readonly pokes = { asked: 0, answered: 0 };
  private readonly disposed = new AbortController();
  private readonly recovery = new CrashRecovery(this, this.disposed.signal);
  private readonly frames: FrameSearch;
  private readonly watchdog: HangWatchdog;
  private readonly stopListening: () => void;

  constructor({ pane, config, log, pace, limit }: LivePageParts) {
    this.pane = new ChatPane(pane);
    this.frames = new FrameSearch(this.pane, {
      config: () => ({ ...pageConfigOf(this.config), memory: this.memory }),
      onlyInFrame: () => Boolean(this.config.in_frame),
      inUse: () => this.transcript.turns.some(({ mounted }) => mounted),
      outerChanged: () => void this.refresh(this.alive).catch(() => {}),
    });
    this.log = log;
    this.pace = pace;
    this.limit = limit;
    this.settings = config;
    this.watchdog = new HangWatchdog(
      pane,
      () => this.dialog !== undefined,
      () => {
        log.warn("The page stopped responding.");
        pane.page.kill();
      },
    );
    pane.leaveAlone({
      isPersons: (url) => isSignInAddress(url, this.config) || isCheckAddress(url, this.config),
      isHome: (url) => isHomeAddress(url, this.config),
    });
    const stops = [
      pane.events.on(({ type }) => type === "document" && this.frames.restart(this.config.timeouts.page_load * 1000)),
      this.pane.events.on((event) => this.onEvent(event)),
    ];
    this.stopListening = () => stops.forEach((stop) => stop());
  }

  get config(): TargetConfig {
    return this.asRunning(this.settings);
  }

  /** A config with what this pane has settled: its host, its profile, and a desktop app's start page. */
  asRunning(config: TargetConfig): TargetConfig {
    const { host, throwaway } = this.settings;
    const { app } = this.pane.page;
    const base_url = app && config.base_url === noStartPage ? startPageOf(app.firstUrl, config) : config.base_url;
    const same = host === config.host && throwaway === config.throwaway && base_url === config.base_url;
    return same ? config : { ...config, host, throwaway, base_url };
  }

  /** What earlier exchanges have taught about this site, for its fallbacks. */
  get memory(): PageConfig["memory"] {
    return this.learned;
  }

  get transcript(): Transcript {
    return this.tracker.transcript;
  }

  get signals(): Readonly<Signals> {
    return this.document.signals;
  }

  get loadedAt(): number {
    return this.document.loadedAt;
  }

  /** When the site first showed its composer, or until then, when it loaded. A slow site fetches its turns only then. */
  get startedAt(): number {
    return this.document.composerShownAt ?? this.loadedAt;
  }

  get unreachable(): string | undefined {
    return this.document.unreachable;
  }

  get dialog(): string | undefined {
    return this.document.dialog;
  }

  get unattended(): boolean {
    return Boolean(this.document.unattended);
  }

  /** Presses of Stop, over all documents. */
  get stops(): number {
    return this.stopPresses;
  }

  /** Aborts when the page crashes or closes. A page that has been revived has a new signal. */
  get alive(): AbortSignal {
    return this.life.signal;
  }

  get closed(): boolean {
    return this.disposed.signal.aborted;
  }

  get crashed(): boolean {
    return this.alive.aborted && !this.closed;
  }

  get signedOut(): boolean {
    return (
      this.signals.login || isSignInAddress(this.signals.url, this.config) || (this.unattended && !this.humanCheck)
    );
  }

  get humanCheck(): boolean {
    return this.document.challenge || this.signals.humanCheck || isCheckAddress(this.signals.url, this.config);
  }

  /** The page shows neither a composer nor a reason for having none, and `page_load` has not run out. */
  get loading(): boolean {
    const { composer, errors } = this.signals;
    const explained = this.crashed || this.unreachable || this.humanCheck || this.signedOut || errors.length > 0;
    const late = Date.now() - this.loadedAt >= this.config.timeouts.page_load * 1000;
    return composer !== "ready" && !explained && this.dialog === undefined && !late;
  }

  /** Takes an edited config into use. */
  configure(config: TargetConfig): void {
    const differs = JSON.stringify(pageConfigOf(config)) !== JSON.stringify(pageConfigOf(this.config));
    this.settings = { ...config, host: this.settings.host, throwaway: this.settings.throwaway };
    if (differs) this.pane.call("configure", pageConfigOf(config), neverAborts).catch(() => {});
  }

  /** The documents that load from now on start with this memory. */
  remember(memory: PageConfig["memory"]): void {
    this.learned = memory;
  }

  /** Waits for a provisional address to give way to the real one. Leaving before then would lose the conversation. */
  async awaitRealAddress(signal: AbortSignal): Promise<void> {
    const left = (this.document.provisionalSince ?? -Infinity) + pageTimings.realAddress - Date.now();
    await this.until(left, signal, () => this.document.provisionalSince === undefined);
  }

  /** A site may take its sign of a temporary chat away before it draws the first turn, so a sender vouches for it. */
  keepTemporary(kept: boolean): void {
    this.keptTemporary = kept;
  }

  /** Waits out the target's `min_interval_ms`. */
  awaitPace(signal: AbortSignal): Promise<void> {
    return this.pace.take(this.config.min_interval_ms, signal);
  }

  /** Resolves once the picture is no older than this call. A page that has hung is ended, which rejects this. */
  async refresh(signal: AbortSignal): Promise<void> {
    const poke = ++this.pokes.asked;
    const { document } = this;
    const faultsBefore = document.faults.count;
    this.poke();
    while (this.pokes.answered < poke && !this.unattended) {
      this.alive.throwIfAborted();
      await this.nextChange(pageTimings.watchdogStep, signal);
      const { dialog, faults } = this.document;
      if (dialog !== undefined) {
        const message = `${this.config.name} is showing a dialog: "${dialog}". Answer it in its pane, then retry.`;
        throw new BridgeError("E011", message);
      }
      if (faults.count > Math.max(scriptFaultsBorne, this.document === document ? faultsBefore : 0))
        throw faults.latest;
    }
  }

  /** Keeps asking the page for signs of life during work, so that a page that hangs is ended and fails the work. */
  async withHeartbeat<Value>(work: () => Promise<Value>): Promise<Value> {
    const done = new AbortController();
    const beat = () => void this.refresh(done.signal).catch(() => {});
    const timer = setInterval(beat, pageTimings.heartbeat);
    try {
      return await work();
    } finally {
      done.abort();
      clearInterval(timer);
    }
  }

  /** A page that is busy running a script is not ended during this work, which must have a deadline of its own. */
  bearingBusyPage<Value>(work: () => Promise<Value>): Promise<Value> {
    return this.watchdog.spare(work);
  }

  /** Returns whether something changed before the time was up. */
  async nextChange(ms: number, signal: AbortSignal): Promise<boolean> {
    const { promise, resolve } = Promise.withResolvers<boolean>();
    const stop = this.changed.on(() => resolve(true));
    const timer = setTimeout(() => resolve(false), ms);
    try {
      return await abortable(promise, signal);
    } finally {
      stop();
      clearTimeout(timer);
    }
  }

  /** Waits until the picture passes the test. Returns false once the time is up. */
  async until(ms: number, signal: AbortSignal, test: () => boolean): Promise<boolean> {
    for (const deadline = Date.now() + ms; !test();) {
      if (Date.now() >= deadline) return false;
      this.alive.throwIfAborted();
      const changed = await this.nextChange(Math.min(pageTimings.askAgain, deadline - Date.now()), signal);
      if (!changed) await this.refresh(signal);
    }
    return true;
  }

  dispose(): void {
    this.stopListening();
    this.watchdog.stop();
    this.frames.restart(0);
    this.disposed.abort();
    this.life.abort(new BridgeError("pane_closed", `${this.config.name} was closed. Open it again.`));
    this.changed.emit();
  }

  private urlMatches(pattern: string | undefined, url = this.signals.url): boolean {
    return pattern !== undefined && new RegExp(pattern).test(url);
  }

  private poke(): void {
    if (this.unattended) return;
    if (!this.alive.aborted) this.watchdog.start();
    this.pane.call("poke", this.pokes.asked, neverAborts).catch(() => {});
  }

  private onEvent(event: PaneEvent): void {
    if (event.type === "closed") return this.dispose();
    if (event.type === "dialog") this.document.dialog = event.message;
    else if (event.type === "document") void this.readReports(event);
    else if (!this.crashed) this.onCrash();
    this.changed.emit();
  }

  /** Takes in a document's reports until it is replaced. */
  private async readReports(event: PaneEvent & { type: "document" }) {
    const { script, lost, url, unreachable, challenge, unattended } = event;
    if (url === "about:blank" && this.crashed) return;
    if (this.crashed) this.life = new AbortController();
    const document = (this.document = { ...newDocument(url), unreachable, challenge, unattended: Boolean(unattended) });
    if (unattended) document.signals.parsed = unattended.loaded;
    this.watchdog.stop();
    this.tracker.newDocument();
    this.log.debug(unreachable ? `Could not load ${url}: ${unreachable}` : `Loading ${url}`);
    while (!lost.aborted) {
      try {
        if (this.pokes.answered < this.pokes.asked) this.watchdog.start();
        await script.call("configure", { ...pageConfigOf(this.config), memory: this.memory }, lost);
        if (this.pokes.answered < this.pokes.asked) this.poke();
        const deltas = new ReportDeltas();
        for (let form: "afresh" | "deltas" = "afresh"; ; form = "deltas")
          this.take(deltas.unpack(await script.call("nextReport", form, lost)), unreachable ? url : undefined);
      } catch (error) {
        if (!lost.aborted && !(error instanceof PageChanged)) {
          // An exception is an answer: the page is alive, and ending it would mend nothing.
          this.watchdog.stop();
          document.faults = { count: document.faults.count + 1, latest: error };
          if (document.faults.count === 1) this.log.error(error);
          this.changed.emit();
        }
        await sleep(pageTimings.retryReport, lost).catch(() => {});
      }
    }
  }

  private take(report: Report, failedUrl: string | undefined): void {
    report = this.frames.combine(report);
    if (failedUrl) report.signals.url = failedUrl;
    const { url, title, errors, notices } = report.signals;
    Object.assign(report.signals, redact({ url, title, errors, notices }));
    const temporary =
      this.keptTemporary || report.signals.temporary || this.urlMatches(this.config.temporary_url, report.signals.url);
    // Everything that returns or stores an address takes it from the signals, so a provisional one stops here.
    const provisional = isProvisional(report.signals.url, this.config);
    this.document.provisionalSince = provisional ? (this.document.provisionalSince ?? Date.now()) : undefined;
    if (provisional) report.signals.url = this.config.base_url;
    this.stopPresses += Math.max(0, report.signals.stops - this.signals.stops);
    this.document.signals = report.signals;
    if (report.signals.composer === "ready") this.document.composerShownAt ??= Date.now();
    this.tracker.apply(report, Date.now());
    if (temporary) this.transcript.setTemporary(true);
    this.document.faults = { count: 0 };
    this.pokes.answered = Math.max(this.pokes.answered, report.poke);
    this.watchdog.stop();
    if (this.pokes.answered < this.pokes.asked) this.watchdog.start();
    this.changed.emit();
  }

  private onCrash(): void {
    this.watchdog.stop();
    this.life.abort(crashed());
    this.transcript.unmount();
    void this.recovery.reload(this.signals.url);
  }
}
