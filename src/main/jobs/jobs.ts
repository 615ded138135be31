import { randomBytes } from "node:crypto";
import type { Emitter } from "../../node/emitter";
import { eventually, neverAborts } from "../../node/deadline";
import { isAlive } from "../../node/processes";
import type { Caller } from "../../shared/caller";
import { BridgeError, cancelled, hasReason, toBridgeError, type Failure } from "../../shared/errors";
import type { AppEvent } from "../../shared/events";
import type { ExchangeMarks, JobStore, StoredJob } from "../../shared/job-records";
import type { Job } from "../../shared/methods/jobs";
import type { JobAbout, JobRunner, RunningJob } from "../../shared/running-job";
import { preview } from "../conversation/preview";
import { LiveJob } from "./live-job";
import { storedFailure } from "./stored-failure";

/** Finished jobs that stay in memory because the archive doesn't have them whole: it failed, or keeps no text. */
const keptUnstored = 50;
const drainMs = 1500;

/** The registry of jobs: those that this process runs, and those that the archive remembers. */
export class Jobs implements JobRunner {
  private readonly live = new Map<string, LiveJob>();
  private store?: JobStore;

  constructor(private readonly events: Emitter<AppEvent>) {}

  get busy(): boolean {
    return this.running.length > 0;
  }

  /** The jobs that are in memory: the running ones, and those whose text the archive doesn't keep. */
  get inMemory(): StoredJob[] {
    return [...this.live.values()].map(({ record }) => record);
  }

  get running(): LiveJob[] {
    return [...this.live.values()].filter(({ job }) => job.state === "running");
  }

  /** The archive runs its imports as jobs, so it can be given only after both exist. */
  keepIn(store: JobStore): void {
    this.store = store;
  }

  /** Registers a job as running. With an `id`, it takes up a stored job again. */
  begin(about: JobAbout & Partial<Job>, progress: Caller["progress"]): LiveJob {
    const started_at = new Date().toISOString();
    const id = about.id ?? randomBytes(5).toString("hex");
    const job: Job = { started_at, ...about, id, state: "running", done: 0, ended_at: undefined, error: undefined };
    const live = new LiveJob(job, this.store, (now) => {
      progress({ type: "job", job: now });
      this.events.emit({ type: "job", job: now });
    });
    this.live.delete(id);
    this.live.set(id, live);
    void live.settled.then((storedWhole) => this.forget(live, storedWhole));
    return live;
  }

  async run<Value>(about: JobAbout, caller: Caller, work: (job: RunningJob) => Promise<Value>): Promise<Value> {
    const live = this.begin(about, caller.progress);
    const signal = AbortSignal.any([caller.signal, live.signal]);
    // A job that can't be recorded, as on a full disk, still runs.
    live.save().catch(() => {});
    const end = (state: "done" | "failed", error?: Failure) => {
      if (hasReason(live.signal.reason, "interrupted")) live.end("failed", live.signal.reason.toJSON());
      else live.end(signal.aborted ? "cancelled" : state, error);
    };
    try {
      const value = await work({ id: live.job.id, signal, update: (change) => live.update(change) });
      end("done");
      return value;
    } catch (error) {
      end("failed", storedFailure(toBridgeError(error).toJSON()));
      throw error;
    }
  }

  /** The newest first. */
  async list(limit: number): Promise<Job[]> {
    const live = [...this.live.values()].map(({ record }) => record);
    const stored = ((await this.store?.listJobs(limit)) ?? []).map((record) => this.current(record));
    const all = new Map([...live.reverse(), ...stored].map((record) => [record.job.id, listed(record)]));
    const newest = [...all.values()].sort((a, b) => b.started_at.localeCompare(a.started_at));
    return newest.filter(({ state }, index) => limit === 0 || index < limit || state === "running");
  }

  async find(id: string): Promise<StoredJob> {
    const found = this.live.get(id)?.record ?? (await this.store?.findJob(id));
    if (!found) throw new BridgeError("E014", `There is no job ${id}. List them with \`ai-cli-bridge jobs\`.`);
    return this.current(found);
  }

  /** A session's rounds, the oldest first. With a limit, at least so many of the latest. */
  async roundsOf(session: string, limit?: number): Promise<StoredJob[]> {
    const live = [...this.live.values()].map(({ record }) => record).filter(({ job }) => job.session === session);
    const stored = ((await this.store?.roundsOf(session, limit)) ?? []).map((record) => this.current(record));
    const all = new Map([...stored, ...live].map((record) => [record.job.id, record]));
    return [...all.values()].sort((a, b) => a.job.started_at.localeCompare(b.job.started_at));
  }

  async mark(id: string, position: number, marks: ExchangeMarks): Promise<void> {
    const live = this.live.get(id);
    const exchange = live?.record.exchanges[position];
    if (exchange) live.setExchange({ ...exchange, ...marks });
    await this.store?.markExchange(id, position, marks);
  }

  /** The job once it has ended, or as it stands when the time is up. It may be running in another process. */
  async awaitEnd(id: string, seconds: number | undefined, { signal, progress }: Caller): Promise<Job> {
    let { job } = await this.find(id);
    await eventually((seconds ?? Infinity) * 1000, signal, async () => {
      const before = job;
      job = (await this.find(id)).job;
      if (job.done !== before.done) progress({ type: "job", job });
      return job.state !== "running";
    });
    return job;
  }

  /** Returns whether it was running. */
  async cancel(id: string): Promise<boolean> {
    const running = this.running.find(({ job }) => job.id === id);
    running?.cancel(cancelled());
    if (running) return true;
    const { job, owner } = await this.find(id);
    if (job.state !== "running") return false;
    throw new BridgeError(
      "E005",
      `Job ${id} belongs to another command (process ${owner}). Stop it with Ctrl-C there.`,
    );
  }

  /** Drops finished jobs from memory, so that only what the archive still has of them can be read. */
  forgetFinished(which: (job: Job) => boolean = () => true): void {
    for (const [id, { job }] of this.live) if (job.state !== "running" && which(job)) this.live.delete(id);
  }

  /** The app is quitting. Work stops before its panes close, so that no row is counted as failed for that. */
  interrupt(): void {
    for (const live of this.running) if (live.job.kind !== "round") live.cancel(interrupted(live.job));
  }

  /** Gives the jobs that are ending a moment to be written. Any other counts as interrupted from then on. */
  async drain(): Promise<void> {
    await eventually(drainMs, neverAborts, () => !this.busy);
    await Promise.all(
      [...this.live.values()].flatMap(({ job, settled }) => (job.state === "running" ? [] : [settled])),
    );
  }

  /** A stored job as it stands now. One that is "running" in a process that has gone was interrupted. */
  private current(stored: StoredJob): StoredJob {
    const { job, owner } = stored;
    const live = this.live.get(job.id);
    if (live) return live.record;
    const runsElsewhere = (job.kind === "import" || job.kind === "export") && owner !== process.pid && isAlive(owner);
    if (job.state !== "running" || runsElsewhere) return stored;
    return { ...stored, job: { ...job, state: "failed", error: interrupted(job).toJSON() } };
  }

  private forget(ended: LiveJob, storedWhole: boolean): void {
    const { id } = ended.job;
    if (storedWhole && this.live.get(id) === ended) this.live.delete(id);
    const finished = [...this.live.values()].filter(({ job }) => job.state !== "running");
    for (const { job } of finished.slice(0, -keptUnstored)) this.live.delete(job.id);
  }
}

function interrupted({ kind, id }: Job): BridgeError {
  const next =
    kind === "round"
      ? `Nothing is sent again; \`ai-cli-bridge wait ${id}\` looks for the reply.`
      : "Run its command again to go on.";
  return new BridgeError("interrupted", `The app ended while this job was running. ${next}`);
}

function listed({ job, exchanges }: StoredJob): Job {
  const prompt = exchanges.find(({ keepsText }) => keepsText)?.prompt;
  return prompt === undefined ? job : { ...job, prompt: preview(prompt) };
}
