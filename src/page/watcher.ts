import type { PageConfig } from "../shared/config";
import type { Reading, Report } from "../shared/page-calls/chat";
import { Controls } from "./controls";
import { Fallbacks } from "./meaning/fallbacks";
import { PageChanges } from "./page-changes";
import { Parts } from "./parts";
import { PageSignals } from "./signals";
import { Thread } from "./thread";

const leastGapMs = 20;
const sliceMs = 30;
const frameWithinMs = 50;
const searchEveryMs = 2000;

/** Runs work once the site has paid for laying out its own change, and returns a function that cancels it. */
function afterFrame(delayMs: number, work: () => void): () => void {
  let frame = 0;
  let timer = setTimeout(() => {
    // A page that is out of sight gets no frames.
    timer = setTimeout(work, frameWithinMs);
    frame = requestAnimationFrame(() => {
      clearTimeout(timer);
      timer = setTimeout(work);
    });
  }, delayMs);
  return () => {
    clearTimeout(timer);
    cancelAnimationFrame(frame);
  };
}

/** Looks at the page when it changes, and never otherwise, and reports what is new. */
export class Watcher {
  parts: Parts;
  readonly fallbacks: Fallbacks;
  readonly thread = new Thread(() => this.parts);
  readonly controls = new Controls(() => this.parts, this.thread);
  readonly cost = { ms: 0, updates: 0 };
  private readonly changes = new PageChanges(() => this.schedule());
  readonly signals = new PageSignals(
    () => this.parts,
    this.thread,
    this.controls,
    () => this.schedule(),
  );
  private readonly readings = new Map<number, Reading>();
  private waiting?: (report: Report) => void;
  /** Reports made while main was still taking in the one before. */
  private readonly backlog: Report[] = [];
  private cancelLook?: () => void;
  private searchedAt = -Infinity;
  private pending = true;
  private notBefore = 0;
  private lastSignals = "";
  private pokes = { asked: 0, answered: 0 };

  constructor(config: PageConfig) {
    this.parts = new Parts(config, this.changes.shadowRoots);
    this.fallbacks = new Fallbacks(this, config, this.changes.shadowRoots);
    // What the person does next may take the conversation away before the next look.
    const lookNow = () => this.pending && this.lastSignals !== "" && this.backlog.length < 10 && this.look();
    addEventListener("click", lookNow, true);
    navigation.addEventListener("navigate", lookNow);
  }

  configure(config: PageConfig): void {
    this.fallbacks.configure(config);
    this.rematch();
  }

  /** Takes other selectors into use. */
  rematch(): void {
    this.parts = new Parts(this.fallbacks.findings.effective, this.changes.shadowRoots);
    this.thread.distrust();
    this.catchUp();
    this.schedule();
  }

  nextReport(): Promise<Report> {
    return new Promise((resolve) => {
      const kept = this.backlog.shift();
      if (kept) return resolve(kept);
      this.waiting = resolve;
      if (this.pending) this.schedule();
    });
  }

  poke(count: number): void {
    this.pokes.asked = count;
    this.notBefore = 0;
    this.pending = true;
    if (this.waiting) this.look();
  }

  /** Brings the matches and the turns up to date, before something is done to the page. */
  catchUp(): this {
    const changes = this.changes.take();
    this.parts.forget(changes);
    this.thread.update(changes);
    this.fallbacks.note(changes);
    return this;
  }

  private schedule(): void {
    this.pending = true;
    if (this.waiting) this.cancelLook ??= afterFrame(this.notBefore - performance.now(), () => this.look());
  }

  private look(): void {
    const started = performance.now();
    const poked = this.pokes.asked !== this.pokes.answered;
    // Neither a shadow root being attached nor a state such as `:checked` is a mutation.
    if (poked && (started - this.searchedAt > searchEveryMs || this.thread.turns.length < 100)) {
      this.searchedAt = started;
      this.changes.findShadowRoots();
      this.parts.forget();
    }
    this.catchUp();
    this.fallbacks.review(poked);
    this.cancelLook?.();
    this.cancelLook = undefined;
    this.pending = false;
    const { readings, finished } = this.thread.read(started + sliceMs);
    for (const reading of readings) this.readings.set(reading.ref, reading);
    if (finished) this.report(poked);
    else this.schedule();

    const spent = performance.now() - started;
    this.cost.ms += spent;
    if (!poked) this.cost.updates++;
    // The site gets at least three quarters of the time, however long its reply grows.
    this.notBefore = finished ? performance.now() + Math.min(Math.max(leastGapMs, spent * 3), 400) : 0;
  }

  private report(poked: boolean): void {
    const signals = this.signals.read(this.fallbacks);
    const json = JSON.stringify(signals);
    const order = this.thread.takeOrder();
    if (!poked && !order && this.readings.size === 0 && json === this.lastSignals) return;
    this.lastSignals = json;
    this.pokes.answered = this.pokes.asked;
    const report = { signals, order, turns: [...this.readings.values()], poke: this.pokes.asked };
    if (this.waiting) this.waiting(report);
    else this.backlog.push(report);
    this.waiting = undefined;
    this.readings.clear();
  }
}
