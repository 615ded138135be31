import type { Emitter } from "../../node/emitter";
import type { AppEvent } from "../../shared/events";
import type { PaneInfo, PaneState } from "../../shared/methods/panes";
import { saysLimit } from "../../shared/site-wording";
import { fallbackNotice } from "../conversation/fallback-notice";
import type { LivePage } from "../conversation/live-page";
import { dialogWords } from "../conversation/refusal";
import type { PaneExchanges } from "../exchange/pane-exchanges";
import { needsComposer } from "../targets/app-targets";

/** A pane's state as the window and `status` show it. It tells listeners of each change. */
export class PaneStatus {
  private shown = { state: "loading" as PaneState, since: new Date().toISOString(), json: "" };
  private loading?: { timer: NodeJS.Timeout; release: () => void };

  constructor(
    private readonly page: LivePage,
    private readonly exchanges: PaneExchanges,
    private readonly events: Emitter<AppEvent>,
  ) {}

  get info(): PaneInfo {
    const { config, signals, pane } = this.page;
    const [state, detail] = this.state();
    return {
      name: config.name,
      label: config.label ?? config.name,
      host: config.host,
      throwaway: config.throwaway || undefined,
      state,
      since: this.shown.since,
      detail,
      notice: fallbackNotice(config, signals),
      url: signals.url,
      title: signals.title,
      renderer_pid: pane.page.rendererPid(),
    };
  }

  update(): void {
    const [state] = this.state();
    if (state !== this.shown.state) this.shown = { ...this.shown, state, since: new Date().toISOString() };
    this.watchLoading(state === "loading" && !this.page.closed);
    if (this.page.closed) return;
    const pane = this.info;
    const json = JSON.stringify(pane);
    if (json === this.shown.json) return;
    this.shown.json = json;
    this.events.emit({ type: "pane", pane });
  }

  private state(): [PaneState, string?] {
    const { page, exchanges } = this;
    const { composer, errors, notices, lastTurn } = page.signals;
    if (page.crashed) return ["crashed"];
    if (page.unreachable) return ["offline", page.unreachable];
    if (page.humanCheck) return ["needs_you", "The site wants you to pass a human check."];
    if (page.dialog !== undefined) return ["needs_you", page.dialog];
    if (!needsComposer(page.config) && !exchanges.inProgress) return [page.signals.parsed ? "ready" : "loading"];
    if (page.signedOut) return ["sign_in"];
    if (exchanges.inProgress) return ["replying"];
    const ending = exchanges.latest?.transcript === page.transcript ? exchanges.latest.state.ending : undefined;
    const dialog = dialogWords(page);
    const shown = [...errors, ...[...(notices ?? []), ...(lastTurn?.notices ?? [])].map(({ words }) => words)];
    const refused = ending?.kind === "refused" && shown.includes(ending.words) ? ending.words : undefined;
    const obstacle = dialog ?? (composer === "ready" ? undefined : errors.at(-1));
    const limit = [obstacle, refused].find((words) => words !== undefined && saysLimit(words));
    if (limit !== undefined) return ["limit", limit];
    if (obstacle !== undefined) return ["needs_you", obstacle];
    if (composer === "ready") return ["ready"];
    return page.loading ? ["loading"] : ["needs_you", "No composer on this page. Sign in, or go back to the chat."];
  }

  /** A page stalls if it loads out of sight, so it is kept awake. No event marks the end of `page_load`, so a timer does. */
  private watchLoading(loading: boolean): void {
    const { page } = this;
    clearTimeout(this.loading?.timer);
    if (!loading) this.loading?.release();
    const left = page.loadedAt + page.config.timeouts.page_load * 1000 - Date.now();
    this.loading = loading
      ? { timer: setTimeout(() => this.update(), left + 10), release: this.loading?.release ?? page.pane.keepAwake() }
      : undefined;
  }
}
