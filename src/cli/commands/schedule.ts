import { resolve } from "node:path";
import type { Command } from "commander";
import { BridgeError } from "../../client";
import type { Schedule } from "../../shared/methods/schedules";
import { action, examples, pairs } from "../command";
import type { Run } from "../run";
import { table, terminalSafe } from "../terminal";

interface AddOptions {
  cron: string;
  timezone?: string;
  name?: string;
  template?: string;
  input?: string;
  param?: Record<string, string>;
  var?: Record<string, string>;
  out?: string;
  force?: boolean;
}

/** Starting the app to list or delete a schedule would also start any run that it has missed. */
const setup = { start: "setup" } as const;

function localTime(iso: string): string {
  const time = new Date(iso);
  return new Date(time.getTime() - time.getTimezoneOffset() * 60_000).toISOString().slice(0, 19).replace("T", " ");
}

const nextOf = ({ paused, next_at }: Schedule) => (paused ? "paused" : next_at ? localTime(next_at) : "never");

function rowOf(schedule: Schedule): string[] {
  const { name, cron, timezone = "", flow, template, last } = schedule;
  const outcome = last ? `${last.state} ${localTime(last.started_at)}` : "";
  return [name, `${cron} ${timezone}`.trim(), nextOf(schedule), outcome, flow ?? `template ${template}`].map(
    terminalSafe,
  );
}

async function list(run: Run): Promise<void> {
  const all = await run.call("schedules.list", {}, setup);
  if (all.length === 0) run.note("There are no schedules. Add one with `ai-cli-bridge schedule add`.");
  run.result(all, () =>
    all.length > 0 ? table([["Name", "When", "Next", "Last", "Runs"], ...all.map(rowOf)]) : undefined,
  );
  for (const { name, last } of all) if (last?.error && !run.json) run.note(`${name}: ${last.error.message}`);
}

async function add(run: Run, flow: string | undefined, options: AddOptions): Promise<void> {
  const { cron, timezone, name, template, input: prompt, out, force: replace } = options;
  // Only -t counts. AI_CLI_BRIDGE_TARGET is a default, and must not send a flow for one site to another.
  const targets = run.options.target ? run.targets : [];
  const { readVariables } = await import("../flow-variables");
  const vars = { ...options.param, ...(await readVariables(run, options.var ?? {}, undefined)) };
  const work = { flow: flow && resolve(flow), template, prompt, targets, vars, out: out && resolve(out) };
  const start = run.hasDisplay ? "app" : "setup";
  const added = await run.call("schedules.add", { cron, timezone, name, replace, ...work }, { start });
  run.tick(`Scheduled ${added.name}. It first runs at ${nextOf(added)}, if the app is running`);
  if (added.out) run.note(`It saves its files in ${added.out}`);
  run.result(added);
}

async function runNow(run: Run, name: string): Promise<void> {
  const schedule = await run.call("schedules.run", { name }, { start: "app" });
  const { state, error, job_id } = schedule.last ?? {};
  if (state === "passed") run.tick(`${name} passed${job_id ? ` as job ${job_id}` : ""}`);
  else run.fail(error ?? new BridgeError("E012", `${name} did not finish. See \`ai-cli-bridge schedule\`.`));
  run.result(schedule);
}

export function addScheduleCommands(program: Command): void {
  const adding = [
    'ai-cli-bridge schedule add digest.yaml --cron "0 9 * * 1-5"',
    'ai-cli-bridge schedule add -T summary --input "Today\'s news" -t claude --cron @daily',
  ];
  const schedule = program
    .command("schedule")
    .description("Run a flow or a template at set times, while the app runs")
    .addHelpText("after", examples(...adding));
  schedule
    .command("list", { isDefault: true })
    .description("List the schedules, with the next time and the last run of each")
    .addHelpText("after", examples("ai-cli-bridge schedule"))
    .action(action(list));
  schedule
    .command("add")
    .description("Add a schedule, after checking its flow or template")
    .argument("[flow]", "a .yaml flow, which is read afresh for each run")
    .requiredOption("--cron <times>", "minute, hour, day, month and weekday, or a word such as @daily")
    .option("--timezone <zone>", "such as Europe/Paris; by default the computer's")
    .option("--name <name>", "by default that of the flow or the template")
    .option("--var <name=value>", "set a variable, or with @FILE to what the file holds now; repeat it for more", pairs)
    .option("--out <dir>", "the folder for what the flow saves")
    .option("-T, --template <name>", "a saved prompt, in place of a flow")
    .option("--input <text>", "the template's {{input}}")
    .option("-p, --param <key=value>", "a value for the template; repeat it for more", pairs)
    .option("--force", "replace a schedule of the same name")
    .addHelpText("after", examples(...adding))
    .action(action(add));

  const onOne = (verb: string, description: string, work: (run: Run, name: string) => Promise<void>) =>
    schedule
      .command(verb)
      .description(description)
      .argument("<name>")
      .addHelpText("after", examples(`ai-cli-bridge schedule ${verb} digest`))
      .action(action(work));
  const pause = (paused: boolean) => async (run: Run, name: string) => {
    const changed = await run.call("schedules.pause", { name, paused }, setup);
    run.tick(paused ? `Paused ${name}` : `${name} runs next at ${nextOf(changed)}`);
    run.result(changed);
  };
  onOne("run", "Run a schedule now, and wait for it", runNow);
  onOne("pause", "Skip a schedule's times until it is resumed", pause(true));
  onOne("resume", "Let a paused schedule run again", pause(false));
  onOne("delete", "Delete a schedule, and stop its run", async (run, name) => {
    const result = await run.call("schedules.delete", { name }, setup);
    run.tick(`Deleted schedule ${name}`);
    run.result(result);
  });
}
