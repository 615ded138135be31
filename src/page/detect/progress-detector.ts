import { isShown } from "../dom/layout";
import { visibleText } from "../dom/visible-text";
import type { Turn } from "../read/turn";
import type { Detections } from "./detections";
import type { ExchangeObserver } from "./exchange-observer";
import type { DetectorHost } from "./host";
import { ProgressIndicators } from "./progress-indicators";
import { StreamingState } from "./streaming-state";
import { fixedScores } from "./weights";

/** Whether a turn holds more than an author's name, a time and a status. */
const hasBegun = ({ anchor }: Turn) => visibleText(anchor).trim().length > 60;

/** Detects that a reply is in progress, on a site whose config has no spinner or one that no longer matches. */
export class ProgressDetector {
  private indicators?: ProgressIndicators;
  private streaming?: StreamingState;
  /** The config's spinner has been seen. */
  private spinnerWorks = false;
  /** The config's spinner has been seen beside a reply's text. Some show only until the first word. */
  private spinnerLasts = false;

  constructor(
    private readonly page: DetectorHost,
    private readonly detections: Detections,
  ) {}

  /** Called before Send is pressed. */
  begin(): void {
    const { spinner, stop_button, done_marker } = this.detections.config.selectors;
    const lacksSpinner = !this.spinnerLasts && (spinner?.length || !(stop_button?.length || done_marker?.length));
    const needed = this.detections.enabled && lacksSpinner;
    this.indicators = needed ? new ProgressIndicators(this.page.query, this.page.composer()) : undefined;
    this.streaming = needed && !done_marker?.length ? new StreamingState() : undefined;
  }

  update(exchange: ExchangeObserver): void {
    if (!this.indicators) return;
    const own = this.detections.config.selectors.spinner ?? [];
    const isOwn = (match: Element) => isShown(match) && own.some((css) => match.matches(css));
    const spins = this.page.parts().usable("spinner", isOwn).length > 0;
    const reply = spins ? this.replyTurn(exchange) : undefined;
    this.spinnerWorks ||= spins;
    this.spinnerLasts ||= spins && (!this.streaming || (reply !== undefined && hasBegun(reply)));
    if (this.spinnerLasts) this.indicators = undefined;
    this.indicators?.update(this.page.composer(), exchange.appeared());
    if (this.spinnerWorks) this.detections.drop(["spinner", "stop_button"]);
    else if (this.indicators) this.adopt(this.indicators, false);
  }

  /** Whether the page shows progress in a way that no selector names. */
  inProgress(exchange: ExchangeObserver): boolean {
    if (!this.indicators) return false;
    if (this.indicators.showsStop) return true;
    const reply = this.replyTurn(exchange);
    const earlier = this.page.turns().findLast((turn) => turn.role === "assistant" && turn !== reply);
    return Boolean(reply && this.streaming?.isStreaming(reply, earlier));
  }

  /** After a complete reply, adopts the indicators that have vanished with its end. */
  end(complete: boolean): void {
    const { indicators } = this;
    this.cancel();
    if (indicators && this.detections.enabled && !this.spinnerWorks) this.adopt(indicators, complete);
  }

  cancel(): void {
    this.indicators = this.streaming = undefined;
  }

  private replyTurn(exchange: ExchangeObserver): Turn | undefined {
    const last = this.page.turns().at(-1);
    return last?.role === "assistant" && exchange.addedAt(last.anchor) ? last : undefined;
  }

  private adopt(indicators: ProgressIndicators, ended: boolean): void {
    const { spinner = [], stop_button = [] } = indicators.selectors(ended);
    const same = String(this.detections.selectors.spinner ?? []) === String(spinner);
    // The spinner detected in an earlier exchange stays in use until this one shows another or disproves it.
    if (same || (spinner.length === 0 && !indicators.retracted)) return;
    this.detections.adopt({ spinner, stop_button }, "spinner", fixedScores.progressIndicator);
  }
}
