import type { Caller } from "../../../shared/caller";
import type { ParsedParams } from "../../../shared/methods";
import type { JournalEntry } from "./journal";
import { statusOf, type OutFolder } from "./out-folder";
import type { Task } from "./plan";

/** After so many bad rows in a row, the fault is not theirs. */
export const maxFailuresInARow = 3;

export interface LaneParts extends Caller {
  params: ParsedParams<"batch">;
  folder: OutFolder;
  /** A row has come to an end in this lane, good or bad. */
  settled: (sent: boolean) => void;
}

/** One target's share of a batch. */
export abstract class Lane<Row extends Task = Task, Parts extends LaneParts = LaneParts> {
  /** The rows that still need looking up or sending. */
  readonly todo: Row[];

  constructor(
    readonly name: string,
    protected readonly parts: Parts,
    tasks: Row[],
  ) {
    this.todo = tasks.filter((task) => this.entryOf(task)?.open || this.sends(task));
  }

  /** Throws the reason if it has to stop before its last row. */
  abstract run(): Promise<void>;

  protected entryOf(task: Task): JournalEntry | undefined {
    return this.parts.folder.journal.find(this.name, task.key);
  }

  protected sends(task: Task): boolean {
    const entry = this.entryOf(task);
    return !entry?.taken || this.parts.params.resend.some((status) => status === statusOf(entry));
  }

  protected note(task: Task, entry: Omit<JournalEntry, "target" | "key" | "row">): void {
    this.parts.folder.journal.add({ target: this.name, key: task.key, row: task.number, ...entry });
  }
}
