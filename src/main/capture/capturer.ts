import PQueue from "p-queue";
import type { Capture } from "../../shared/capture";
import type { TargetConfig } from "../../shared/config";
import { textOf } from "../../shared/content";
import { messageOf } from "../../shared/errors";
import type { Transcript, TranscriptEdit, Turn } from "../conversation/transcript";
import type { Log } from "../targets/log";
import { captureOf } from "./capture-of";

const delays = {
  /** Changes within this time are written together. */
  batch: 500,
  /** Each write stores all of a reply that is still growing, so a long one waits this much for each character. */
  perOpenCharacter: 0.25,
  /** A write that failed is tried again after this, doubling up to the longest. */
  firstRetry: 1000,
  longestRetry: 30_000,
};
/** The archive places a run of turns by those before it. */
const contextTurns = 3;

/** The pane that a transcript came from. It may have closed since. */
interface Source {
  readonly config: Pick<TargetConfig, "name" | "history">;
  readonly log: Pick<Log, "warn">;
}

interface Destination {
  /** Resolves with the conversation's id, which is empty if the archive holds nothing of it. */
  capture(capture: Capture): Promise<string>;
  wasDeleted(id: string): boolean;
}

/** How far the archive has caught up with one transcript. */
interface Backlog {
  source: Source;
  unsaved: Set<Turn>;
  /** What the archive was last told of the conversation itself. */
  stored?: { id: string; fromStart: boolean; siteId?: string; title: string };
  /** When a turn was last made while history was off, and what the archive has been told of that. */
  historyOff?: { until: number; told?: Pick<Transcript, "siteId"> };
  failures: number;
  timer?: NodeJS.Timeout;
  /** The timer is one that waits on a long reply. */
  patient?: boolean;
}

/**
 * Writes what panes show to the archive, shortly after it changes. A write that fails is tried again until it works,
 * even if the pane has left that conversation or closed. It never touches a page.
 */
export class Capturer {
  private readonly backlogs = new WeakMap<Transcript, Backlog>();
  private readonly due = new Set<Transcript>();
  private readonly storedComplete = new WeakSet<Turn>();
  private readonly writes = new PQueue({ concurrency: 1 });

  constructor(private readonly archive: Destination) {}

  note(source: Source, { transcript, turns }: Pick<TranscriptEdit, "transcript" | "turns">): void {
    const backlog = this.backlogOf(source, transcript);
    for (const turn of turns) backlog.unsaved.add(turn);
    if (!source.config.history && turns.some((turn) => turn.made && !this.storedComplete.has(turn)))
      backlog.historyOff = { until: Date.now() };
    const headingChanged = (backlog.stored && !isCurrent(backlog.stored, transcript)) || isUntold(backlog, transcript);
    if (backlog.unsaved.size === 0 && !headingChanged) return;
    const [only, other] = backlog.unsaved;
    const growing = only?.open && !other && !headingChanged ? only.content : undefined;
    const length = growing ? textOf(growing.blocks).length + (growing.thinking?.length ?? 0) : 0;
    if (backlog.patient && !growing) {
      clearTimeout(backlog.timer);
      backlog.timer = undefined;
    }
    if (!backlog.timer) backlog.patient = length * delays.perOpenCharacter > delays.batch;
    this.schedule(transcript, backlog, Math.max(delays.batch, length * delays.perOpenCharacter));
  }

  /** Resolves with the conversation's id once all that is known of it is committed, or with nothing if it isn't kept. */
  async save(source: Source, transcript: Transcript): Promise<string | undefined> {
    const backlog = this.backlogOf(source, transcript);
    try {
      const id = await this.writes.add(() => this.write(transcript, backlog));
      backlog.failures = 0;
      return id;
    } catch (error) {
      this.schedule(transcript, backlog, Math.min(delays.firstRetry * 2 ** backlog.failures++, delays.longestRetry));
      throw error;
    }
  }

  /** Tries at once to write all that is waiting. */
  async flush(): Promise<void> {
    for (const transcript of Array.from(this.due)) await this.saveQuietly(transcript);
  }

  private backlogOf(source: Source, transcript: Transcript): Backlog {
    const backlog = this.backlogs.get(transcript) ?? { source, unsaved: new Set(), failures: 0 };
    this.backlogs.set(transcript, backlog);
    return backlog;
  }

  private schedule(transcript: Transcript, backlog: Backlog, delay: number): void {
    this.due.add(transcript);
    const writeWhenSure = () => {
      const doubt = transcript.doubtedUntil - Date.now();
      backlog.timer = doubt > 0 ? setTimeout(writeWhenSure, doubt).unref() : undefined;
      if (doubt <= 0) void this.saveQuietly(transcript);
    };
    backlog.timer ??= setTimeout(writeWhenSure, delay).unref();
  }

  private async saveQuietly(transcript: Transcript): Promise<void> {
    const backlog = this.backlogs.get(transcript);
    await (backlog && this.save(backlog.source, transcript))?.catch((error: unknown) => {
      if (backlog?.failures === 1)
        backlog.source.log.warn(`The archive did not take the conversation; retrying. ${messageOf(error)}`);
    });
  }

  private async write(transcript: Transcript, backlog: Backlog): Promise<string | undefined> {
    clearTimeout(backlog.timer);
    backlog.timer = undefined;
    this.due.delete(transcript);
    if (isUntold(backlog, transcript)) await this.tellHistoryOff(transcript, backlog);
    if (backlog.stored && this.archive.wasDeleted(backlog.stored.id)) backlog.stored = undefined;
    const { turns, fromStart, siteId, title } = transcript;
    const { source, stored, unsaved } = backlog;
    if (!source.config.history || transcript.temporary) {
      unsaved.clear();
      return undefined;
    }

    // A stored turn that is being written again waits for its end, or each step would become a version.
    const rewriting = turns.findIndex((turn) => turn.open && this.storedComplete.has(turn));
    const end = rewriting === -1 ? turns.length : rewriting;
    const firstUnsaved = turns.findIndex((turn) => unsaved.has(turn));
    const first = firstUnsaved === -1 ? end : Math.min(firstUnsaved, end);
    if (end === 0 || (first === end && stored && isCurrent(stored, transcript))) return stored?.id;

    const from = fromStart && !stored?.fromStart ? 0 : Math.max(0, first - contextTurns);
    const capture = captureOf(source.config.name, transcript, from, end);
    const written = turns.slice(from, end);
    backlog.unsaved = new Set(turns.slice(end));
    try {
      const id = await this.archive.capture(capture);
      backlog.stored = id ? { id, fromStart, siteId, title } : undefined;
    } catch (error) {
      for (const turn of written) backlog.unsaved.add(turn);
      throw error;
    }
    for (const [index, turn] of written.entries()) if (capture.turns[index]?.complete) this.storedComplete.add(turn);
    return backlog.stored?.id;
  }

  /** The archive has to know even after a restart, when the page shows these turns like any others. */
  private async tellHistoryOff(transcript: Transcript, { source, historyOff }: Backlog): Promise<void> {
    if (!historyOff) return;
    const capture = captureOf(source.config.name, transcript, Math.max(0, transcript.turns.length - contextTurns));
    await this.archive.capture({ ...capture, history_off_until: historyOff.until });
    historyOff.told = { siteId: capture.site_id };
  }
}

function isUntold({ historyOff }: Backlog, { siteId, temporary }: Transcript): boolean {
  return historyOff !== undefined && !temporary && (!historyOff.told || historyOff.told.siteId !== siteId);
}

function isCurrent(stored: NonNullable<Backlog["stored"]>, { fromStart, siteId, title }: Transcript): boolean {
  return stored.fromStart === fromStart && stored.siteId === siteId && stored.title === title;
}
