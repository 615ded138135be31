import { readFileSync } from "node:fs";
import { writePrivateFile } from "../../node/write-file";
import { BridgeError } from "../../shared/errors";
import type { flowMethods } from "../../shared/methods/flows";
import { hasDraft } from "../jobs/flows/effects";
import { record } from "../jobs/flows/record/recording";
import { readScripts } from "../jobs/flows/read-scripts";
import { runScripts } from "../jobs/flows/run-flows";
import { readRun, runFile } from "../jobs/flows/run-history";
import { flowTimings } from "../jobs/flows/timings";
import { jobResult } from "../jobs/job-result";
import type { Handlers } from "../rpc/handler";
import type { Services } from "./services";
import { checkCredentials } from "./vault";

export function flowHandlers({ targets, jobs, vault }: Services): Handlers<keyof typeof flowMethods> {
  const recordings = new Map<string, AbortController>();
  return {
    run: async (params, call) => {
      const scripts = await readScripts(params, targets, call);
      if (params.check || call.dryRun) return runScripts(scripts, params, targets, call);
      await checkCredentials(vault, scripts, call);
      const { journal } = call.connection;
      const title = scripts.length !== 1 ? `${scripts.length} flows` : (scripts[0]?.name ?? "");
      const about = { kind: "flow", title, path: params.out } as const;
      return jobResult(jobs, about, call, async (job) => {
        const result = await runScripts(scripts, params, targets, { ...call, signal: job.signal, journal }, job);
        job.update({
          summary: `${result.passed} passed, ${result.failed} failed`,
          counts: { passed: result.passed, not_passed: result.failed },
        });
        return { result, failure: result.flows.find(({ error }) => error)?.error };
      });
    },
    // A run may have shown pages that an agent in safe mode would have to ask about.
    "run.show": async ({ id }, call) => {
      await call.permit([{ kind: "read_file", path: runFile(id) }]);
      return { flows: readRun(id) };
    },
    "run.screenshot": async ({ id, name }, call) => {
      const path = runFile(id, name);
      await call.permit([{ kind: "read_file", path }]);
      return { data: readFileSync(path, "base64") };
    },
    record: async ({ target, out }, call) => {
      const chat = await targets.loaded(targets.config(target, call), call);
      const { name } = chat;
      if (recordings.has(name))
        throw new BridgeError("E005", `${name} is being recorded. End that with \`ai-cli-bridge record --stop\`.`);
      const stop = new AbortController();
      recordings.set(name, stop);
      try {
        // The flow's first step is `new` on a chat page and a navigation otherwise, so the page has to load first.
        const { page } = chat;
        await page.until(flowTimings.plainPageLoad, call.signal, () => chat.info.state !== "loading");
        // The flow will begin in a new conversation, so the person is put in one too.
        if (
          page.signals.composer === "ready" &&
          page.transcript.turns.length > 0 &&
          !chat.busy &&
          !(await hasDraft(page, call.signal))
        )
          await call.dispatch("new", { target: name });
        let [yaml, reported] = ["", Infinity];
        const draft = await page.pane.engaged(() =>
          record(chat, AbortSignal.any([call.signal, stop.signal]), {
            began: () => call.progress({ type: "step", message: `Recording ${name}` }),
            changed: (draft) => {
              if (out && yaml !== draft.toYaml()) writePrivateFile(out, (yaml = draft.toYaml()));
              if (draft.length > reported)
                call.progress({ type: "step", message: `Step ${draft.length}: ${draft.last}` });
              reported = draft.length;
            },
          }),
        );
        return { target: name, steps: draft.length, yaml: draft.toYaml(), out };
      } finally {
        recordings.delete(name);
      }
    },
    "record.stop": ({ target }) => {
      const [only] = target === undefined && recordings.size === 1 ? recordings.keys() : [];
      const name = only ?? targets.nameOf(target);
      const recording = recordings.get(name);
      recording?.abort();
      return { target: name, stopped: recording !== undefined };
    },
  };
}
