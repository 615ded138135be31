import { abortable, neverAborts, sleep } from "../../node/deadline";
import { Emitter } from "../../node/emitter";
import type { PageConfig, TargetConfig } from "../../shared/config";
import { BridgeError, messageOf } from "../../shared/errors";
import type { Signals } from "../../shared/page-calls/chat";
import { fallbackNotice } from "./fallback-notice";
import { crashed } from "../panes/cdp-pane";
import { PageChanged } from "../panes/injected-script";
import type { Pane, PaneEvent } from "../panes/pane";
import type { Log } from "../targets/log";
import { ConversationTracker } from "./conversation-tracker";
import { siteIdOf } from "./conversation-url";
import type { Transcript } from "./transcript";

const hungAfterMs = 12_000;
const stableAfterMs = 60_000;

const blank = (url: string): Signals => ({
  url,
  title: "",
  navigation: "none",
  parsed: false,
  composer: "missing",
  login: false,
  humanCheck: false,
  temporary: false,
  spinner: false,
  errors: [],
  stops: 0,
  invalid: [],
});

function pageConfigOf({
  selectors,
  message_id,
  heading_shift,
  error_text,
  fallbacks,
  learning,
}: TargetConfig): PageConfig {
  return { selectors, message_id, heading_shift, error_text, fallbacks, learning };
}

/** Main's picture of what a pane shows, kept up to date from the page's reports, through reloads and crashes. */
export class LivePage {
  readonly changed = new Emitter<void>();
  readonly tracker = new ConversationTracker((url) => siteIdOf(url, this.config));
  signals = blank("about:blank");
  /** Presses of Stop, over all documents. */
  stops = 0;
  loadedAt = Date.now();
  unreachable?: string;
  dialog?: string;
  /** Shown on the pane. */
  notice?: string;
  /** What earlier exchanges have taught about this site, for its fallbacks. */
  memory?: PageConfig["memory"];
  /** Aborts when the page crashes or closes. A page that has been revived has a new one. */
  alive = new AbortController();
  closed = false;
  private challenge = false;
  private guessed?: string;
  private pokes = { asked: 0, answered: 0 };
  private crashes = { count: 0, at: 0 };
  private readonly lifetime = new AbortController();
  private readonly stopListening: () => void;

  constructor(
    readonly pane: Pane,
    public config: TargetConfig,
    readonly log: Log,
  ) {
    this.stopListening = pane.events.on((event) => this.onEvent(event));
  }

  get transcript(): Transcript {
    return this.tracker.transcript;
  }

  get crashed(): boolean {
    return this.alive.signal.aborted && !this.closed;
  }

  get signedOut(): boolean {
    return this.signals.login || this.urlMatches(this.config.login_url);
  }

  get humanCheck(): boolean {
    return this.challenge || this.signals.humanCheck || this.urlMatches(this.config.human_check_url);
  }

  /** Takes an edited config into use. */
  configure(config: TargetConfig): void {
    const differs = JSON.stringify(pageConfigOf(config)) !== JSON.stringify(pageConfigOf(this.config));
    this.config = config;
    if (differs) this.pane.call("configure", pageConfigOf(config), neverAborts).catch(() => {});
  }

  /** Resolves once the picture is no older than this call. A page that doesn't answer is ended and revived. */
  async refresh(signal: AbortSignal): Promise<void> {
    const poke = ++this.pokes.asked;
    this.poke();
    for (let waited = 0; this.pokes.answered < poke;) {
      this.alive.signal.throwIfAborted();
      // Counted in steps, so that a machine waking from sleep is not taken for a hung page.
      if (!(await this.nextChange(500, signal)) && this.dialog === undefined) waited += 500;
      if (this.dialog !== undefined)
        throw new BridgeError(
          "E011",
          `${this.config.name} is showing a dialog: "${this.dialog}". Answer it in its pane, then retry.`,
        );
      if (waited < hungAfterMs) continue;
      this.log.warn("The page stopped responding.");
      waited = 0;
      this.pane.page.kill();
    }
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
      this.alive.signal.throwIfAborted();
      // Some changes come with no mutation: a style sheet that loads, a shadow root attached late.
      if (!(await this.nextChange(Math.min(250, deadline - Date.now()), signal))) await this.refresh(signal);
    }
    return true;
  }

  dispose(): void {
    this.closed = true;
    this.stopListening();
    this.lifetime.abort();
    this.alive.abort(new BridgeError("E002", `${this.config.name} was closed. Open it again.`));
    this.changed.emit();
  }

  private urlMatches(pattern: string | undefined): boolean {
    return pattern !== undefined && new RegExp(pattern).test(this.signals.url);
  }

  private poke(): void {
    this.pane.call("poke", this.pokes.asked, neverAborts).catch(() => {});
  }

  private onEvent(event: PaneEvent): void {
    if (event.type === "closed") return this.dispose();
    if (event.type === "dialog") this.dialog = event.message;
    else if (event.type === "document") void this.follow(event);
    else if (!this.crashed) void this.revive();
    this.changed.emit();
  }

  private async follow({ script, lost, url, unreachable, challenge }: PaneEvent & { type: "document" }): Promise<void> {
    if (url === "about:blank" && this.crashed) return;
    if (this.crashed) this.alive = new AbortController();
    Object.assign(this, { signals: blank(url), unreachable, challenge, dialog: undefined, loadedAt: Date.now() });
    this.tracker.newDocument();
    this.log.debug(unreachable ? `Could not load ${url}: ${unreachable}` : `Loading ${url}`);
    while (!lost.aborted) {
      try {
        await script.call("configure", { ...pageConfigOf(this.config), memory: this.memory }, lost);
        if (this.pokes.answered < this.pokes.asked) this.poke();
        for (;;) this.take(await script.call("nextReport", undefined, lost), unreachable ? url : undefined);
      } catch (error) {
        if (!lost.aborted && !(error instanceof PageChanged))
          this.log.warn(`Watching the page failed: ${messageOf(error)}`);
        await sleep(500, lost).catch(() => {});
      }
    }
  }

  private take(report: Parameters<ConversationTracker["apply"]>[0], failedUrl: string | undefined): void {
    if (failedUrl) report.signals.url = failedUrl;
    this.stops += Math.max(0, report.signals.stops - this.signals.stops);
    const guessed = fallbackNotice(this.config, report.signals);
    if (guessed !== this.guessed) this.notice = guessed;
    this.guessed = guessed;
    this.signals = report.signals;
    this.tracker.apply(report, Date.now());
    this.transcript.temporary ||= this.signals.temporary || this.urlMatches(this.config.temporary_url);
    this.pokes.answered = Math.max(this.pokes.answered, report.poke);
    this.changed.emit();
  }

  private async revive(): Promise<void> {
    const { url } = this.signals;
    this.alive.abort(crashed());
    this.transcript.unmount();
    if (Date.now() - this.crashes.at > stableAfterMs) this.crashes.count = 0;
    while (this.crashed) {
      const delay = Math.min(500 * 2 ** this.crashes.count++, 30_000);
      this.crashes.at = Date.now() + delay;
      this.log.warn(`The page crashed; reloading it in ${delay} ms.`);
      try {
        await sleep(delay, this.lifetime.signal);
        await this.pane.page.revive();
        await this.pane.navigate(
          { url: url === "about:blank" ? this.config.base_url : url },
          AbortSignal.timeout(this.config.timeouts.page_load * 1000),
        );
      } catch (error) {
        this.log.debug(`Reloading failed: ${messageOf(error)}`);
      }
    }
  }
}
