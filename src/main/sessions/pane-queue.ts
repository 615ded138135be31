import PQueue from "p-queue";
import { Emitter } from "../../node/emitter";
import type { WorkQueue } from "../exchange/exchange-pane";
import type { Pane } from "../panes/pane";

/** Gives work a pane to itself, in order, and keeps the page rendering meanwhile. */
export class PaneQueue implements WorkQueue {
  readonly advanced = new Emitter<void>();
  private readonly queue = new PQueue({ concurrency: 1 });
  private count = 0;

  constructor(private readonly pane: Pane) {}

  get busy(): boolean {
    return this.count > 0;
  }

  async run<Value>(signal: AbortSignal, work: () => Promise<Value>): Promise<Value> {
    signal.throwIfAborted();
    // p-queue frees a task's place as soon as its signal aborts, so it gets one that aborts only during the wait.
    const waiting = new AbortController();
    const leave = () => waiting.abort(signal.reason);
    signal.addEventListener("abort", leave, { once: true });
    const task = async () => {
      signal.removeEventListener("abort", leave);
      const release = this.pane.keepAwake();
      try {
        return await work();
      } finally {
        release();
        this.advanced.emit();
      }
    };
    this.count++;
    return this.queue.add(task, { signal: waiting.signal }).finally(() => this.count--);
  }
}
