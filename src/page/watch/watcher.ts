import type { PageConfig } from "../../shared/config";
import type { Reading, Report } from "../../shared/page-calls/chat";
import { handleFaults } from "../dom/faults";
import { PageModel } from "./page-model";

/** The least pause between updates. Each costs more once a reply is long, and then nobody reads along word by word. */
const minGapMs = { usual: 20, longTurn: 80 };
const sliceMs = 30;
const frameWithinMs = 50;
const rescanEveryMs = 2000;
/** A turn that was read only where it changed is read in full once it has been still for this long. */
const rereadAfterMs = 1000;
const maxQueued = 10;
/** The pause after an exception. It doubles while updates keep failing, so that a lasting fault costs little CPU. */
const retryMs = { first: 250, max: 4000 };

type Outcome = { report: Report } | { error: unknown };

/** Runs work after the next frame, when reading styles forces no extra layout. Returns a function that cancels it. */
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

/** Updates the model when the page changes, and never otherwise, and reports to main what is new. */
export class Watcher {
  readonly page: PageModel;
  private readonly spent = { ms: 0, updates: 0 };
  private readonly readings = new Map<number, Reading>();
  /** Answers main's open `nextReport` call. */
  private waiting?: (outcome: Outcome) => void;
  /** Reports and exceptions that came while main had no call open, oldest first. */
  private readonly queue: Outcome[] = [];
  private cancelUpdate?: () => void;
  private reread?: ReturnType<typeof setTimeout>;
  private rescannedAt = -Infinity;
  private pending = true;
  private notBefore = 0;
  private lastSignals = "";
  private readonly pokes = { asked: 0, answered: 0 };
  /** Set from an exception until the next report. */
  private failure?: { at: number; pauseMs: number };

  constructor(config: PageConfig) {
    this.page = new PageModel(config, () => this.schedule());
    handleFaults((error) => this.fail(error));
    // A click or a navigation can remove the conversation before the scheduled update has read its last change.
    const flush = () => this.pending && this.lastSignals !== "" && this.queue.length < maxQueued && this.update();
    addEventListener("click", flush, true);
    navigation.addEventListener("navigate", flush);
  }

  get cost(): { ms: number; updates: number } {
    return { ...this.spent };
  }

  /** Resolves once something has changed. After an exception in the script it rejects, and the next report is full. */
  async nextReport(): Promise<Report> {
    const outcome =
      this.queue.shift() ??
      (await new Promise<Outcome>((resolve) => {
        this.waiting = resolve;
        if (this.pending) this.schedule();
      }));
    if ("error" in outcome) throw outcome.error;
    return outcome.report;
  }

  /** Has everything reported again, for a caller that may have missed earlier reports. */
  restart(): void {
    if (this.lastSignals === "") return;
    this.page.reset();
    this.queue.length = 0;
    this.lastSignals = "";
    this.pending = true;
  }

  /** Asks for a report even if nothing has changed. */
  poke(count: number): void {
    this.pokes.asked = count;
    this.notBefore = this.failure ? this.failure.at + retryMs.first : 0;
    this.unschedule();
    if (this.waiting && this.notBefore <= performance.now()) this.update();
    else this.schedule();
  }

  private schedule(): void {
    this.pending = true;
    if (this.waiting) this.cancelUpdate ??= afterFrame(this.notBefore - performance.now(), this.update);
  }

  private unschedule(): void {
    this.cancelUpdate?.();
    this.cancelUpdate = undefined;
  }

  private readonly update = (): void => {
    try {
      this.readChanges();
    } catch (error) {
      this.fail(error);
    }
  };

  private readonly rereadSkimmed = (): void => {
    this.page.thread.rereadSkimmed();
    this.schedule();
  };

  private readChanges(): void {
    const { page } = this;
    const started = performance.now();
    const poked = this.pokes.asked !== this.pokes.answered;
    if (poked && (started - this.rescannedAt > rescanEveryMs || page.thread.turns.length < 100)) {
      this.rescannedAt = started;
      page.rescan();
    }
    page.refresh().detector.update(poked);
    // Main decides that a reply has ended only on the answer to a poke.
    if (poked) page.thread.rereadSkimmed();
    this.unschedule();
    this.pending = false;
    const { readings, finished } = page.thread.read(started + sliceMs);
    for (const reading of readings) this.readings.set(reading.ref, reading);
    if (finished) this.report(poked);
    else this.schedule();

    clearTimeout(this.reread);
    if (page.thread.hasSkimmed) this.reread = setTimeout(this.rereadSkimmed, rereadAfterMs);

    const spent = performance.now() - started;
    this.spent.ms += spent;
    if (!poked) this.spent.updates++;
    // Pausing for three times the update's cost leaves the site most of the CPU, however long its reply grows.
    const gapMs = page.thread.hasSkimmed ? minGapMs.longTurn : minGapMs.usual;
    this.notBefore = finished ? performance.now() + Math.min(Math.max(gapMs, spent * 3), 400) : 0;
  }

  private report(poked: boolean): void {
    const signals = this.page.signals.read(this.page.detector, poked);
    const json = JSON.stringify(signals);
    const order = this.page.thread.takeOrder();
    if (!poked && !order && this.readings.size === 0 && json === this.lastSignals) return;
    this.lastSignals = json;
    this.pokes.answered = this.pokes.asked;
    this.failure = undefined;
    this.deliver({ report: { signals, order, turns: [...this.readings.values()], poke: this.pokes.asked } });
    this.readings.clear();
  }

  private fail(error: unknown): void {
    const pauseMs = this.failure ? Math.min(this.failure.pauseMs * 2, retryMs.max) : retryMs.first;
    this.failure = { at: performance.now(), pauseMs };
    this.notBefore = this.failure.at + pauseMs;
    this.unschedule();
    this.page.reset();
    this.readings.clear();
    this.lastSignals = "";
    this.pending = true;
    // A callback that throws on every mutation must not fill the queue.
    const last = this.queue.at(-1);
    if (!last || "report" in last) this.deliver({ error });
  }

  private deliver(outcome: Outcome): void {
    if (this.waiting) this.waiting(outcome);
    else this.queue.push(outcome);
    this.waiting = undefined;
  }
}
