import { resolve } from "node:path";
import type { Command } from "commander";
import { BridgeError } from "../../client";
import { isDisconnection } from "../../client/connection-lost";
import type { Params } from "../../shared/methods";
import { action, encodingOption, examples, pairs, seconds, someOf, workersOption } from "../command";
import type { Run } from "../run";
import { counted } from "./archive-output";

type Options = Pick<
  Params<"batch">,
  "template" | "encoding" | "model" | "timeout" | "resend" | "flow" | "sheet" | "workers"
> & {
  templateName?: string;
  param?: Record<string, string>;
  var?: Record<string, string>;
  out?: string;
  check?: boolean;
};

const resendable = ["partial", "failed", "unsure", "changed"];

export function addBatchCommands(program: Command): void {
  program
    .command("batch")
    .description("Send each row of a file in a fresh conversation and save the replies; run it again to resume")
    .argument("<file>", "CSV, TSV, .xlsx, JSON Lines, or plain text with a prompt on each line; - is stdin")
    .option("--out <dir>", "the folder for the replies, results.csv and results.jsonl")
    .option("--template <text>", "a prompt with {{column}} in it, in place of the prompt column")
    .option("-T, --template-name <name>", "a saved template: columns fill its variables, and prompt is its {{input}}")
    .option("-p, --param <key=value>", "a value for one of its variables, where a row gives none", pairs)
    .option("--flow <file>", "run this flow for each row, with the row's columns as its variables")
    .option("--var <name=value>", "a value for one of the flow's variables, as with run", pairs)
    .addOption(workersOption("run the flow for so many rows at once"))
    .option("--sheet <name>", "the sheet of an .xlsx file, if several have the columns")
    .addOption(encodingOption())
    .option("--model <name>", "pick this model in the site's picker first")
    .option("--timeout <seconds>", "how long to wait for each reply, in place of response_wait", seconds)
    .option("--resend <rows>", `send these rows again: ${resendable.join(",")}`, someOf(resendable))
    .option("--check", "print the prompts, and send nothing")
    .addHelpText(
      "after",
      examples(
        "ai-cli-bridge batch prompts.csv -t claude,chatgpt --out replies",
        'ai-cli-bridge batch papers.csv -t claude --template "Summarise {{title}}" --out summaries',
        'ai-cli-bridge batch notes.csv -t claude -T summary -p length="one line" --out summaries',
        "ai-cli-bridge batch products.xlsx --flow describe.yaml --out descriptions",
      ),
    )
    .action(action(batch));
}

async function batch(run: Run, name: string, given: Options): Promise<void> {
  const { out, check, template, templateName, param, encoding, flow, var: vars, sheet, ...options } = given;
  if (vars && !flow)
    throw new BridgeError("E014", "--var sets a flow's variable. Name the flow with --flow, or use -p.");
  if (!out && !check) throw new BridgeError("E014", "A batch needs a folder for its replies. Give one with --out.");
  const { readVariables, stdinBytes } = await import("../flow-variables");
  const stdin = name === "-" ? { base64: (await stdinBytes(run)).toString("base64"), cwd: process.cwd() } : undefined;
  const source = { file: stdin ? undefined : resolve(name), stdin, sheet, encoding, flow: flow && resolve(flow) };
  const values = vars ? { ...param, ...(await readVariables(run, vars, encoding)) } : param;
  const input = { ...source, template, template_name: templateName, params: values };
  if (check || !out) {
    const rows = await run.check("batch.check", input);
    const lines = rows.flatMap(({ row, prompt, attach }) => [
      `${row}\t${prompt.replaceAll("\n", "\n\t")}`,
      ...attach.map((path) => `\t+ ${path}`),
    ]);
    return run.result(rows, () => lines.join("\n"));
  }
  // As with `run`, AI_CLI_BRIDGE_TARGET must not send a flow for one site to another.
  const targets = flow && !run.options.target ? [] : run.targets;
  const params = { ...options, ...input, out: resolve(out), targets };
  const result = await run.call("batch", params, { start: "app" }).catch((error: unknown) => {
    if (error instanceof BridgeError && isDisconnection(error))
      run.note("A batch is safe to repeat: the same command resumes it, and sends no row twice.");
    throw error;
  });
  if (result.error) run.fail(result.error);
  else run.tick(`${counted(result.total, "row")} complete, ${result.sent} sent now. Results are in ${result.out}`);
  for (const { error } of result.stopped.slice(1)) run.fail(error);
  run.result(result);
}
