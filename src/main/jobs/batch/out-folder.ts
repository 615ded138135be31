import { realpathSync } from "node:fs";
import { join, normalize } from "node:path";
import { eventually } from "../../../node/deadline";
import { makeFolder } from "../../../node/private-files";
import { writePrivateFile } from "../../../node/write-file";
import { BridgeError } from "../../../shared/errors";
import { fileOfBlock, safeName } from "../../../shared/file-names";
import type { RowStatus } from "../../../shared/methods/batch";
import type { Reply } from "../../../shared/methods/chat";
import { Lock } from "../../targets/lock";
import { toCsv } from "../write-csv";
import { Journal, type JournalEntry } from "./journal";
import type { Task } from "./plan";
import { columnKey } from "./table";

export const resultFiles = ["results.csv", "results.jsonl"] as const;
const ownColumns = ["row", "target", "status", "reply", "conversation_url", "reply_file", "error"];
const windDownMs = 30_000;

/** The folders that this process is using, each with its run's signal. A lock file only keeps other processes out. */
const inUse = new Map<string, AbortSignal>();

export function statusOf(entry: JournalEntry | undefined): RowStatus {
  return entry === undefined ? "pending" : entry.status === "sending" ? "unsure" : entry.status;
}

/** Refuses a file that a flow would save over the batch's own. */
export function checkNotBatchFile(name: string, where = ""): void {
  if (/^(results\.(csv|jsonl)$|\.batch[\\/])/i.test(normalize(name)))
    throw new BridgeError("E014", `${where}${name} is the batch's own file. Save under another name.`);
}

/** A batch's folder, held by one run at a time. */
export class OutFolder {
  private constructor(
    readonly path: string,
    readonly journal: Journal,
  ) {}

  static async use<Value>(out: string, signal: AbortSignal, work: (folder: OutFolder) => Promise<Value>) {
    makeFolder(join(out, ".batch"));
    const state = realpathSync(join(out, ".batch"));
    const busy = () =>
      new BridgeError("already_running", `Another batch is writing to ${out}. Let it finish, or use another --out.`);
    // A run that was just interrupted is still closing its panes.
    await eventually(windDownMs, signal, () => !inUse.get(state)?.aborted);
    if (inUse.has(state)) throw busy();
    let lock: Lock;
    try {
      lock = new Lock(state, "batch", "");
    } catch (error) {
      throw error instanceof BridgeError ? busy() : error;
    }
    inUse.set(state, signal);
    try {
      return await work(new OutFolder(out, new Journal(join(state, "journal.jsonl"))));
    } finally {
      inUse.delete(state);
      lock.release();
    }
  }

  /** The path within the folder, without an extension, that belongs to a row on a target. */
  stemOf(task: Task, target: string): string {
    const title = safeName(task.prompt.slice(0, 40), "reply");
    const stem = `${target}/${String(task.number).padStart(4, "0")}-${title}`;
    return (this.journal.files.get(`${stem}.md`) ?? task.key) === task.key ? stem : `${stem}-${task.key}`;
  }

  /** Writes a reply, with its artifacts and images beside it, and returns its path within the folder. */
  writeReply(task: Task, { target, text, blocks }: Pick<Reply, "target" | "text" | "blocks">): string {
    const stem = this.stemOf(task, target);
    writePrivateFile(join(this.path, `${stem}.md`), `${text}\n`);
    const extras = blocks.flatMap((block) => (block.type === "text" ? [] : (fileOfBlock(block) ?? [])));
    for (const [index, { name, contents }] of extras.entries())
      writePrivateFile(join(this.path, `${stem}.${index + 1}-${name}`), contents);
    return `${stem}.md`;
  }

  /** Writes a line for each row on each target, in input order. */
  writeResults(columns: string[], tasks: Task[], targets: string[]): void {
    const taken = new Set([...ownColumns, ...columns].map(columnKey));
    const renamed = columns.map((column) => {
      if (!ownColumns.some((own) => columnKey(own) === columnKey(column))) return column;
      let name = `input_${column}`;
      while (taken.has(columnKey(name))) name = `input_${name}`;
      return name;
    });
    const made = [...new Set(this.journal.entries.flatMap(({ variables = {} }) => Object.keys(variables)))];
    const madeColumns = made.map((name) => (taken.has(columnKey(name)) ? `flow_${name}` : name));
    const header = ["row", ...renamed, ...ownColumns.slice(1), ...madeColumns];
    const rows = tasks.flatMap((task) =>
      targets.map((target) => {
        const entry = this.journal.find(target, task.key);
        const { reply = "", url = null, file = null, error = null } = entry ?? {};
        const cells = columns.map((column) => task.cells.get(column) ?? null);
        const values = made.map((name) => entry?.variables?.[name] ?? null);
        return [task.number, ...cells, target, statusOf(entry), reply, url, file, error, ...values];
      }),
    );
    const line = (row: unknown[]) => JSON.stringify(Object.fromEntries(header.map((name, at) => [name, row[at]])));
    writePrivateFile(join(this.path, "results.jsonl"), rows.map((row) => `${line(row)}\n`).join(""));
    writePrivateFile(join(this.path, "results.csv"), toCsv([header, ...rows]));
  }
}
