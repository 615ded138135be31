import type { Failure } from "../../shared/errors";
import type { JobChange } from "../../shared/running-job";
import type { Operation } from "./operations";

export interface WorkerSetup {
  database: string;
  files: string;
  /** Its first number becomes 1 to cancel. Shared memory, because a busy worker reads no messages. */
  cancel: Int32Array;
}

export type ToWorker = { type: "call"; id: number; operation: Operation; input: unknown } | { type: "close" };

export type FromWorker =
  | { type: "result"; id: number; value: unknown }
  | { type: "failure"; id: number; failure: Failure; stack?: string }
  | { type: "progress"; id: number; change: JobChange }
  | { type: "warning"; id: number; warning: string };
