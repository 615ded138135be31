import { BridgeError, callerGone, cancelled, causeOf, toBridgeError, type Failure } from "../../../shared/errors";
import { logError } from "../../targets/error-log";
import { RunJournal } from "../flows/run-journal";
import { storedFailure } from "../stored-failure";
import { dueAt, type ScheduleStore, type StoredSchedule } from "./schedule-store";

/** Timers stand still while the computer sleeps, so the clock is read at least this often. */
const longestWaitMs = 20_000;

/** An error's other details can hold a whole reply. */
const keptOf = (failure: Failure): Failure => ({ ...storedFailure(failure), details: { cause: causeOf(failure) } });

export interface ScheduledRun {
  schedule: StoredSchedule;
  journal: RunJournal;
  signal: AbortSignal;
  began: (jobId: string) => void;
}

export interface SchedulerParts {
  store: ScheduleStore;
  /** Does one run, and throws if it fails. */
  perform: (run: ScheduledRun) => Promise<void>;
  failed: (name: string) => void;
}

/**
 * Starts each schedule when its time has come. However many times were missed, there is one run for them, and a time
 * that passes during a run is skipped. A run is written down before it begins, so a restart never repeats it.
 */
export class Scheduler {
  private readonly running = new Map<string, { stop: AbortController; ended: Promise<void> }>();
  /** Schedules whose run could not be written down, of which the person has been told. */
  private readonly unwritable = new Set<string>();
  private timer?: NodeJS.Timeout;
  private stopped = false;

  constructor(private readonly parts: SchedulerParts) {}

  get store(): ScheduleStore {
    return this.parts.store;
  }

  isRunning(name: string): boolean {
    return this.running.has(name);
  }

  /** Starts what is due, and sets the timer. Call it at the start and after any change to the store. */
  review(): void {
    if (this.stopped) return;
    clearTimeout(this.timer);
    let wait = longestWaitMs;
    try {
      for (const schedule of this.parts.store.all()) {
        if (schedule.paused || this.isRunning(schedule.name)) continue;
        const left = schedule.last?.state === "running" ? 0 : (dueAt(schedule)?.getTime() ?? Infinity) - Date.now();
        if (left > 0) wait = Math.min(wait, left);
        else void this.start(schedule);
      }
    } catch (error) {
      logError(error, "schedules");
    }
    this.timer = setTimeout(() => this.review(), wait);
  }

  async runNow(name: string): Promise<void> {
    const schedule = this.parts.store.require(name);
    if (this.isRunning(name))
      throw new BridgeError("already_running", `${name} is running now. Wait until it has ended.`);
    await this.start(schedule);
  }

  async cancel(name: string): Promise<void> {
    const run = this.running.get(name);
    run?.stop.abort(cancelled());
    await run?.ended;
  }

  /** For the app's end. Runs stay written down as unfinished, and the next start takes them up. */
  stop(): void {
    this.stopped = true;
    clearTimeout(this.timer);
    for (const { stop } of this.running.values()) stop.abort(callerGone());
  }

  private start(schedule: StoredSchedule): Promise<void> {
    const { name } = schedule;
    const stop = new AbortController();
    const ended = this.attempt(schedule, stop.signal).then(
      () => {
        this.running.delete(name);
        this.unwritable.delete(name);
        this.review();
      },
      // The disk is full or read-only. The timer tries again, since doing so at once would never end.
      (error: unknown) => {
        this.running.delete(name);
        logError(error, `schedule ${name}`);
        if (!this.unwritable.has(name)) this.parts.failed(name);
        this.unwritable.add(name);
      },
    );
    this.running.set(name, { stop, ended });
    return ended;
  }

  private async attempt(schedule: StoredSchedule, signal: AbortSignal): Promise<void> {
    const { store, perform, failed } = this.parts;
    const { name } = schedule;
    const unfinished = schedule.last?.state === "running" ? schedule.last : undefined;
    const last = unfinished ?? { state: "running" as const, started_at: new Date().toISOString() };
    const journal = new RunJournal(store.journalPath(name), new Date(last.started_at));
    if (!unfinished) journal.clear();
    store.update(name, { last });
    const began = (jobId: string) => {
      if (last.job_id !== jobId) store.update(name, { last: Object.assign(last, { job_id: jobId }) });
    };
    const error = await perform({ schedule, journal, signal, began }).then(
      (): Failure | undefined => undefined,
      (thrown: unknown) => keptOf(toBridgeError(thrown).toJSON()),
    );
    if (this.stopped) return;
    const ended_at = new Date().toISOString();
    store.update(name, {
      // The clock may have been set back, and a time that has been run must not come again.
      settled_until: ended_at > schedule.settled_until ? ended_at : schedule.settled_until,
      last: { ...last, state: error ? "failed" : "passed", ended_at, error },
    });
    journal.delete();
    if (error && !signal.aborted && causeOf(error) !== "cancelled") failed(name);
  }
}
