import { randomUUID } from "node:crypto";
import type { Emitter } from "../../node/emitter";
import type { Caller } from "../../shared/caller";
import { BridgeError, cancelled, toBridgeError } from "../../shared/errors";
import type { AppEvent } from "../../shared/events";
import type { Job } from "../../shared/methods/jobs";
import type { JobAbout, JobRunner, RunningJob } from "../../shared/running-job";

const keptJobs = 50;
const reportEveryMs = 100;

/** Long work: it reports a count and the time left, and anyone can watch or cancel it. */
export class Jobs implements JobRunner {
  private readonly jobs = new Map<string, { job: Job; controller: AbortController }>();

  constructor(private readonly events: Emitter<AppEvent>) {}

  get busy(): boolean {
    return [...this.jobs.values()].some(({ job }) => job.state === "running");
  }

  async run<Value>(about: JobAbout, caller: Caller, work: (job: RunningJob) => Promise<Value>): Promise<Value> {
    const started = Date.now();
    const job: Job = {
      ...about,
      id: randomUUID(),
      state: "running",
      started_at: new Date(started).toISOString(),
      done: 0,
    };
    const controller = new AbortController();
    const signal = AbortSignal.any([caller.signal, controller.signal]);
    this.forgetOld();
    this.jobs.set(job.id, { job, controller });

    let reported = 0;
    const report = () => {
      reported = Date.now();
      caller.progress({ type: "job", job: { ...job } });
      this.events.emit({ type: "job", job: { ...job } });
    };
    let pending: NodeJS.Timeout | undefined;
    const update: RunningJob["update"] = (change) => {
      Object.assign(job, change);
      job.fraction = change.fraction ?? (job.total ? job.done / job.total : job.fraction);
      if (job.fraction) job.seconds_left = Math.round(((Date.now() - started) * (1 / job.fraction - 1)) / 1000);
      clearTimeout(pending);
      if (Date.now() - reported >= reportEveryMs) report();
      else pending = setTimeout(report, reportEveryMs);
    };

    report();
    try {
      const value = await work({ signal, update });
      job.state = signal.aborted ? "cancelled" : "done";
      return value;
    } catch (error) {
      job.state = signal.aborted ? "cancelled" : "failed";
      job.error = toBridgeError(error).toJSON();
      throw error;
    } finally {
      clearTimeout(pending);
      delete job.seconds_left;
      report();
    }
  }

  /** The newest first. */
  list(): Job[] {
    return [...this.jobs.values()].map(({ job }) => job).reverse();
  }

  cancel(id: string): void {
    const known = this.jobs.get(id);
    if (!known) throw new BridgeError("E014", `There is no job ${id}. List them with jobs.list.`);
    known.controller.abort(cancelled());
  }

  private forgetOld(): void {
    for (const [id, { job }] of this.jobs) {
      if (this.jobs.size < keptJobs) return;
      if (job.state !== "running") this.jobs.delete(id);
    }
  }
}
