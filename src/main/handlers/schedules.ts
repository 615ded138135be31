import { parse } from "node:path";
import { abortable } from "../../node/deadline";
import { BridgeError, hasReason } from "../../shared/errors";
import { methods, type ParsedParams } from "../../shared/methods";
import { flowName } from "../../shared/methods/library";
import type { scheduleMethods } from "../../shared/methods/schedules";
import { tighter } from "../../shared/modes";
import { readScripts } from "../jobs/flows/read-scripts";
import { outFolderOf } from "../jobs/library/flow-library";
import { checkTiming } from "../jobs/schedules/cron-times";
import { templateParams } from "../jobs/schedules/perform-schedule";
import { describeSchedule, ScheduleStore, type StoredSchedule } from "../jobs/schedules/schedule-store";
import type { Scheduler } from "../jobs/schedules/scheduler";
import { connectionState } from "../policy/connection";
import type { Call, Handlers } from "../rpc/handler";
import type { Configs } from "../targets/configs";
import { expandTargets } from "../targets/groups";
import { targetName } from "../targets/target-name";

type Addition = Omit<ParsedParams<"schedules.add">, "replace">;
type Work = Pick<StoredSchedule, "targets" | "out">;

const refuse = (message: string) => new BridgeError("E014", message);

async function checkFlow(flow: string, name: string, given: Addition, configs: Configs, call: Call): Promise<Work> {
  const { targets, vars, out = outFolderOf(configs.paths, name) } = given;
  if (targets.length > 1) throw refuse('A flow takes one -t. To ask several, give its "ask" step "targets".');
  if (given.prompt) throw refuse("A flow takes no input. Give its variables with --var.");
  if (!/\.ya?ml$/i.test(flow)) throw refuse(`${flow} is not a flow. Name one .yaml file.`);
  // No target is the current one for a schedule, since that could be any site by the time it runs.
  const config = (target: string | undefined) => configs.load(targetName(target ?? "")).config;
  await readScripts(methods.run.params.parse({ files: [flow], out, target: targets[0], vars }), { config }, call);
  await call.permit([{ kind: "write_file", path: out }]);
  return { targets, out };
}

async function checkTemplate(given: Addition, configs: Configs, call: Call): Promise<Work> {
  if (given.out) throw refuse("A template's replies go to the archive. To save them in files, schedule a flow.");
  const preview = await call.dispatch("ask.preview", templateParams(given));
  const targets = expandTargets(configs, given.targets.length > 0 ? given.targets : preview.targets);
  if (targets.length === 0) throw refuse(`Template ${given.template} names no target. Give one with -t.`);
  for (const target of targets) configs.load(target);
  return { targets };
}

/** Without a scheduler the app is closed: schedules can be changed, but none runs. */
export function scheduleHandlers(configs: Configs, scheduler?: Scheduler): Handlers<keyof typeof scheduleMethods> {
  const store = scheduler?.store ?? new ScheduleStore(configs.paths);
  const describe = (schedule: StoredSchedule) =>
    describeSchedule(schedule, scheduler?.isRunning(schedule.name) ?? false);
  const changed = (name: string) => {
    scheduler?.review();
    return describe(store.require(name));
  };
  return {
    "schedules.list": () =>
      store
        .all()
        .map(describe)
        .sort((a, b) => a.name.localeCompare(b.name)),
    "schedules.add": async ({ replace, ...given }, call) => {
      const { flow, template } = given;
      if ((flow === undefined) === (template === undefined)) throw refuse("Give either a flow or a template to run.");
      checkTiming(given);
      const name = given.name ?? flowName.safeParse(template ?? parse(flow ?? "").name).data;
      if (name === undefined) throw refuse("That file's name can't be a schedule's. Give one with --name.");
      const work = await (flow ? checkFlow(flow, name, given, configs, call) : checkTemplate(given, configs, call));
      if (store.find(name) && !replace)
        throw new BridgeError(
          "name_taken",
          `There is a schedule "${name}" already. Give another --name, or --force to replace it.`,
        );
      await scheduler?.cancel(name);
      const mode = tighter(connectionState(call.connection).mode ?? "standard", "standard");
      store.put({ ...given, ...work, name, mode, paused: false, settled_until: new Date().toISOString() });
      return changed(name);
    },
    "schedules.pause": ({ name, paused }) => {
      if (store.require(name).paused !== paused)
        store.update(name, { paused, settled_until: new Date().toISOString() });
      return changed(name);
    },
    "schedules.run": async ({ name }, { signal }) => {
      if (!scheduler)
        throw new BridgeError("app_not_running", "A schedule runs only in the app. Start it, then retry.");
      const ended = scheduler.runNow(name);
      await abortable(ended, signal).catch(async (error: unknown) => {
        if (hasReason(error, "cancelled")) await scheduler.cancel(name);
        throw error;
      });
      return describe(store.require(name));
    },
    "schedules.delete": async ({ name }) => {
      store.delete(store.require(name).name);
      await scheduler?.cancel(name);
      return {};
    },
  };
}
