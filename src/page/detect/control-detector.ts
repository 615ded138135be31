import type { Part } from "../../shared/config";
import { guarded } from "../dom/faults";
import { isShown } from "../dom/layout";
import {
  composerCandidates,
  idleControls,
  sendCandidates,
  type IdleControls,
  type SearchContext,
} from "./control-candidates";
import type { Detections } from "./detections";
import { traitsOf } from "./element-names";
import type { DetectorHost } from "./host";
import { winner, type Candidate } from "./scoring";
import { uniqueSelector } from "./selector-for";
import { selectorWords } from "./vocabulary";

const composerWaitMs = 1200;

/** Finds the composer and Send where a config's selectors miss them. */
export class ControlDetector {
  private idle?: IdleControls;
  private sendWorks = false;
  private adoptedSend?: WeakRef<Element>;
  private composerMissingSince?: number;
  private timer?: number;

  constructor(
    private readonly page: DetectorHost,
    private readonly detections: Detections,
  ) {}

  /** Called with the composer as the person left it, before the prompt is written. */
  recordIdle(composer: Element): void {
    if (this.detections.enabled && !this.sendWorks) this.idle = idleControls(composer);
  }

  /** Remembers the traits of the composer and Send. It runs just before Send is pressed, when both are known to work. */
  remember(): void {
    const composer = this.page.composer();
    const send = this.page.sendButtons().find((control) => this.isStillSend(control));
    this.sendWorks = send !== undefined && !this.detections.selectors.send_button;
    this.idle = undefined;
    for (const [part, element] of [
      ["input_box", composer],
      ["send_button", send],
    ] as const) {
      if (element && (!this.detections.selectors[part] || this.detections.config.learning))
        this.detections.rememberTraits(part, traitsOf(element));
    }
  }

  /** A selector by position or by tags alone can match another control, so the match is compared with the known Send. */
  isStillSend(element: Element): boolean {
    const adopted = this.detections.selectors.send_button && this.adoptedSend?.deref();
    if (adopted && isShown(adopted)) return element === adopted;
    const selectors = this.detections.effectiveConfig.selectors.send_button ?? [];
    const bare = selectors.some((css) => /^[a-z >]+$/.test(css) && this.page.query(css).length > 1);
    if (!bare && !selectors.some((css) => css.includes(":nth-last-of-type"))) return true;
    const identifying = bare ? /^(text|icon)=/ : /^text=/;
    const own = traitsOf(element);
    return (this.detections.memory.traits.send_button ?? []).every(
      (trait) => !identifying.test(trait) || own.includes(trait),
    );
  }

  detectSend(enterFailed = false): boolean {
    const composer = this.page.composer();
    if (!composer || !this.detections.enabled) return false;
    return this.adoptBest(
      "send_button",
      sendCandidates(composer, this.idle, { ...this.searchContext("send_button"), enterFailed }),
    );
  }

  detectComposer(): void {
    this.adoptBest("input_box", composerCandidates(this.searchContext("input_box")));
  }

  /** Detects the composer once the selectors have missed it for a while. */
  update(poked: boolean): void {
    if (this.page.composer()) return void (this.composerMissingSince = undefined);
    // A page that is still drawing itself may have other fields before it has its composer.
    const waited = performance.now() - (this.composerMissingSince ??= performance.now());
    if (waited < (this.detections.config.learning ? composerWaitMs / 4 : composerWaitMs) || !poked) {
      if (this.timer !== undefined) return;
      this.timer = setTimeout(
        guarded(() => {
          this.timer = undefined;
          this.page.refresh();
          if (!this.page.composer() && this.detections.enabled) this.detectComposer();
        }),
        composerWaitMs,
      );
    } else this.detectComposer();
  }

  private adoptBest(part: "input_box" | "send_button", candidates: Candidate[]): boolean {
    const best = winner(candidates);
    if (part === "send_button") this.adoptedSend = best && new WeakRef(best.element);
    if (best) {
      const selector = uniqueSelector(best.element, this.page.query, selectorWords[part]);
      this.detections.adopt({ [part]: [selector] }, part, best.score);
    } else {
      this.detections.drop([part]);
      this.detections.reject(part, candidates);
    }
    return best !== undefined;
  }

  private searchContext(part: Part): SearchContext {
    return {
      query: this.page.query,
      inTurn: (element) => this.page.inTurn(element),
      traits: this.detections.memory.traits[part],
      knownChat: this.detections.config.learning,
    };
  }
}
