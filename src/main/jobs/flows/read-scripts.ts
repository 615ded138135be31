import { readdirSync, statSync } from "node:fs";
import { join, parse } from "node:path";
import { BridgeError, toBridgeError } from "../../../shared/errors";
import type { ParsedParams } from "../../../shared/methods";
import type { OpenTargets } from "../../sessions/open-targets";
import { refuseDocument } from "../documents";
import { decodingFor, inputError } from "../input-file";
import { ControlFlow } from "./control-flow";
import { lastFailed } from "./failed-flows";
import type { FlowCaller } from "./flow-caller";
import { FlowRun } from "./flow-run";
import { allSteps, readFlow, type Flow, type FlowContext } from "./read-flow";
import { readTrace } from "./read-trace";
import { Replay } from "./replay";
import type { RunEnvironment } from "./run-environment";
import type { Variables } from "./variables";

/** A flow or a trace that has been checked. */
export interface Script {
  file: string;
  name: string;
  /** How many steps it has, not counting nested ones. */
  length: number;
  /** For a report, the steps as they are written, by line. */
  sources?: () => Map<number, string>;
  /** The targets that it is known to use. One with no name is the current one. */
  targets: (string | undefined)[];
  credentials?: Flow["credentials"];
  /** `play` does every step, and reports where an outcome differs from a recording. */
  begin(environment: RunEnvironment): {
    play: (differs: (line: number, message: string) => void) => Promise<void>;
    variables?: Variables;
  };
}

/** The files that these paths name: each one itself, or a folder's flows in name order. */
function filesAt(paths: string[]): string[] {
  const filesOf = (path: string) => {
    if (!statSync(path, { throwIfNoEntry: false })?.isDirectory()) return [path];
    const names = readdirSync(path).filter((name) => /^[^.].*\.ya?ml$/i.test(name));
    if (names.length === 0) throw inputError(path, undefined, "the folder has no .yaml file. Name one that has flows.");
    return names.sort((a, b) => a.localeCompare(b, "en", { numeric: true })).map((name) => join(path, name));
  };
  return [...new Set(paths.flatMap(filesOf))];
}

/** What a step types may be a password, so its line is left out. */
function sourcesOf(flow: Flow): Map<number, string> {
  const steps = allSteps(flow.steps);
  const typing = new Set(steps.flatMap(({ line, step }) => (step.verb === "type" ? line : [])));
  return new Map(steps.flatMap(({ line, source }) => (typing.has(line) ? [] : [[line, source]])));
}

export function flowScript(flow: Flow): Script {
  const begin = (environment: RunEnvironment) => {
    const run = new FlowRun(flow, environment);
    return { play: () => new ControlFlow(run, environment).sequence(flow.steps), variables: run.variables };
  };
  return {
    file: flow.file,
    name: flow.name,
    length: flow.steps.length,
    sources: () => sourcesOf(flow),
    targets: flow.targets,
    credentials: flow.credentials,
    begin,
  };
}

function traceScript(file: string, context: FlowContext): Script {
  const calls = readTrace(file, context);
  const begin: Script["begin"] = (environment) => ({
    play: async (differs) => {
      const replay = new Replay(environment, context.target);
      for (const call of calls) {
        await environment.log.run({ line: call.line, verb: call.method, depth: 0 }, (step) =>
          environment.illustrated(step, async () => {
            const difference = await replay.perform(call);
            if (difference) differs(call.line, difference);
          }),
        );
      }
    },
  });
  const targets = [...new Set(calls.flatMap(({ target }) => target ?? []))];
  return { file, name: parse(file).name, length: calls.length, targets, begin };
}

export function flowContext(
  { vars, target, encoding }: Pick<ParsedParams<"run">, "vars" | "target" | "encoding">,
  targets: Pick<OpenTargets, "config">,
  call: FlowCaller,
): FlowContext {
  const checkTarget = (name: string | undefined) => void targets.config(name, { ...call, progress: () => {} });
  return { vars, target, decoding: decodingFor(call, encoding), checkTarget };
}

/** Reads them all, or throws with the problems of them all. */
export async function readScripts(
  params: ParsedParams<"run">,
  targets: Pick<OpenTargets, "config">,
  call: FlowCaller,
): Promise<Script[]> {
  if (params.files.length === 0 && !params.last_failed)
    throw new BridgeError("E014", "No flow is named. Give a file or a folder, or --last-failed.");
  const named = filesAt(params.files);
  const files = params.last_failed ? lastFailed(named, params.cwd) : named;
  // A file in a folder may be a link to somewhere that the caller may not read.
  const found = files.filter((file) => !params.files.includes(file));
  await call.permit(found.map((path) => ({ kind: "read_file", path })));
  const context = { ...flowContext(params, targets, call), fallbackTarget: params.fallback_target };
  const faults: BridgeError[] = [];
  const scripts: Script[] = [];
  for (const file of files) {
    try {
      await refuseDocument(file);
      scripts.push(/\.(jsonl|ndjson)$/i.test(file) ? traceScript(file, context) : flowScript(readFlow(file, context)));
    } catch (error) {
      faults.push(toBridgeError(error));
    }
  }
  if (!faults[0]) return scripts;
  const details = { ...faults[0].details, unset: faults.flatMap(({ details }) => details?.unset ?? []) };
  throw new BridgeError(faults[0].code, faults.map(({ message }) => message).join("\n"), details);
}
