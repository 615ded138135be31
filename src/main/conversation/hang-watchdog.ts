import type { Pane } from "../panes/pane";
import { pageTimings } from "./timings";

/** Ends a page that has stopped answering, and tells a frozen process from one that is busy running a script. */
export class HangWatchdog {
  private timer?: NodeJS.Timeout;
  private waiters = 0;

  constructor(
    private readonly pane: Pane,
    private readonly isExcused: () => boolean,
    private readonly onHang: () => void,
  ) {}

  /** The page has been asked something. */
  start(): void {
    if (this.timer) return;
    const { watchdogStep, frozen, busy } = pageTimings;
    // Counted in steps, so that a machine waking from sleep is not taken for a hung page.
    let [unanswered, unresponsive, pinging] = [0, 0, false];
    const step = () => {
      if (this.isExcused()) return;
      unanswered += watchdogStep;
      unresponsive += watchdogStep;
      if (unresponsive >= frozen || (unanswered >= busy && this.waiters === 0)) {
        this.stop();
        return this.onHang();
      }
      if (pinging) return;
      pinging = true;
      void this.pane.ping().then((alive) => {
        pinging = false;
        if (alive) unresponsive = 0;
      });
    };
    this.timer = setInterval(step, watchdogStep).unref();
  }

  /** The page has answered, or has gone. */
  stop(): void {
    clearInterval(this.timer);
    this.timer = undefined;
  }

  /** A busy page is left alone while this work, which has a deadline of its own, waits for it. */
  async spare<Value>(work: () => Promise<Value>): Promise<Value> {
    this.waiters++;
    try {
      return await work();
    } finally {
      this.waiters--;
    }
  }
}
