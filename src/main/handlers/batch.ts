import { basename } from "node:path";
import type { batchMethods } from "../../shared/methods/batch";
import { loadPrompts } from "../jobs/batch/load-prompts";
import { OutFolder } from "../jobs/batch/out-folder";
import { toTasks } from "../jobs/batch/plan";
import { runBatch } from "../jobs/batch/run-batch";
import { jobResult } from "../jobs/job-result";
import type { Handlers } from "../rpc/handler";
import { checkBatch } from "./checks";
import { expandTargets } from "../targets/groups";
import type { Services } from "./services";

export function batchHandlers(services: Services): Handlers<keyof typeof batchMethods> {
  const { targets, jobs } = services;
  return {
    "batch.check": checkBatch,
    batch: async (given, call) => {
      const { columns, rows, answer, ...template } = await loadPrompts(given, call);
      const chosen = given.targets.length > 0 ? given.targets : (template.targets ?? []);
      const params = { ...given, targets: chosen, model: given.model ?? template.model };
      const attached = [...new Set(rows.flatMap(({ attach }) => attach))];
      await call.permit(attached.map((path) => ({ kind: "read_file", path })));
      const tasks = toTasks(params.file, rows, params.model);
      const names = (params.targets.length > 0 ? expandTargets(services.configs, params.targets) : [undefined]).map(
        (name) => targets.nameOf(name),
      );
      // The guard rails know only of the targets that the parameters name.
      if (chosen !== given.targets) await call.permit(names.map((target) => ({ kind: "pane", target })));
      const configs = [...new Set(names)].map((name) => targets.config(name, call));

      // A template is prompt text, which the archive must not keep for a site whose history is off.
      const resume =
        params.template === undefined || configs.every(({ history }) => history)
          ? { method: "batch" as const, params: { ...params, targets: names, resend: [] } }
          : undefined;

      return jobResult(jobs, { kind: "batch", title: basename(params.file), path: params.out, resume }, call, (job) =>
        OutFolder.use(params.out, job.signal, async (folder) => {
          const result = await runBatch({ params, columns, tasks, configs, answer }, folder, targets, job, call);
          return { result, failure: result.error };
        }),
      );
    },
  };
}
