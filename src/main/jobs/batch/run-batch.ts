import { existsSync, realpathSync } from "node:fs";
import { join } from "node:path";
import type { Caller } from "../../../shared/caller";
import { BridgeError, toBridgeError, type Failure } from "../../../shared/errors";
import type { ParsedParams, Result } from "../../../shared/methods";
import type { RowStatus } from "../../../shared/methods/batch";
import type { RunningJob } from "../../../shared/running-job";
import { logIfUnexpected } from "../../targets/error-log";
import type { Lane, LaneParts } from "./lane";
import { resultFiles, statusOf, type OutFolder } from "./out-folder";
import type { Task } from "./plan";
import { rowNotes } from "./row-notes";

export interface Batch {
  params: ParsedParams<"batch">;
  columns: string[];
  tasks: Task[];
  /** Whether the archive may keep what each lane's site said. */
  keepsText: (lane: string) => boolean;
  lanes: (parts: LaneParts) => Lane[];
}

/** Refuses a folder in which the batch would write over something that isn't its own, or mix two inputs. */
function checkFolder({ path, journal }: OutFolder, { params, tasks }: Batch): void {
  const results = resultFiles.map((name) => join(path, name)).filter((file) => existsSync(file));
  if (results.some((file) => params.file && realpathSync(file) === realpathSync(params.file)))
    throw new BridgeError(
      "folder_taken",
      `The results would replace ${params.file}, which is the input. Use another --out.`,
    );
  if (results[0] && !journal.exists)
    throw new BridgeError(
      "folder_taken",
      `${results[0]} is not from a batch that can be resumed. Move it, or use another --out.`,
    );
  const keys = new Set(tasks.map(({ key }) => key));
  const lost = journal.entries.filter(({ key, taken, dropped }) => taken && !keys.has(key) && !dropped);
  if (lost[0] && !params.resend.includes("changed")) {
    const rows = [...new Set(lost.map(({ row }) => row))].sort((a, b) => a - b);
    const which = `${rows.length > 1 ? "rows" : "row"} ${rows.slice(0, 5).join(", ")}${rows.length > 5 ? "…" : ""}`;
    throw new BridgeError(
      "batch_changed",
      `${path} holds replies to prompts that are no longer in the batch (${which} then): the input, the template or flow, an attachment or the model has changed. Nothing was sent. Use another --out, or --resend changed to go on with the rows as they are now.`,
    );
  }
  for (const entry of lost) journal.add({ ...entry, dropped: true });
}

function summaryOf(counts: Record<RowStatus, number>): string {
  return Object.entries(counts)
    .flatMap(([status, count]) => (count > 0 ? [`${count} ${status}`] : []))
    .join(", ");
}

function shortfall(
  counts: Record<RowStatus, number>,
  stopped: Result<"batch">["stopped"][number] | undefined,
): Failure | undefined {
  const resume = "Run the same command again to resume.";
  if (stopped) {
    const { target, error } = stopped;
    return {
      ...error,
      message: `${error.message} Rows: ${summaryOf(counts)}. ${resume}`,
      details: { ...error.details, target },
    };
  }
  const doubtful = (["partial", "failed", "unsure"] as const).filter((status) => counts[status] > 0);
  if (doubtful.length + counts.pending === 0) return undefined;
  const next = counts.pending > 0 ? resume : `See results.csv; --resend ${doubtful.join(",")} sends those rows again.`;
  return new BridgeError("rows_unfinished", `The batch is incomplete: ${summaryOf(counts)}. ${next}`).toJSON();
}

/** Runs every target's rows side by side. A target that has to stop doesn't stop the others. */
export async function runBatch(
  batch: Batch,
  folder: OutFolder,
  { signal, update }: RunningJob,
  { progress }: Pick<Caller, "progress">,
): Promise<Result<"batch">> {
  const { params, columns, tasks, keepsText } = batch;
  const { journal } = folder;
  checkFolder(folder, batch);
  journal.create();
  const lanes = batch.lanes({ params, folder, signal, progress, settled: (wasSent) => settled(wasSent) });
  const names = lanes.map(({ name }) => name);
  const everyName = [...new Set([...names, ...journal.entries.map(({ target }) => target)])];
  const writeResults = () => folder.writeResults(columns, tasks, everyName);

  // The files are written whole, so the longer that takes, the less often it is done.
  let writing: NodeJS.Timeout | undefined;
  let pauseMs = 0;
  const writeSoon = () => {
    writing ??= setTimeout(() => {
      const began = Date.now();
      writing = undefined;
      try {
        writeResults();
      } catch (error) {
        progress({ type: "warning", message: toBridgeError(error).message });
      }
      pauseMs = (Date.now() - began) * 50;
    }, pauseMs);
  };

  const total = tasks.length * lanes.length;
  let [sent, done] = [0, 0];
  const settled = (wasSent: boolean) => {
    sent += Number(wasSent);
    update({ done: ++done });
    writeSoon();
  };
  const left = lanes.reduce((count, { todo }) => count + todo.length, 0);
  if (left < total) progress({ type: "step", message: `Resuming: ${total - left} of ${total} are finished` });
  update({ total: left });
  writeResults();

  const stopped: Result<"batch">["stopped"] = [];
  await Promise.all(
    lanes.map(async (lane) => {
      try {
        if (lane.todo.length > 0) await lane.run();
      } catch (error) {
        logIfUnexpected(error, "batch");
        if (!signal.aborted) stopped.push({ target: lane.name, error: toBridgeError(error).toJSON() });
      }
    }),
  );
  clearTimeout(writing);
  writeResults();

  const counts = { complete: 0, partial: 0, failed: 0, unsure: 0, pending: 0 };
  for (const name of names) for (const { key } of tasks) counts[statusOf(journal.find(name, key))]++;
  update({ summary: summaryOf(counts), counts, notes: rowNotes(journal, tasks, names, keepsText) });
  return { out: folder.path, total, sent, counts, stopped, error: shortfall(counts, stopped[0]) };
}
