import { parse } from "node:path";
import { toBridgeError } from "../../../shared/errors";
import type { FlowResult } from "../../../shared/methods/flows";
import { logIfUnexpected } from "../../targets/error-log";
import type { Script } from "./read-scripts";
import type { RunEnvironment } from "./run-environment";
import { StepFailure } from "./step-log";

export function notRun({ file, name, length }: Script): FlowResult {
  const lists = { files: [], differences: [], printed: [], step_results: [] };
  return { file, name, status: "skipped", steps: length, steps_done: 0, elapsed_ms: 0, variables: {}, ...lists };
}

/** Runs one flow or trace, filling in its result as it goes, and returns its latest reply or capture. */
export async function playScript(script: Script, environment: RunEnvironment, result: FlowResult): Promise<unknown> {
  const { file } = script;
  const { play, variables } = script.begin(environment);
  let began = Date.now();
  Object.assign(result, { status: "running", files: environment.files, step_results: environment.log.results });
  try {
    await environment.reserve(script.targets);
    began = Date.now();
    await play((line, message) => result.differences.push({ line, message }));
    result.status = "passed";
  } catch (thrown) {
    logIfUnexpected(thrown, "run");
    const { code, message, details } = toBridgeError(thrown);
    const step = thrown instanceof StepFailure ? thrown.step : undefined;
    const where = step ? `${file}, line ${step.line}` : file;
    const pane = details?.candidates ? { target: environment.lastTarget } : {};
    const about = { file, line: step?.line, ...(!environment.keepsText && { history: false }) };
    result.error = { code, message: `${where}: ${message}`, details: { ...pane, ...details, ...about } };
    result.screenshot = step && (await environment.evidence(parse(file).name, step));
    result.status = "failed";
  }
  result.steps_done = result.step_results.filter(({ depth, status }) => depth === 0 && status === "passed").length;
  result.variables = Object.fromEntries(variables?.made ?? []);
  result.elapsed_ms = Date.now() - began;
  await environment.release();
  return variables?.latest;
}
