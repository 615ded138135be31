import { sleep } from "../../node/deadline";

/** Keeps automated prompts and page loads on one account apart. */
export class Pace {
  private last = -Infinity;

  /** Waits for the next turn and takes it. */
  async take(intervalMs: number, signal: AbortSignal): Promise<void> {
    for (let wait; (wait = this.last + intervalMs - Date.now()) > 0;) await sleep(wait, signal);
    this.mark();
  }

  mark(): void {
    this.last = Date.now();
  }
}
