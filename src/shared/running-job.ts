import type { Caller } from "./caller";
import type { Job } from "./methods/jobs";

export type JobAbout = Pick<Job, "kind" | "writes" | "title" | "path" | "resume">;
export type JobChange = Partial<Pick<Job, "done" | "total" | "fraction" | "path" | "summary" | "counts" | "notes">>;

/** A job as its own work sees it. */
export interface RunningJob {
  id: string;
  /** Aborts when the caller or `jobs.cancel` cancels. */
  signal: AbortSignal;
  update: (change: JobChange) => void;
}

/** Runs work as a job that can be listed and cancelled. */
export interface JobRunner {
  run<Value>(about: JobAbout, caller: Caller, work: (job: RunningJob) => Promise<Value>): Promise<Value>;
}
