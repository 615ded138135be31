import { messageOf } from "../../shared/errors";
import type { Result } from "../../shared/methods";
import type { FlowResult } from "../../shared/methods/flows";
import type { Job } from "../../shared/methods/jobs";
import type { FlowOutline, libraryMethods, SavedFlow } from "../../shared/methods/library";
import { readRun } from "../jobs/flows/run-history";
import { FlowLibrary, outFolderOf } from "../jobs/library/flow-library";
import { outlineOf } from "../jobs/library/outline";
import { flowVocabulary } from "../jobs/library/vocabulary";
import { Consents } from "../jobs/triggers/consents";
import type { Call, Handlers } from "../rpc/handler";
import { targetName } from "../targets/target-name";
import type { Services } from "./services";

/** How many of the latest jobs, of every kind, are searched for a flow's runs. */
const searchedJobs = 2000;

function runOf({ id, kind, state, started_at }: Job, file: string): Result<"flows.runs"> {
  let flow: FlowResult | undefined;
  try {
    flow = kind === "flow" ? readRun(id).find((one) => one.file === file) : undefined;
  } catch {
    // Only the latest runs keep their steps.
  }
  if (!flow || flow.status === "skipped") return [];
  const cutShort = flow.status === "running" ? state !== "running" : flow.status === "failed" && state === "cancelled";
  return [{ job_id: id, started_at, state: cutShort ? "stopped" : flow.status, elapsed_ms: flow.elapsed_ms }];
}

export function libraryHandlers({ configs, events, jobs }: Services): Handlers<keyof typeof libraryMethods> {
  const library = new FlowLibrary(configs.paths);
  const consents = new Consents(configs.paths);
  const permitReading = (call: Call, path: string) => call.permit([{ kind: "read_file", path }]);
  const changed = () => events.emit({ type: "flows_changed" });

  function check(name: string, text: string): FlowOutline & { description?: string } {
    const { flow, ...outline } = outlineOf(text, library.path(name), (target) => configs.load(targetName(target)));
    return outline;
  }

  function describe(name: string): SavedFlow {
    const place = { name, path: library.path(name), out: outFolderOf(configs.paths, name) };
    try {
      const { text, version } = library.read(name);
      return { ...place, ...check(name, text), allowed_at: consents.placesOf(name, version) };
    } catch (error) {
      const problems = [{ line: 1, message: messageOf(error) }];
      return { ...place, problems, inputs: [], credentials: [], needs_target: false, allowed_at: [] };
    }
  }

  return {
    "flows.list": async (_, call) => {
      await permitReading(call, configs.paths.flows);
      return library.names().map(describe);
    },
    "flows.read": async ({ name }, call) => {
      await permitReading(call, library.path(name));
      return library.read(name);
    },
    // A check tells whether the files that a flow attaches exist.
    "flows.check": async ({ name, text }, call) => {
      await permitReading(call, library.path(name));
      const { description, ...outline } = check(name, text);
      return outline;
    },
    "flows.save": ({ name, text, replaces }) => {
      const version = library.save(name, text, replaces);
      changed();
      return { version };
    },
    "flows.delete": ({ name }) => {
      library.delete(name);
      consents.withdraw(name);
      changed();
      return {};
    },
    "flows.runs": async ({ name }) => (await jobs.list(searchedJobs)).flatMap((job) => runOf(job, library.path(name))),
    "flows.vocabulary": flowVocabulary,
  };
}
