import { basename } from "node:path";
import { BridgeError } from "../../shared/errors";
import type { ParsedParams } from "../../shared/methods";
import type { batchMethods } from "../../shared/methods/batch";
import { FlowLane } from "../jobs/batch/flow-lane";
import { loadFlowRows, loadPrompts } from "../jobs/batch/load-prompts";
import { OutFolder } from "../jobs/batch/out-folder";
import { toTasks } from "../jobs/batch/plan";
import { runBatch, type Batch } from "../jobs/batch/run-batch";
import { TargetRun } from "../jobs/batch/target-run";
import { flowScript } from "../jobs/flows/read-scripts";
import { jobResult } from "../jobs/job-result";
import type { Call, Handlers } from "../rpc/handler";
import { checkBatch } from "./checks";
import { expandTargets } from "../targets/groups";
import type { Services } from "./services";
import { checkCredentials } from "./vault";

/** `resumable` is false where the parameters hold text that the archive must not keep with the job. */
type Planned = Batch & { resumable: boolean };

async function promptBatch(
  { targets, configs: all }: Services,
  given: ParsedParams<"batch">,
  call: Call,
): Promise<Planned> {
  if (given.workers !== undefined)
    throw new BridgeError("E014", "--workers goes with --flow. Prompts go to a target one at a time, so leave it out.");
  const { columns, rows, answer, ...template } = await loadPrompts(given, call);
  const chosen = given.targets.length > 0 ? given.targets : (template.targets ?? []);
  const model = given.model ?? template.model;
  const attached = [...new Set(rows.flatMap(({ attach }) => attach))];
  await call.permit(attached.map((path) => ({ kind: "read_file", path })));
  const tasks = toTasks(given.file ?? "stdin", rows, model);
  const names = (chosen.length > 0 ? expandTargets(all, chosen) : [undefined]).map((name) => targets.nameOf(name));
  // The guard rails know only of the targets that the parameters name.
  if (chosen !== given.targets) await call.permit(names.map((target) => ({ kind: "pane", target })));
  const configs = [...new Set(names)].map((name) => targets.config(name, call));
  return {
    params: { ...given, targets: names, model },
    columns,
    tasks,
    keepsText: (lane) => configs.some(({ name, history }) => name === lane && history),
    lanes: (parts) => configs.map((config) => new TargetRun(config.name, { ...parts, config, answer, targets }, tasks)),
    resumable:
      (given.template === undefined && Object.keys(given.params ?? {}).length === 0) ||
      configs.every(({ history }) => history),
  };
}

async function flowBatch(
  services: Services,
  params: ParsedParams<"batch"> & { flow: string },
  call: Call,
): Promise<Planned> {
  const { targets } = services;
  if ((params.model ?? params.timeout) !== undefined)
    throw new BridgeError("E014", "A flow's steps name their own model and timeout. Leave out --model and --timeout.");
  const named = params.targets.length > 0 ? expandTargets(services.configs, params.targets) : [undefined];
  let keepsText = true;
  const checkTarget = (name: string | undefined) => void (keepsText = targets.config(name, call).history && keepsText);
  for (const name of named) if (name) checkTarget(name);
  const { columns, tasks } = await loadFlowRows(params, named, checkTarget, call);
  await checkCredentials(services.vault, tasks[0]?.flows.map(flowScript) ?? [], call);
  const [, second] = tasks[0]?.flows ?? [];
  if (second && !second.targets.includes(second.target))
    throw new BridgeError(
      "E014",
      `Every step of ${second.file} names its own target, so -t would only repeat it. Leave out -t.`,
    );
  const lanes: Batch["lanes"] = (parts) => {
    const rowsOf = parts.folder.journal.entries.flatMap(({ saved = [], target, key }) =>
      saved.map((path) => [path, `${target} ${key}`] as const),
    );
    const shared = { ...parts, targets, call, saved: new Map<string, string>(rowsOf) };
    // A lane is named after its target, so that a rerun finds its rows whether or not -t names that target.
    const nameOf = (index: number) => {
      const flow = tasks[0]?.flows[index];
      return flow?.target === undefined && !flow?.targets.includes(undefined) ? "flow" : targets.nameOf(flow?.target);
    };
    return named.map((_, index) => new FlowLane(nameOf(index), { ...shared, index }, tasks));
  };
  // A value for a flow may be a password.
  const resumable = Object.keys(params.params ?? {}).length === 0;
  return { params, columns, tasks, keepsText: () => keepsText, lanes, resumable };
}

export function batchHandlers(services: Services): Handlers<keyof typeof batchMethods> {
  return {
    "batch.check": checkBatch,
    batch: async (given, call) => {
      const { flow, file, out } = given;
      const batch = await (flow ? flowBatch(services, { ...given, flow }, call) : promptBatch(services, given, call));
      const resume =
        batch.resumable && file ? { method: "batch" as const, params: { ...batch.params, resend: [] } } : undefined;
      const about = { kind: "batch", title: basename(file ?? "stdin"), path: out, resume } as const;
      return jobResult(services.jobs, about, call, (job) =>
        OutFolder.use(out, job.signal, async (folder) => {
          const result = await runBatch(batch, folder, job, call);
          return { result, failure: result.error };
        }),
      );
    },
  };
}
