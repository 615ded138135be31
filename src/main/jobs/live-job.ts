import type { BridgeError, Failure } from "../../shared/errors";
import type { JobStore, StoredExchange, StoredJob } from "../../shared/job-records";
import type { Job } from "../../shared/methods/jobs";
import type { JobChange } from "../../shared/running-job";

const reportEveryMs = 100;
const maxNotes = 100;

/** A judge may also be one of the targets that it judges. */
export const keyOf = ({ target, role }: Pick<StoredExchange, "target" | "role">) => `${target} ${role}`;

/** A job that this process runs. It reports a count and the time left, and writes itself to the archive. */
export class LiveJob {
  /** Resolves when the job has ended. */
  readonly ended: Promise<void>;
  /** Resolves after its last write, with whether the archive now has all of it. */
  readonly settled: Promise<boolean>;
  private readonly markEnded: () => void;
  private readonly cancelling = new AbortController();
  private readonly exchanges = new Map<string, StoredExchange>();
  private readonly began = Date.now();
  private reportedAt = 0;
  private pendingReport?: NodeJS.Timeout;

  constructor(
    private state: Job,
    private readonly store: JobStore | undefined,
    private readonly onReport: (job: Job) => void,
  ) {
    ({ promise: this.ended, resolve: this.markEnded } = Promise.withResolvers<void>());
    const isWhole = () => store !== undefined && this.record.exchanges.every(({ keepsText }) => keepsText);
    this.settled = this.ended.then(() => this.save().then(isWhole, () => false));
    this.report();
  }

  get job(): Readonly<Job> {
    return this.state;
  }

  get record(): StoredJob {
    return { job: this.state, owner: process.pid, exchanges: [...this.exchanges.values()] };
  }

  /** Aborts when the job is cancelled by its id. */
  get signal(): AbortSignal {
    return this.cancelling.signal;
  }

  cancel(reason: BridgeError): void {
    this.cancelling.abort(reason);
  }

  update(change: JobChange): void {
    const job = { ...this.state, ...change };
    const fraction = change.fraction ?? (job.total ? job.done / job.total : job.fraction);
    const seconds_left = fraction ? Math.round(((Date.now() - this.began) * (1 / fraction - 1)) / 1000) : undefined;
    this.state = { ...job, fraction, seconds_left, notes: job.notes?.slice(0, maxNotes) };
    clearTimeout(this.pendingReport);
    if (Date.now() - this.reportedAt >= reportEveryMs) this.report();
    else this.pendingReport = setTimeout(() => this.report(), reportEveryMs);
  }

  exchange(key: string): StoredExchange | undefined {
    return this.exchanges.get(key);
  }

  setExchange(exchange: StoredExchange): void {
    this.exchanges.set(keyOf(exchange), exchange);
  }

  /** Resolves once the job as it is now has been committed. */
  async save(): Promise<void> {
    await this.store?.saveJob(this.record);
  }

  end(state: Exclude<Job["state"], "running">, error?: Failure): void {
    clearTimeout(this.pendingReport);
    this.state = { ...this.state, state, error, seconds_left: undefined, ended_at: new Date().toISOString() };
    this.report();
    this.markEnded();
  }

  private report(): void {
    this.reportedAt = Date.now();
    this.onReport(this.state);
  }
}
