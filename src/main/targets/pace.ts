import PQueue from "p-queue";
import { abortable, sleep } from "../../node/deadline";

/** Keeps automated prompts and page loads on one account apart, across all of its panes. */
export class Pace {
  private last = -Infinity;
  private readonly turns = new PQueue({ concurrency: 1 });

  /** Waits for the next turn and takes it. */
  async take(intervalMs: number, signal: AbortSignal): Promise<void> {
    (await this.reserve(intervalMs, signal))();
  }

  /**
   * Waits for the next turn and keeps it until the returned function is called, so that the interval counts from the
   * press of Send however long the composer takes to fill.
   */
  async reserve(intervalMs: number, signal: AbortSignal): Promise<() => void> {
    if (intervalMs === 0) return () => {};
    const [granted, released] = [Promise.withResolvers<void>(), Promise.withResolvers<void>()];
    void this.turns.add(() => {
      granted.resolve();
      return released.promise;
    });
    try {
      await abortable(granted.promise, signal);
      for (let wait; (wait = this.last + intervalMs - Date.now()) > 0;) await sleep(wait, signal);
    } catch (error) {
      released.resolve();
      throw error;
    }
    return () => {
      this.last = Date.now();
      released.resolve();
    };
  }
}
