import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { Option, type Command } from "commander";
import { BridgeError } from "../../client";
import type { Params } from "../../shared/methods";
import type { FlowResult } from "../../shared/methods/flows";
import { action, examples } from "../command";
import { confirm, declined } from "../confirm";
import type { Run } from "../run";
import { terminalSafe } from "../terminal";
import { counted } from "./archive-output";

export interface RepairOptions {
  repair?: boolean;
  undoRepair?: boolean;
  repairs?: boolean;
  yes?: boolean;
  encoding?: string;
}

const app = { start: "app" } as const;

/** What the person is asked to agree to is shown even with --quiet. */
function show(run: Run, heading: string, text: string): void {
  run.clearStatus();
  process.stderr.write(
    terminalSafe(`${heading}\n\n${text.trimEnd().replace(/\r?\n|^/g, (start) => `${start && "\n"}  `)}\n\n`),
  );
}

/** A page's text goes to whichever site this is, so it is never a default. */
export function helperOf(run: Run): string {
  const helper = run.options.target ? run.target : undefined;
  if (helper) return helper;
  throw new BridgeError("E014", "Name the target whose model should help, as in -t claude.");
}

/** Asks in a fresh conversation out of sight, so that the page in question stays as it is. */
async function askHelper(run: Run, prompt: string, yes: boolean | undefined): Promise<string> {
  const helper = helperOf(run);
  show(run, `This will be sent to ${helper}, in a new conversation:`, prompt);
  if (!yes && !(await confirm(run, `Send it to ${helper}?`))) throw declined("Nothing was sent.", "--yes");
  const [reply] = await run.call("ask", { prompt, targets: [helper], background: true }, app);
  if (reply?.error) throw BridgeError.from(reply.error);
  return reply?.text ?? "";
}

async function draft(
  run: Run,
  words: string[],
  options: { page?: string; out?: string; force?: boolean; yes?: boolean },
) {
  const helper = helperOf(run);
  const about = { description: words.join(" "), target: options.page ?? helper };
  const out = options.out && resolve(options.out);
  if (out && existsSync(out) && !options.force)
    throw new BridgeError("E014", `${out} exists. Name another file, or use --force.`);
  const { prompt } = await run.call("draft.prompt", about, app);
  const result = await run.call("draft.check", { ...about, reply: await askHelper(run, prompt, options.yes) });
  const { yaml, steps, elements, unconfirmed } = result;
  if (out) {
    mkdirSync(dirname(out), { recursive: true });
    writeFileSync(out, yaml, { flag: options.force ? "w" : "wx" });
  }
  const found = `${counted(elements, "element")} found on the page`;
  run.tick(`Drafted ${counted(steps, "step")}${out ? ` in ${out}` : ""}, with ${found}. Read it before you run it.`);
  if (unconfirmed.length > 0) {
    const next = "They may appear once earlier steps have run. Check the steps that are marked Unconfirmed.";
    run.fail({ code: "E004", message: `Not every element could be confirmed. ${next}\n  ${unconfirmed.join("\n  ")}` });
  }
  run.result({ ...result, out }, () => (out ? undefined : yaml));
}

export function addDraftCommand(program: Command): void {
  program
    .command("draft")
    .description("Have the model of -t write a flow from your description and a snapshot of a page")
    .argument("<description...>", "what the flow should do")
    .option("--page <target>", "the target whose page the flow works on; by default that of -t")
    .option("--out <file>", "write the flow here, in place of printing it")
    .option("--force", "write over a file that is there")
    .option("--yes", "send the prompt without asking")
    .addHelpText(
      "after",
      examples('ai-cli-bridge draft "save the table of orders" --page shop -t claude --out orders.yaml'),
    )
    .action(action(draft));
}

export function addRepairOptions(command: Command): void {
  const alone = (flag: string, description: string) => new Option(flag, description).conflicts(["check", "repair"]);
  command
    .addOption(
      new Option("--repair", "if a step can't find its element, have the model of -t propose new hints")
        .conflicts(["check", "workers"])
        .implies({ bail: true }),
    )
    .option("--yes", "with --repair, send the prompt and accept the change without asking")
    .addOption(alone("--undo-repair", "take back a flow's latest repair, and run nothing").conflicts("repairs"))
    .addOption(alone("--repairs", "list a flow's repairs, and run nothing"));
}

/** `--undo-repair` and `--repairs`. */
export async function reviewRepairs(run: Run, files: string[], { undoRepair, encoding }: RepairOptions): Promise<void> {
  const [file] = files;
  if (!file || files.length > 1) throw new BridgeError("E014", "Name one flow.");
  if (undoRepair) {
    const undone = await run.call("flow_repair.undo", { file, encoding }, app);
    run.tick(`Took back the repair of ${file}, line ${undone.line}`);
    return run.result(undone);
  }
  const repairs = await run.call("flow_repair.list", { file }, app);
  if (repairs.length === 0) run.note("It has had no repairs.");
  const entries = repairs.map(
    ({ time, line, helper, diff, undone_at }) =>
      `${time}  line ${line}, proposed by ${helper}${undone_at ? `, undone ${undone_at}` : ""}\n${diff}`,
  );
  run.result(repairs, () => entries.join("\n"));
}

/** Offers to mend the flow that failed. It isn't run again, since its earlier steps would send their prompts twice. */
export async function offerRepair(run: Run, flows: FlowResult[], { yes, encoding }: RepairOptions) {
  const failed = flows.find(({ error }) => error);
  if (!failed?.error || run.signal.aborted) return undefined;
  const { file, error } = failed;
  const { line, target, candidates } = (error.details ?? {}) as Partial<Params<"flow_repair.propose">>;
  if (error.code !== "E004" || !line || !target || !candidates?.length || /\.(jsonl|ndjson)$/i.test(file)) {
    run.warn(
      "Nothing was sent for repair: only a flow's step that has candidates for its element can be given new hints.",
    );
    return undefined;
  }
  const step = { file, line, encoding };
  try {
    const { prompt } = await run.call("flow_repair.prompt", { ...step, candidates });
    const reply = await askHelper(run, prompt, yes);
    const { hints, diff, digest } = await run.call("flow_repair.propose", { ...step, candidates, target, reply });
    show(run, "It proposes this change:", diff);
    const accepted = Boolean(yes) || (await confirm(run, `Change ${file}?`));
    if (accepted) await run.call("flow_repair.apply", { ...step, hints, digest, helper: helperOf(run) });
    if (accepted) run.tick(`Repaired ${file}, line ${line}. Run it again, or take it back with \`run --undo-repair\`.`);
    else run.note("The flow is unchanged.");
    return { file, line, hints, diff, accepted };
  } catch (fault) {
    if (!(fault instanceof BridgeError)) throw fault;
    run.fail(fault.toJSON());
    return { file, line, accepted: false, error: fault.toJSON() };
  }
}
