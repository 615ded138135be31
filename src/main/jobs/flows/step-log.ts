import { BridgeError, toBridgeError } from "../../../shared/errors";
import type { StepResult } from "../../../shared/methods/flows";
import { logIfUnexpected } from "../../targets/error-log";

export type StepPlace = Pick<StepResult, "line" | "verb" | "depth" | "pass">;

/** An error, with the innermost step in which it happened. */
export class StepFailure extends BridgeError {
  constructor(
    readonly error: BridgeError,
    readonly step: StepResult,
  ) {
    super(error.reason ?? error.code, error.message, error.details);
  }

  /** The same failure, with more said about it. */
  reworded(message: string): StepFailure {
    return new StepFailure(new BridgeError(this.reason ?? this.code, message, this.details), this.step);
  }
}

export interface StepListener {
  /** So many more steps are known to be coming. */
  planned: (count: number) => void;
  /** A step has begun or ended. */
  changed: (step: StepResult) => void;
}

/** The steps that one run has performed, in the order in which they began. */
export class StepLog {
  readonly results: StepResult[] = [];

  constructor(
    private readonly signal: AbortSignal,
    private readonly listener: Partial<StepListener>,
  ) {}

  plan(count: number): void {
    this.listener.planned?.(count);
  }

  /** Performs a step and notes how it went. Whatever it throws comes out as a StepFailure. */
  async run(place: StepPlace, work: (step: StepResult) => Promise<void>): Promise<void> {
    const step: StepResult = { index: this.results.length, ...place, status: "running", elapsed_ms: 0 };
    const began = Date.now();
    this.results.push(step);
    this.listener.changed?.(step);
    try {
      this.signal.throwIfAborted();
      await work(step);
      step.status = "passed";
    } catch (thrown) {
      step.status = "failed";
      if (thrown instanceof StepFailure) throw thrown;
      logIfUnexpected(thrown, "run");
      const error = toBridgeError(thrown);
      // Each flow step is a one-step `act`, whose "Step 1 of 1" prefix would be mistaken for the flow's own count.
      const message = error.message.replace(/^Step 1 of 1 \(\w+\): /, "");
      step.error = { code: error.code, message };
      throw new StepFailure(error, step).reworded(message);
    } finally {
      step.elapsed_ms = Date.now() - began;
      this.listener.changed?.(step);
    }
  }
}
