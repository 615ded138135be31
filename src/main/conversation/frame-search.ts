import { neverAborts, sleep, within } from "../../node/deadline";
import type { PageConfig } from "../../shared/config";
import type { Report, Signals } from "../../shared/page-calls/chat";
import type { ChatPane, Frame } from "../panes/chat-pane";
import { PageChanged } from "../panes/injected-script";
import type { PageScript } from "../panes/pane";
import { pageTimings } from "./timings";

const most = { frames: 10, depth: 3 };
const anyEditor = "textarea, input[type=text], input:not([type]), [contenteditable]:not([contenteditable=false])";

interface Host {
  config(): PageConfig;
  /** The selectors were made for a frame, and may match a comment box or an article in the page around it. */
  onlyInFrame(): boolean;
  /** The chat's present document shows turns, so the chat is there. */
  inUse(): boolean;
  /** The page around the entered frame has changed. */
  outerChanged(): void;
}

/** How sure a document is to hold the chat: not at all, as sure as its composer was detected, or by the config's word. */
function rankOf({ composer, guesses }: Signals): number {
  return composer === "missing" ? 0 : (guesses?.scores.input_box ?? Infinity);
}

/**
 * Finds a chat that is inside a frame. A frame may as well be a support widget or an artifact, so it is entered only if
 * it has the config's own composer, or while `add` is learning, and only if the page itself has no better one.
 */
export class FrameSearch {
  /** The latest signals of the page itself. */
  private outer?: Signals;
  private searching = false;
  /** The page itself has shown the config's composer, so it holds the chat even while that is away. */
  private settled = false;
  private until = 0;

  constructor(
    private readonly pane: ChatPane,
    private readonly host: Host,
  ) {}

  /** The page itself has loaded anew. Its frames may appear at any time during `ms`. */
  restart(ms: number): void {
    this.outer = undefined;
    this.settled = false;
    this.until = Date.now() + ms;
  }

  /** Takes a report of the chat's document, and returns that of the pane as a whole. */
  combine(report: Report): Report {
    if (this.pane.inFrame) return { ...report, signals: this.withOuter(report.signals) };
    const signals = this.noteOuter(report.signals);
    this.settled ||= rankOf(signals) === Infinity;
    // After this report has been taken in, since its turns count too.
    queueMicrotask(() => void this.search());
    return this.host.onlyInFrame() ? { ...report, signals, order: [], turns: [] } : report;
  }

  private noteOuter(signals: Signals): Signals {
    return (this.outer = this.host.onlyInFrame() ? { ...signals, composer: "missing", guesses: undefined } : signals);
  }

  private withOuter(signals: Signals): Signals {
    // A conversation is opened by the pane's address, and the guard rails judge that one.
    const { url, navigation, login, humanCheck } = this.outer ?? signals;
    return { ...signals, url, navigation, login: login || signals.login, humanCheck: humanCheck || signals.humanCheck };
  }

  private get wanted(): boolean {
    const { outer, pane, settled, host } = this;
    return Boolean(outer?.parsed && !outer.login && !outer.humanCheck) && !settled && !pane.inFrame && !host.inUse();
  }

  private async search(): Promise<void> {
    if (this.searching) return;
    this.searching = true;
    while (this.wanted) {
      const found = await this.bestIn(this.pane.outer, []);
      if (found && this.wanted && this.outer && found.rank > rankOf(this.outer))
        this.watchOuter(found.rank, this.pane.enter(found.frame)).catch(() => {});
      else if (Date.now() < this.until) await sleep(pageTimings.askAgain, neverAborts);
      else break;
    }
    this.searching = false;
  }

  /** A frame that is loading or doesn't answer is left out. */
  private async bestIn(script: PageScript, path: Frame["path"]): Promise<{ frame: Frame; rank: number } | undefined> {
    const bounded = <Value>(work: (signal: AbortSignal) => Promise<Value>) =>
      within(pageTimings.frameAnswers, () => new PageChanged(), neverAborts, work).catch(() => undefined);
    const { frames = [] } = (await bounded((signal) => script.call("surveyDocument", undefined, signal))) ?? {};
    const candidates = frames.slice(0, most.frames).map((ref) =>
      bounded(async (signal) => {
        const frame = { script: await script.frame(ref, signal), path: [{ script, ref }, ...path] };
        const rank = await this.rank(frame.script, signal);
        if (rank > 0) return { frame, rank };
        return frame.path.length < most.depth ? this.bestIn(frame.script, frame.path) : undefined;
      }),
    );
    const found = (await Promise.all(candidates)).filter((each) => each !== undefined);
    return found.toSorted((a, b) => b.rank - a.rank)[0];
  }

  private async rank(script: PageScript, signal: AbortSignal): Promise<number> {
    const config = this.host.config();
    if (await script.call("showsAny", config.selectors.input_box ?? [], signal)) return Infinity;
    if (!config.learning || !(await script.call("showsAny", [anyEditor], signal))) return 0;
    await script.call("configure", config, signal);
    return (await script.call("examine", [], signal)).guesses?.scores.input_box ?? 0;
  }

  /** Follows the page around the frame, which may change its address, sign out, or come to show a chat of its own. */
  private async watchOuter(rank: number, left: AbortSignal): Promise<void> {
    for (let form: "afresh" | "deltas" = "afresh"; ; form = "deltas") {
      const { signals } = await this.pane.outer.call("nextReport", form, left);
      if (rankOf(this.noteOuter(signals)) > rank && !this.host.inUse()) return this.pane.leave();
      this.host.outerChanged();
    }
  }
}
