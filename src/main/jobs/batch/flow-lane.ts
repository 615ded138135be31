import { join, normalize } from "node:path";
import PQueue from "p-queue";
import { BridgeError, causeOf } from "../../../shared/errors";
import type { OpenTargets } from "../../sessions/open-targets";
import type { FlowCaller } from "../flows/flow-caller";
import { notRun, playScript } from "../flows/play-script";
import type { Flow } from "../flows/read-flow";
import { flowScript } from "../flows/read-scripts";
import { RunEnvironment } from "../flows/run-environment";
import { checkSavePath } from "../flows/saved-files";
import { asText } from "../template";
import type { FlowTask } from "./flow-rows";
import { Lane, maxFailuresInARow, type LaneParts } from "./lane";
import { checkNotBatchFile } from "./out-folder";

export interface FlowLaneParts extends LaneParts {
  /** Which of each row's flows is this lane's. */
  index: number;
  targets: OpenTargets;
  call: FlowCaller;
  /** The files that rows have saved within the folder, each with its row. The lanes share it. */
  saved: Map<string, string>;
}

const interrupted = "The run ended during this row's flow. Look at the site; --resend unsure runs it again.";

/** Runs a flow for each row, in background panes that are the row's own. */
export class FlowLane extends Lane<FlowTask, FlowLaneParts> {
  private failures = 0;

  async run(): Promise<void> {
    const queue = new PQueue({ concurrency: this.parts.params.workers ?? 1 });
    const stops: unknown[] = [];
    const runUnlessStopped = async (task: FlowTask) => {
      const flow = task.flows[this.parts.index];
      if (flow && stops.length === 0) await this.runRow(task, flow).catch((error: unknown) => stops.push(error));
    };
    await queue.addAll(this.todo.map((task) => () => runUnlessStopped(task)));
    if (stops.length > 0) throw stops[0];
  }

  /** Throws if the other rows should not be tried. */
  private async runRow(task: FlowTask, flow: Flow): Promise<void> {
    const { folder, signal, progress, settled, targets, call } = this.parts;
    signal.throwIfAborted();
    const before = this.entryOf(task);
    const script = flowScript(flow);
    const result = notRun(script);
    const saved: string[] = [];
    let [begun, pressed] = [false, false];
    const settings = {
      out: folder.path,
      background: true,
      placeOf: (name: string, kind: string) => this.placeOf(task, name, kind, saved),
      printed: (text: string) => void result.printed.push(text),
      beforeEffect: (kind: string) => {
        if (!begun) this.note(task, { status: "sending", taken: true, error: interrupted });
        begun = true;
        pressed ||= kind === "press";
      },
    };
    const warnings: FlowCaller["progress"] = (update) => update.type === "warning" && progress(update);
    const environment = new RunEnvironment(targets, settings, { ...call, signal, progress: warnings });
    const latest = await playScript(script, environment, result);

    const { error, printed } = result;
    // A click may have submitted a form, which is no more to be repeated than a prompt.
    const acted = pressed || environment.effects.happenedSince(0);
    if (error && signal.aborted) {
      if (begun && !acted) this.note(task, before ?? { status: "pending", taken: false });
      signal.throwIfAborted();
    }
    const stopsAll = error?.code === "E011" || error?.code === "E013" || (error?.code === "E002" && !acted);
    const failure = error && { error: `${error.code} ${error.message}`, cause: causeOf(error) };
    if (error && !acted)
      this.note(task, before?.taken ? before : { status: stopsAll ? "pending" : "failed", taken: false, ...failure });
    else {
      const text = printed.length > 0 ? printed.join("\n") : asText(latest);
      const file = text ? folder.writeReply(task, { target: this.name, text, blocks: [] }) : undefined;
      const { reply: _, ...variables } = result.variables;
      const status = error ? "failed" : "complete";
      this.note(task, { status, taken: true, reply: text, file, variables, saved, ...failure });
    }
    settled(acted);
    this.failures = error ? this.failures + 1 : 0;
    if (!error) return;
    progress({ type: "warning", target: this.name, message: `Row ${task.number} failed: ${failure?.error}` });
    if (stopsAll || this.failures >= maxFailuresInARow) throw BridgeError.from(error);
  }

  /** A file goes into its row's own folder if its name is the same for every row, or another row has saved it. */
  private placeOf(task: FlowTask, name: string, kind: string, saved: string[]): string {
    checkSavePath(name);
    const path = normalize(name);
    const row = `${this.name} ${task.key}`;
    const isAnothers = (this.parts.saved.get(path) ?? row) !== row;
    if (kind === "fixed" || (kind === "named" && isAnothers))
      return join(this.parts.folder.stemOf(task, this.name), name);
    checkNotBatchFile(path);
    if (kind === "named") {
      this.parts.saved.set(path, row);
      saved.push(path);
    }
    return name;
  }
}
