import { Option, type Command } from "commander";
import { BridgeError } from "../../client";
import { hasReason } from "../../shared/errors";
import { action, examples, paths, seconds } from "../command";
import type { ReplyOptions } from "../reply-output";
import type { Run } from "../run";

interface ExchangeOptions {
  attach?: string[];
  typing?: "paced" | "instant";
  model?: string;
  timeout?: number;
}

const timeout = () =>
  new Option("--timeout <seconds>", "how long to wait for the reply, in place of response_wait").argParser(seconds);
const stream = () => new Option("--stream", "print the reply as it arrives");
const code = () => new Option("--code", "print only the reply's code");

function withExchangeOptions(command: Command): Command {
  return command
    .option("--attach <path>", "attach a file; repeat it for more", paths)
    .addOption(new Option("--typing <pace>", "type like a person, or insert at once").choices(["paced", "instant"]))
    .option("--model <name>", "pick this model in the site's picker first")
    .addOption(timeout());
}

export function addChatCommands(program: Command): void {
  withExchangeOptions(program.command("ask"))
    .description("Send a prompt and print the reply, opening the target if needed")
    .argument("[prompt...]", "piped input is the prompt, or follows it")
    .option("--new", "start a new conversation first")
    .option("--conversation <id>", "continue an archived conversation on its own target")
    .addOption(stream())
    .addOption(code())
    .option("--no-stdin", "don't read piped input")
    .addHelpText(
      "after",
      examples(
        'ai-cli-bridge ask -t demo "hello"',
        'git diff | ai-cli-bridge ask -t claude "review this" > review.md',
        'ai-cli-bridge ask -t claude,chatgpt --new --json "Name three sorting algorithms"',
      ),
    )
    .action(action(ask));

  withExchangeOptions(program.command("send"))
    .description("Send a message in the open pane and wait for the reply, without printing it")
    .argument("<message>")
    .option("--strict", "fail with E012 when the reply times out")
    .addHelpText("after", examples('ai-cli-bridge send "Analyze this data" --attach report.csv'))
    .action(action(send));

  program
    .command("wait")
    .description("Print the reply in progress, or else the latest, once it has ended")
    .addOption(timeout())
    .addOption(stream())
    .addOption(code())
    .addHelpText("after", examples("ai-cli-bridge wait -t claude --timeout 1800"))
    .action(
      action(async (run, options: ReplyOptions & { timeout?: number }) => {
        const { ReplyOutput } = await import("../reply-output");
        const output = new ReplyOutput(run, options);
        const params = { target: run.target, timeout: options.timeout, stream: output.streams };
        await output.finish([await run.call("wait", params, { onProgress: output.onProgress })]);
      }),
    );

  program
    .command("stop")
    .description("Stop the reply in progress")
    .addHelpText("after", examples("ai-cli-bridge stop -t claude"))
    .action(
      action(async (run) => {
        const result = await run.call("stop", { target: run.target });
        run.tick(result.stopped ? "Stopped the reply" : "No reply is in progress");
        run.result(result);
      }),
    );
}

async function ask(
  run: Run,
  words: string[],
  options: ExchangeOptions & ReplyOptions & { new?: boolean; conversation?: string; stdin: boolean },
): Promise<void> {
  const [{ pipedInput }, { ReplyOutput }] = await Promise.all([import("../piped-input"), import("../reply-output")]);
  const { stdin, stream, code, ...exchange } = options;
  // The last line break ends the input; it isn't part of the prompt.
  const piped = stdin ? (await pipedInput(run)).replace(/\r?\n$/, "") : "";
  const prompt = [words.join(" "), piped].filter((part) => part.trim() !== "").join("\n\n");
  if (!prompt) throw new BridgeError("E014", "The prompt is empty. Give it as an argument, or pipe it in.");
  const output = new ReplyOutput(run, { stream, code });
  const params = { ...exchange, prompt, targets: run.targets, stream };
  const start = run.targets.length > 0 || options.conversation ? "app" : false;
  if (!start) await run.connection().catch(noTarget);
  await output.finish(await run.call("ask", params, { start, onProgress: output.onProgress }));

  async function noTarget(error: unknown): Promise<never> {
    if (!hasReason(error, "app_not_running")) throw error;
    const names = (await run.call("targets", {}, { start: "setup" })).map(({ name }) => name);
    throw new BridgeError("E002", `No target is open. Choose one with -t: ${names.join(", ")}.`);
  }
}

async function send(
  run: Run,
  prompt: string,
  { strict, ...options }: ExchangeOptions & { strict?: boolean },
): Promise<void> {
  const reply = await run.call("send", { ...options, prompt, target: run.target });
  if (!reply.error) run.tick(`Response received (${(reply.elapsed_ms / 1000).toFixed(1)}s)`);
  else if (reply.error.details?.timeout && !strict) run.warn(reply.error.message);
  else run.fail(reply.error);
  run.result(reply);
}
