import type { Part } from "../../shared/config";
import { isShown } from "../dom";
import type { Watcher } from "../watcher";
import { composerCandidates, controlsAtRest, sendCandidates, type AtRest, type Surroundings } from "./control-search";
import type { Findings } from "./findings";
import { winner, type Scored } from "./scores";
import { uniqueSelector } from "./selector-for";
import { traitsOf } from "./words";

const composerWaitMs = 1200;

/** Finds the composer and Send where a config's selectors miss them. */
export class ControlFallbacks {
  private atRest?: AtRest;
  private sendWorks = false;
  private pickedSend?: WeakRef<Element>;
  private composerMissingSince?: number;
  private timer?: number;

  constructor(
    private readonly watcher: Watcher,
    private readonly findings: Findings,
  ) {}

  /** Called with the composer as the person left it, before the prompt is written. */
  noteRest(composer: Element): void {
    if (this.findings.enabled && !this.sendWorks) this.atRest = controlsAtRest(composer);
  }

  /** Called just before Send is pressed, when both controls have proved themselves. */
  remember(): void {
    const { controls } = this.watcher;
    const composer = controls.composer();
    const send = controls.find("send_button").find((control) => this.isStillSend(control));
    this.sendWorks = send !== undefined && !this.findings.found.send_button;
    this.atRest = undefined;
    for (const [part, element] of [
      ["input_box", composer],
      ["send_button", send],
    ] as const) {
      if (element && (!this.findings.found[part] || this.findings.config.learning))
        this.findings.memory.traits[part] = traitsOf(element);
    }
  }

  /** A selector that goes by position, or by tags alone, must not press another control that it matches. */
  isStillSend(element: Element): boolean {
    const picked = this.findings.found.send_button && this.pickedSend?.deref();
    if (picked && isShown(picked)) return element === picked;
    const selectors = this.findings.effective.selectors.send_button ?? [];
    const bare = selectors.some((css) => /^[a-z >]+$/.test(css) && this.findings.query(css).length > 1);
    if (!bare && !selectors.some((css) => css.includes(":nth-last-of-type"))) return true;
    const telling = bare ? /^(text|icon)=/ : /^text=/;
    const own = traitsOf(element);
    return (this.findings.memory.traits.send_button ?? []).every(
      (trait) => !telling.test(trait) || own.includes(trait),
    );
  }

  seekSend(enterFailed = false): boolean {
    const composer = this.watcher.controls.composer();
    if (!composer || !this.findings.enabled) return false;
    return this.pick(
      "send_button",
      sendCandidates(composer, this.atRest, { ...this.surroundings("send_button"), enterFailed }),
    );
  }

  seekComposer(): void {
    this.pick("input_box", composerCandidates(this.surroundings("input_box")));
  }

  reviewComposer(thorough: boolean): void {
    if (this.watcher.controls.composer()) return void (this.composerMissingSince = undefined);
    // A page that is still drawing itself may have other fields before it has its composer.
    const waited = performance.now() - (this.composerMissingSince ??= performance.now());
    if (waited < (this.findings.config.learning ? composerWaitMs / 4 : composerWaitMs) || !thorough) {
      if (this.timer !== undefined) return;
      this.timer = setTimeout(() => {
        this.timer = undefined;
        if (!this.watcher.catchUp().controls.composer() && this.findings.enabled) this.seekComposer();
      }, composerWaitMs);
    } else this.seekComposer();
  }

  private pick(part: Part, candidates: Scored[]): boolean {
    const best = winner(candidates);
    if (part === "send_button") this.pickedSend = best && new WeakRef(best.element);
    if (best)
      this.findings.adopt(
        {
          [part]: [
            uniqueSelector(
              best.element,
              this.findings.query,
              part === "send_button" ? /send|submit/i : /composer|prompt|chat|message/i,
            ),
          ],
        },
        part,
        best.score,
      );
    else {
      this.findings.drop([part]);
      this.findings.guesses.candidates[part] = this.findings.describe(candidates);
    }
    return best !== undefined;
  }

  private surroundings(part: Part): Surroundings {
    const inTurn = (element: Element) => this.watcher.thread.turnAround(element) !== undefined;
    return {
      query: this.findings.query,
      inTurn,
      traits: this.findings.memory.traits[part],
      vouched: this.findings.config.learning,
    };
  }
}
