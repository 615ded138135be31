import type { PageConfig } from "../../shared/config";
import { Detector, type DetectorHost } from "../detect";
import { PageChanges } from "../dom/changes";
import { Parts } from "../dom/parts";
import { queryAll, type Query } from "../dom/query";
import { Controls } from "../input/controls";
import { PageSignals } from "../thread/signals";
import { Thread } from "../thread/thread";

/** The page as the script understands it: the selectors' matches, the turns, the controls and what was detected. */
export class PageModel {
  readonly thread = new Thread(() => this.parts);
  readonly controls: Controls = new Controls(
    () => this.parts,
    this.thread,
    () => this.detector,
  );
  readonly signals: PageSignals;
  readonly detector: Detector;
  private readonly changes: PageChanges;
  private currentParts: Parts;
  /** An exception interrupted an update, so the cached matches and the turns may not reflect the DOM. */
  private stale = false;

  constructor(
    config: PageConfig,
    private readonly onChange: () => void,
  ) {
    this.changes = new PageChanges(onChange);
    this.signals = new PageSignals(() => this.parts, this.thread, this.controls, onChange);
    this.currentParts = new Parts(config, this.changes.shadowRoots);
    this.detector = new Detector(this.detectorHost(), config);
  }

  get parts(): Parts {
    return this.currentParts;
  }

  readonly query: Query = (selector) => queryAll(document, selector, this.changes.shadowRoots);

  configure(config: PageConfig): void {
    if (this.detector.remembersNewestFirst(config)) this.thread.assumeNewestFirst();
    this.detector.configure(config);
    this.applySelectors();
  }

  /** Applies pending DOM changes, so that the matches and the turns are current. */
  refresh(): this {
    try {
      if (this.stale) {
        this.rescan();
        this.thread.reportAllAgain();
        this.stale = false;
      }
      const changes = this.changes.take();
      this.parts.invalidate(changes);
      this.thread.update(changes);
      this.detector.recordChanges(changes);
      return this;
    } catch (error) {
      this.reset();
      throw error;
    }
  }

  /** Searches the whole page again. Attaching a shadow root or changing a state such as `:checked` is no mutation. */
  rescan(): void {
    this.changes.findShadowRoots();
    this.parts.invalidate();
  }

  /** Has the next refresh rebuild everything from the DOM, and every turn reported again. */
  reset(): void {
    this.stale = true;
  }

  private applySelectors(): void {
    this.currentParts = new Parts(this.detector.effectiveConfig, this.changes.shadowRoots);
    this.thread.invalidate();
    this.refresh();
    this.onChange();
  }

  private detectorHost(): DetectorHost {
    const { thread, controls } = this;
    return {
      query: this.query,
      parts: () => this.parts,
      turns: () => thread.turns,
      inTurn: (element) => thread.turnContaining(element) !== undefined,
      composer: () => controls.composer(),
      sendButtons: () => controls.find("send_button"),
      newestFirst: () => thread.newestFirst,
      refresh: () => void this.refresh(),
      onSelectorsChanged: () => this.applySelectors(),
      onEchoDetected: (echo) => thread.useDetectedEcho(echo),
    };
  }
}
