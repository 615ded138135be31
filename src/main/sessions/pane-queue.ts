import { AsyncLocalStorage, AsyncResource } from "node:async_hooks";
import PQueue from "p-queue";
import { Emitter } from "../../node/emitter";
import type { WorkQueue } from "../exchange/exchange-pane";
import type { Pane } from "../panes/pane";

/** The queue of the loan that the running code is a part of, if any. */
const loans = new AsyncLocalStorage<PQueue>();

/** Gives work a pane to itself, in order, and keeps the page rendering meanwhile. */
export class PaneQueue implements WorkQueue {
  readonly advanced = new Emitter<void>();
  private readonly queue = new PQueue({ concurrency: 1 });
  private count = 0;
  private loan?: PQueue;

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
    const queue = this.loan && this.loan === loans.getStore() ? this.loan : this.queue;
    return queue.add(AsyncResource.bind(task), { signal: waiting.signal }).finally(() => this.count--);
  }

  /** As `run`, for work that itself calls `run`. Those calls take turns among themselves, and all others wait. */
  lend<Value>(signal: AbortSignal, work: () => Promise<Value>): Promise<Value> {
    return this.run(signal, async () => {
      const outer = this.loan;
      const loan = (this.loan = new PQueue({ concurrency: 1 }));
      try {
        return await loans.run(loan, work);
      } finally {
        await loan.onIdle();
        this.loan = outer;
      }
    });
  }
}
