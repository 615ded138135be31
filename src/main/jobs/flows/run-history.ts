import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { homePaths } from "../../../node/paths";
import { makeFolder } from "../../../node/private-files";
import { writePrivateFile } from "../../../node/write-file";
import { BridgeError } from "../../../shared/errors";
import type { FlowResult } from "../../../shared/methods/flows";
import { wordsNotKept } from "../stored-failure";
import type { RunEnvironment } from "./run-environment";
import { flowTimings } from "./timings";

const keptRuns = 100;

const runsFolder = () => homePaths().runs;
const running = new Map<string, RunRecord>();

/** Variables are never kept, and of a flow that used a target with no history, nothing that could quote a page. */
function kept(flow: FlowResult, keepsText: boolean): FlowResult {
  if (keepsText) return { ...flow, variables: {} };
  const unquoted = (error: FlowResult["error"]) => error && { code: error.code, message: wordsNotKept };
  const step_results = flow.step_results.map((step) => ({ ...step, output: undefined, error: unquoted(step.error) }));
  return { ...flow, variables: {}, printed: [], differences: [], step_results, error: unquoted(flow.error) };
}

/** One job's flows, with their steps and screenshots, kept in a folder that is named after the job. */
export class RunRecord {
  private readonly folder: string;
  private readonly textless = new Set<FlowResult>();
  private readonly conversations = new Set<string>();
  private writing?: NodeJS.Timeout;

  /** The flows are the run's own results, which change as it goes. */
  constructor(
    private readonly id: string,
    private readonly flows: FlowResult[],
  ) {
    this.folder = join(runsFolder(), id);
    running.set(id, this);
    // Nothing makes the folder again, so once a deletion has removed it, the rest of the run is not kept either.
    attempt(() => makeFolder(this.folder));
    this.write();
  }

  get contents(): FlowResult[] {
    return this.flows.map((flow) => kept(flow, !this.textless.has(flow)));
  }

  changed(flow: FlowResult, { keepsText, conversations }: Pick<RunEnvironment, "keepsText" | "conversations">): void {
    const known = this.conversations.size;
    if (!keepsText) this.textless.add(flow);
    else for (const conversation of conversations) this.conversations.add(conversation);
    // A deletion finds this run by its list of conversations, so that list is never left waiting.
    if (this.conversations.size > known) this.write();
    else this.writing ??= setTimeout(() => this.write(), flowTimings.recordWrite);
  }

  /** Returns the picture's name, unless it couldn't be written. */
  addPicture(name: string, png: Buffer): string | undefined {
    return attempt(() => {
      writeFileSync(join(this.folder, name), png, { mode: 0o600 });
      return name;
    });
  }

  close(): void {
    this.write();
    running.delete(this.id);
    attempt(forgetOldRuns);
  }

  private write(): void {
    clearTimeout(this.writing);
    this.writing = undefined;
    if (!existsSync(this.folder)) return;
    attempt(() => {
      // Deleting one of these conversations removes the folder.
      writePrivateFile(join(this.folder, "conversations.txt"), [...this.conversations].join("\n"));
      writePrivateFile(join(this.folder, "run.json"), JSON.stringify(this.contents));
    });
  }
}

/** A run whose history can't be written, as on a full disk, still runs. */
function attempt<Value>(work: () => Value): Value | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

function forgetOldRuns(): void {
  const folders = readdirSync(runsFolder())
    .filter((id) => !running.has(id))
    .map((id) => join(runsFolder(), id))
    .map((path) => ({ path, at: statSync(path).mtimeMs }));
  for (const { path } of folders.sort((a, b) => b.at - a.at).slice(keptRuns)) rmSync(path, { recursive: true });
}

/** The path of a run's `run.json`, or of one of its screenshots. */
export function runFile(id: string, name = "run.json"): string {
  const path = join(runsFolder(), id, name);
  if (existsSync(path)) return path;
  throw new BridgeError(
    "E014",
    `Job ${id} has no ${name}. Only the latest ${keptRuns} runs of flows are kept, and none whose conversation was deleted.`,
  );
}

/** A job's flows as they stand. After a crash, the step that was in progress still counts as running. */
export function readRun(id: string): FlowResult[] {
  const live = existsSync(join(runsFolder(), id)) ? running.get(id) : undefined;
  return live?.contents ?? (JSON.parse(readFileSync(runFile(id), "utf8")) as FlowResult[]);
}
