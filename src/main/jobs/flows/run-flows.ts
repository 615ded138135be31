import { readdirSync, statSync } from "node:fs";
import { basename, join, parse } from "node:path";
import { BridgeError, toBridgeError } from "../../../shared/errors";
import type { ParsedParams, Result } from "../../../shared/methods";
import type { FlowResult } from "../../../shared/methods/flows";
import type { OpenTargets } from "../../sessions/open-targets";
import { logIfUnexpected } from "../../targets/error-log";
import { refuseDocument } from "../documents";
import { decodingFor, inputError } from "../input-file";
import type { FlowCaller } from "./flow-caller";
import { FlowRun } from "./flow-run";
import { readFlow, type FlowContext } from "./read-flow";
import { readTrace } from "./read-trace";
import { Replay } from "./replay";
import { RunEnvironment } from "./run-environment";

/** A flow or a trace that has been checked. */
export interface Script {
  file: string;
  name: string;
  /** Each step's line, and what it does in a word. */
  steps: { line: number; verb: string }[];
  /** `perform` does one step, and may return how its outcome differs from a recording. */
  begin(environment: RunEnvironment): {
    perform: (index: number) => Promise<string | void>;
    variables?: Map<string, unknown>;
  };
}

function filesAt(path: string): string[] {
  if (!statSync(path, { throwIfNoEntry: false })?.isDirectory()) return [path];
  const names = readdirSync(path).filter((name) => /^[^.].*\.ya?ml$/i.test(name));
  if (names.length === 0) throw inputError(path, undefined, "the folder has no .yaml file. Name one that has flows.");
  return names.sort((a, b) => a.localeCompare(b, "en", { numeric: true })).map((name) => join(path, name));
}

function readScript(file: string, context: FlowContext): Script {
  if (/\.(jsonl|ndjson)$/i.test(file)) {
    const calls = readTrace(file, context);
    const begin = (environment: RunEnvironment) => {
      const replay = new Replay(environment, context.target);
      return { perform: async (index: number) => calls[index] && replay.perform(calls[index]) };
    };
    return { file, name: parse(file).name, steps: calls.map(({ line, method }) => ({ line, verb: method })), begin };
  }
  const flow = readFlow(file, context);
  const begin = (environment: RunEnvironment) => {
    const run = new FlowRun(flow, environment);
    const perform = async (index: number) => flow.steps[index] && run.perform(flow.steps[index].step);
    return { perform, variables: run.variables.made };
  };
  return { file, name: flow.name, steps: flow.steps.map(({ line, step }) => ({ line, verb: step.verb })), begin };
}

/** Reads them all, or throws with the problems of them all. */
export async function readScripts(
  params: ParsedParams<"run">,
  targets: Pick<OpenTargets, "config">,
  call: FlowCaller,
): Promise<Script[]> {
  const files = [...new Set(params.files.flatMap(filesAt))];
  // A file in a folder may be a link to somewhere that the caller may not read.
  const found = files.filter((file) => !params.files.includes(file));
  await call.permit(found.map((path) => ({ kind: "read_file", path })));
  const checkTarget = (name: string | undefined) => void targets.config(name, { ...call, progress: () => {} });
  const faults: BridgeError[] = [];
  const context = {
    vars: params.vars,
    target: params.target,
    decoding: decodingFor(call, params.encoding),
    checkTarget,
  };
  const scripts: Script[] = [];
  for (const file of files) {
    try {
      await refuseDocument(file);
      scripts.push(readScript(file, context));
    } catch (error) {
      faults.push(toBridgeError(error));
    }
  }
  if (!faults[0]) return scripts;
  throw new BridgeError(faults[0].code, faults.map(({ message }) => message).join("\n"), faults[0].details);
}

function notRun({ file, name, steps }: Script): FlowResult {
  const nothing = { steps_done: 0, elapsed_ms: 0, variables: {}, files: [], differences: [] };
  return { file, name, status: "skipped", steps: steps.length, ...nothing };
}

/** The result of `run --check`, in which every flow counts as skipped. */
export function checkedOnly(scripts: Script[]): Result<"run"> {
  return { passed: 0, failed: 0, skipped: scripts.length, flows: scripts.map(notRun) };
}

async function play(script: Script, environment: RunEnvironment, stepDone: () => void): Promise<FlowResult> {
  const began = Date.now();
  const { file } = script;
  const { perform, variables = new Map<string, unknown>() } = script.begin(environment);
  const result: FlowResult = { ...notRun(script), status: "passed", files: environment.files };
  for (const [index, { line, verb }] of script.steps.entries()) {
    try {
      environment.call.signal.throwIfAborted();
      const difference = await perform(index);
      if (difference) result.differences.push({ line, message: difference });
    } catch (thrown) {
      logIfUnexpected(thrown, "run");
      const { code, message, details } = toBridgeError(thrown);
      // Each flow step is a one-step `act`, whose "Step 1 of 1" prefix would be mistaken for the flow's own count.
      const cause = message.replace(/^Step 1 of 1 \(\w+\): /, "");
      result.status = "failed";
      result.error = { code, message: `${file}, line ${line}: ${cause}`, details: { ...details, file, line } };
      result.screenshot = await environment.evidence(parse(file).name, line);
      break;
    }
    result.steps_done++;
    if (!environment.call.dryRun)
      environment.call.progress({ type: "step", message: `${basename(file)}:${line} ${verb}` });
    stepDone();
  }
  return { ...result, variables: Object.fromEntries(variables), elapsed_ms: Date.now() - began };
}

export async function runScripts(
  scripts: Script[],
  { out, bail, check }: ParsedParams<"run">,
  targets: OpenTargets,
  call: FlowCaller,
  stepDone: () => void = () => {},
): Promise<Result<"run">> {
  if (check) return checkedOnly(scripts);
  const flows: FlowResult[] = [];
  const count = (status: FlowResult["status"]) => flows.filter((flow) => flow.status === status).length;
  for (const script of scripts) {
    const skips = call.signal.aborted || (bail && count("failed") > 0);
    flows.push(skips ? notRun(script) : await play(script, new RunEnvironment(targets, out, call), stepDone));
  }
  return { passed: count("passed"), failed: count("failed"), skipped: count("skipped"), flows };
}
