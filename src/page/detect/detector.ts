import type { PageConfig, Selectors } from "../../shared/config";
import type { Guesses, Memory } from "../../shared/page-calls/meaning";
import type { Changes } from "../dom/changes";
import { AppLearner } from "./app-learner";
import { ControlDetector } from "./control-detector";
import { Detections } from "./detections";
import { ExchangeObserver } from "./exchange-observer";
import type { DetectorHost } from "./host";
import { ProgressDetector } from "./progress-detector";
import { TurnDetector, type ReplySearch } from "./turn-detector";

/** The trait of `message_blocks` under which the memory stores that a site puts its newest turn first. */
const newestFirst = "newest-first";

/** Finds the composer, Send, the turns and the progress indicators where a config's selectors miss them. */
export class Detector {
  private readonly detections: Detections;
  private readonly controls: ControlDetector;
  private readonly turns: TurnDetector;
  private readonly progress: ProgressDetector;
  private readonly app: AppLearner;
  private exchange?: ExchangeObserver;
  private changedSinceSearch = true;

  constructor(
    private readonly page: DetectorHost,
    config: PageConfig,
  ) {
    this.detections = new Detections(config, page);
    this.controls = new ControlDetector(page, this.detections);
    this.turns = new TurnDetector(page, this.detections);
    this.progress = new ProgressDetector(page, this.detections);
    this.app = new AppLearner(page, this.detections);
  }

  get enabled(): boolean {
    return this.detections.enabled;
  }

  /** The config as main gave it. */
  get config(): PageConfig {
    return this.detections.config;
  }

  /** The config with the detected selectors. */
  get effectiveConfig(): PageConfig {
    return this.detections.effectiveConfig;
  }

  /** The detected selectors that are in use. */
  get selectors(): Readonly<Selectors> {
    return this.detections.selectors;
  }

  /** The scores of the detected parts, and the candidates for those that could not be detected. */
  get summary(): Guesses {
    return this.detections.summary;
  }

  get memory(): Readonly<Memory> {
    return this.detections.memory;
  }

  get alertsAreTurns(): boolean {
    return this.turns.alertsAreTurns;
  }

  /** Whether our reply is in progress by a sign that no selector names. */
  get inProgress(): boolean {
    return this.exchange !== undefined && this.progress.inProgress(this.exchange);
  }

  /** Whether generic error banners count. If the selectors for turns are stale, those for banners probably are too. */
  get detectsBanners(): boolean {
    return Boolean(this.config.learning || this.summary.scores.message_blocks) && !this.alertsAreTurns;
  }

  /** Whether an exchange in an earlier document showed that the site puts its newest turn first. */
  remembersNewestFirst(config: PageConfig): boolean {
    return (config.memory ?? this.memory).traits.message_blocks?.includes(newestFirst) ?? false;
  }

  configure(config: PageConfig): void {
    this.changedSinceSearch = true;
    this.detections.configure(config);
  }

  recordChanges(changes: Changes): void {
    if (changes.around.size === 0) return;
    this.changedSinceSearch = true;
    this.exchange?.record(changes);
  }

  /** Runs before each report. The searches of the whole page run only when `poked`, as main is then waiting. */
  update(poked: boolean): void {
    if (document.readyState === "loading") return;
    this.detections.recheckTurnsMissed();
    if (this.enabled) this.controls.update(poked);
    if (poked) this.turns.dropIfConfigWorks();
    if (this.exchange && this.enabled) {
      this.progress.update(this.exchange);
      this.turns.update(this.exchange);
      this.app.update(this.exchange);
    } else if (!this.exchange && poked && this.changedSinceSearch) this.detectTurns();
  }

  /** Records the controls beside an empty composer, so that Send can be recognised by changing when text is typed. */
  recordIdleComposer(composer: Element): void {
    if (!this.exchange) this.controls.recordIdle(composer);
  }

  /** Starts to observe an exchange, just before Send is pressed. Without a prompt, it stops and adopts nothing more. */
  expectPrompt(prompt: string | undefined, files: string[] = []): void {
    this.exchange = prompt === undefined ? undefined : new ExchangeObserver(prompt);
    if (this.exchange) this.progress.begin();
    else this.progress.cancel();
    this.app.begin(files);
    this.controls.remember();
  }

  /**
   * Stops observing the exchange. A complete one proves the detected selectors, which then go into the memory.
   * Returns the further selectors that it has proved for an added site.
   */
  endExchange(complete: boolean): Selectors {
    const { exchange, detections } = this;
    if (exchange) this.app.update(exchange);
    this.exchange = undefined;
    detections.rememberTraits("message_blocks", this.page.newestFirst() ? [newestFirst] : undefined);
    this.progress.end(complete);
    if (exchange && this.enabled && complete && this.selectors.message_blocks) detections.rememberTurnSelectors();
    return this.app.end(complete);
  }

  /** What to press for this part, given the usable matches of its selectors. */
  appControl(part: "new_chat" | "model_picker", matches: Element[]): Element[] {
    return this.app.control(part, matches);
  }

  /** The conversations in an added site's sidebar, for when no selector names them. */
  sidebarRows(): Element[] {
    return this.app.sidebarRows();
  }

  detectComposer(): void {
    this.controls.detectComposer();
  }

  detectSend(enterFailed = false): boolean {
    return this.controls.detectSend(enterFailed);
  }

  /** Whether a match of the Send selectors is still the control that they were made for. */
  isStillSend(element: Element): boolean {
    return this.controls.isStillSend(element);
  }

  /** Detects the turns of a conversation that is already in the page. */
  detectTurns(): void {
    this.changedSinceSearch = false;
    this.turns.detectIdle();
  }

  detectReply(prompt: string, patienceMs: number): ReplySearch {
    if (!this.exchange) {
      // Send has loaded another document, so all of it is new.
      this.exchange = new ExchangeObserver(prompt);
      this.exchange.record({ added: new Set(document.body.children) });
    }
    return this.turns.detectReply(this.exchange, patienceMs);
  }
}
