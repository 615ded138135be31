import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { InvalidArgumentError, type Command } from "commander";
import { BridgeError, type Progress } from "../../client";
import type { FlowResult } from "../../shared/methods/flows";
import { action, encodingOption, examples, workersOption } from "../command";
import type { Run } from "../run";
import { counted } from "./archive-output";
import { helperOf, offerRepair, reviewRepairs, addRepairOptions, type RepairOptions } from "./model-help";

interface RunOptions extends RepairOptions {
  var?: Record<string, string>;
  out: string;
  bail?: boolean;
  check?: boolean;
  encoding?: string;
  workers?: number;
  lastFailed?: boolean;
  junit?: string;
  report?: string;
}

function variable(given: string, earlier: Record<string, string> = {}): Record<string, string> {
  const [, name, value = ""] = /^([^=]+)=(.*)$/s.exec(given) ?? [];
  if (!name) throw new InvalidArgumentError("Give it as NAME=VALUE.");
  return { ...earlier, [name]: value };
}

export function addFlowCommands(program: Command): void {
  const running = program
    .command("run")
    .alias("replay")
    .description("Run flows, or replay a --trace file and report where the page differs")
    .argument("[flow...]", "a .yaml flow, a folder of them, or a .jsonl trace")
    .option("--var <name=value>", "set a variable; @FILE is a file's text, and @- is stdin", variable)
    .option("--out <dir>", "the folder for what the flows save", ".")
    .addOption(encodingOption())
    .option("--bail", "stop at the first flow that fails")
    .addOption(workersOption("run so many flows at once, in background panes"))
    .option("--last-failed", "run only the flows that didn't pass last time")
    .option("--junit <file>", "write a JUnit XML report")
    .option("--report <file>", "write an HTML report with each step and its screenshot")
    .option("--check", "check the files, and run nothing")
    .addHelpText(
      "after",
      examples(
        "ai-cli-bridge run review.yaml --var topic=mutexes",
        "git diff | ai-cli-bridge run review.yaml --var change=@-",
        "ai-cli-bridge run flows/ --workers 3 --report report.html --out results",
      ),
    )
    .action(action(runFlows));
  addRepairOptions(running);

  program
    .command("record")
    .description("Turn what you do in a pane into a flow, until you press Ctrl-C")
    .option("--out <file>", "write the flow here, in place of printing it")
    .option("--force", "write over a file that is there")
    .option("--stop", "end a recording that is going on elsewhere")
    .addHelpText("after", examples("ai-cli-bridge record -t claude --out weekly.yaml"))
    .action(action(record));
}

function report(run: Run, { file, differences, error, screenshot }: FlowResult): void {
  for (const { line, message } of differences) run.warn(`${file}, line ${line}: ${message}`);
  if (!error) return;
  const actual = error.details?.actual;
  const seen = typeof actual === "string" ? `\n  It saw: ${JSON.stringify(actual.slice(0, 400))}` : "";
  run.fail({ ...error, message: `${error.message}${seen}${screenshot ? `\n  Screenshot: ${screenshot}` : ""}` });
}

function summaryLine({ status, name, steps, steps_done, elapsed_ms, differences }: FlowResult): string {
  const done = status === "passed" ? counted(steps, "step") : `${steps_done} of ${counted(steps, "step")}`;
  const differs = differences.length > 0 ? `, ${counted(differences.length, "difference")}` : "";
  return `${status.padEnd(7)} ${name} (${done}, ${(elapsed_ms / 1000).toFixed(1)}s${differs})`;
}

async function runFlows(run: Run, names: string[], options: RunOptions): Promise<void> {
  const { var: given = {}, out, bail, check, encoding, workers, lastFailed, junit, report: html } = options;
  if (names.length === 0 && !lastFailed)
    throw new BridgeError("E014", "No flow is named. Give a file or a folder, or --last-failed.");
  const files = names.map((name) => resolve(name));
  if (options.undoRepair || options.repairs) return reviewRepairs(run, files, options);
  const { readVariables } = await import("../flow-variables");
  const vars = await readVariables(run, given, encoding);
  // Only -t counts. AI_CLI_BRIDGE_TARGET is a default, and must not send a flow for one site to another.
  const target = run.options.target ? run.target : undefined;
  const where = options.repair ? { fallback_target: helperOf(run) } : { target };
  const reports = { junit: junit && resolve(junit), report: html && resolve(html) };
  const again = { last_failed: lastFailed, cwd: process.cwd() };
  const params = { files, out: resolve(out), ...where, bail, check, encoding, workers, ...again, ...reports };
  // A slow reader may miss progress, so whatever was not printed as it came is printed from the result.
  const shown = new Map<number, number>();
  const print = (flow: number, nth: number, text: string) => {
    if (run.json || nth !== (shown.get(flow) ?? 0)) return;
    shown.set(flow, nth + 1);
    run.print(text);
  };
  const onProgress = (update: Progress) => update.type === "print" && print(update.flow, update.nth, update.text);
  const start = (vars: Record<string, string>) =>
    check ? run.check("run", { ...params, vars }) : run.call("run", { ...params, vars }, { start: "app", onProgress });
  const result = await start(vars).catch(async (error: unknown) => {
    // Stdin is read only once a flow turns out to need it, since a shell loop around this command may be reading it too.
    const unset = error instanceof BridgeError ? error.details?.unset : undefined;
    if (!Array.isArray(unset) || !unset.includes("stdin") || process.stdin.isTTY) throw error;
    return start({ ...vars, ...(await readVariables(run, { stdin: "@-" }, encoding)) });
  });
  const { flows, passed, failed, skipped } = result;
  if (flows.length === 0) run.note("None of the flows failed in its latest run, so there is nothing to run again.");
  for (const [index, flow] of flows.entries()) {
    flow.printed.forEach((text, nth) => print(index, nth, text));
    for (const file of flow.files) run.tick(`Saved ${file}`);
    report(run, flow);
  }
  for (const path of check ? [] : [params.junit, params.report]) if (path) run.tick(`Wrote ${path}`);
  if (check) run.tick(`Checked ${counted(flows.length, "file")}`);
  else if (skipped > 0 && failed === 0) run.fail({ code: "E012", message: "Cancelled before every flow had run." });
  const repair = options.repair && (await offerRepair(run, flows, options));
  const total = `${passed} passed, ${failed} failed${skipped > 0 ? `, ${skipped} skipped` : ""}`;
  const summary = check ? [] : [...flows.map(summaryLine), total];
  // What the flows printed may be going into a pipe, so it has stdout to itself.
  if (shown.size > 0) for (const line of summary) run.note(line);
  else run.result({ ...result, repair }, () => summary.join("\n"));
}

async function record(run: Run, options: { out?: string; force?: boolean; stop?: boolean }): Promise<void> {
  if (options.stop) {
    const result = await run.call("record.stop", { target: run.target });
    run.tick(result.stopped ? "Ended the recording" : `${result.target} is not being recorded`);
    return run.result(result);
  }
  const out = options.out && resolve(options.out);
  if (out && existsSync(out) && !options.force)
    throw new BridgeError("E014", `${out} exists. Name another file, or use --force.`);
  await run.call("show", { target: run.target }, { start: "app" });
  run.note("Use the pane, then press Ctrl-C here to finish.");
  const result = await run.call("record", { target: run.target, out });
  // Ctrl-C is how a recording is meant to end.
  process.exitCode = 0;
  run.tick(`Recorded ${counted(result.steps, "step")}${out ? ` in ${out}` : ""}`);
  run.result(result, () => (out ? undefined : result.yaml));
}
