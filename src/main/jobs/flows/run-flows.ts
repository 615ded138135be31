import { basename } from "node:path";
import PQueue from "p-queue";
import { toBridgeError } from "../../../shared/errors";
import type { ParsedParams, Result } from "../../../shared/methods";
import type { FlowResult, StepResult } from "../../../shared/methods/flows";
import type { RunningJob } from "../../../shared/running-job";
import type { OpenTargets } from "../../sessions/open-targets";
import { noteOutcomes } from "./failed-flows";
import type { FlowCaller } from "./flow-caller";
import { notRun, playScript } from "./play-script";
import type { Script } from "./read-scripts";
import { RunReports } from "./reports/run-reports";
import { RunEnvironment } from "./run-environment";
import { RunRecord } from "./run-history";

function totalsOf(flows: FlowResult[]): Result<"run"> {
  const count = (status: FlowResult["status"]) => flows.filter((flow) => flow.status === status).length;
  return { passed: count("passed"), failed: count("failed"), skipped: count("skipped"), flows };
}

/** The result of `run --check`, in which every flow counts as skipped. */
export function checkedOnly(scripts: Script[]): Result<"run"> {
  return totalsOf(scripts.map(notRun));
}

/** Runs flows in order, or with `workers` side by side. With a job, their steps and screenshots are kept with it. */
export async function runScripts(
  scripts: Script[],
  params: ParsedParams<"run">,
  targets: OpenTargets,
  call: FlowCaller,
  job?: Pick<RunningJob, "id" | "update">,
): Promise<Result<"run">> {
  const { out, bail, check, workers } = params;
  if (check) return checkedOnly(scripts);
  const runs = scripts.map((script) => ({ script, result: notRun(script) }));
  const flows = runs.map(({ result }) => result);
  const reports = job && new RunReports(params, scripts);
  // A path that can't be written fails the run before it sends anything, and a crash leaves no earlier run's report.
  reports?.write(flows);
  const record = job && new RunRecord(job.id, flows);
  const count = { done: 0, total: scripts.reduce((sum, { length }) => sum + length, 0) };
  job?.update(count);

  const play = async ({ script, result }: (typeof runs)[number], flow: number) => {
    if (call.signal.aborted || (bail && flows.some(({ status }) => status === "failed"))) return;
    const changed = (step: StepResult) => {
      if (call.dryRun) return;
      record?.changed(result, environment);
      call.progress({ type: "flow_step", flow, step: { ...step, output: undefined } });
      if (step.status === "running") return;
      if (step.status === "passed")
        call.progress({ type: "step", message: `${basename(script.file)}:${step.line} ${step.verb}` });
      count.done++;
      job?.update(count);
    };
    const settings = {
      out,
      background: workers !== undefined,
      screenshots: params.screenshots || params.report !== undefined,
      changed,
      planned: (more: number) => void (count.total += more),
      pictured: (step: StepResult, png: Buffer) => {
        reports?.addPicture(step, png);
        if (environment.keepsText) step.screenshot = record?.addPicture(`${flow}-${step.index}.png`, png);
      },
      printed: (text: string) => call.progress({ type: "print", flow, nth: result.printed.push(text) - 1, text }),
    };
    const environment: RunEnvironment = new RunEnvironment(targets, settings, call);
    await playScript(script, environment, result);
  };

  try {
    const queue = new PQueue({ concurrency: call.dryRun ? 1 : (workers ?? 1) });
    await queue.addAll(runs.map((run, flow) => () => play(run, flow)));
  } finally {
    record?.close();
  }
  try {
    if (job) noteOutcomes(flows, params.cwd);
  } catch (error) {
    call.progress({
      type: "warning",
      message: `--last-failed won't know of this run. ${toBridgeError(error).message}`,
    });
  }
  reports?.write(flows);
  return { ...totalsOf(flows), job_id: job?.id };
}
