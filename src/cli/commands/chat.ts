import { Option, type Command } from "commander";
import { BridgeError } from "../../client";
import { hasReason } from "../../shared/errors";
import { action, examples, paths, seconds, sessionOption } from "../command";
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
    .addOption(sessionOption("keep a conversation of its own under this name, in a background pane"))
    .option("--background", "use a fresh conversation, out of sight")
    .addOption(
      new Option("--detach", "as --background, but print only the job's id and return").conflicts(["stream", "code"]),
    )
    .addOption(stream())
    .addOption(code())
    .option("--no-stdin", "don't read piped input")
    .addHelpText(
      "after",
      examples(
        'ai-cli-bridge ask -t demo "hello"',
        'git diff | ai-cli-bridge ask -t claude "review this" > review.md',
        'ai-cli-bridge ask -t claude,chatgpt --new --json "Name three sorting algorithms"',
        'ai-cli-bridge ask --session review -t claude "And the tests?"',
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
    .description("Print a job's replies, or a pane's latest reply, once it has ended")
    .argument("[id]", "a job, as `ask --detach` and `jobs` print it")
    .addOption(sessionOption("wait for this session's latest round"))
    .addOption(timeout())
    .addOption(stream())
    .addOption(code())
    .addHelpText("after", examples("ai-cli-bridge wait 3f9a1c07be", "ai-cli-bridge wait -t claude --timeout 1800"))
    .action(
      action(async (run, id: string | undefined, options: ReplyOptions & { timeout?: number; session?: string }) => {
        if (id ?? options.session) return (await import("../wait-for-job")).waitForJob(run, id, options);
        const { ReplyOutput } = await import("../reply-output");
        const output = new ReplyOutput(run, options);
        const params = { target: run.target, timeout: options.timeout, stream: output.streams };
        await output.finish([await run.call("wait", params, { onProgress: output.onProgress })]);
      }),
    );

  program
    .command("stop")
    .description("Stop a job, or a pane's reply in progress")
    .argument("[id]", "a job, as `jobs` prints it")
    .addOption(sessionOption("stop this session's running rounds"))
    .addHelpText("after", examples("ai-cli-bridge stop -t claude", "ai-cli-bridge stop 3f9a1c07be"))
    .action(
      action(async (run, id: string | undefined, { session }: { session?: string }) => {
        if (id ?? session) {
          const result = await run.call("jobs.stop", id ? { id } : { session }, { start: "archive" });
          run.tick(result.stopped ? `Stopped ${result.jobs.map((job) => job.id).join(", ")}` : "It had ended already");
          return run.result(result);
        }
        const result = await run.call("stop", { target: run.target });
        run.tick(result.stopped ? "Stopped the reply" : "No reply is in progress");
        run.result(result);
      }),
    );
}

async function ask(
  run: Run,
  words: string[],
  options: ExchangeOptions &
    ReplyOptions & {
      new?: boolean;
      conversation?: string;
      stdin: boolean;
      session?: string;
      background?: boolean;
      detach?: boolean;
    },
): Promise<void> {
  const [{ pipedInput }, { ReplyOutput }] = await Promise.all([import("../piped-input"), import("../reply-output")]);
  const { stdin, stream, code, detach, background, ...exchange } = options;
  // The last line break ends the input; it isn't part of the prompt.
  const piped = stdin ? (await pipedInput(run)).replace(/\r?\n$/, "") : "";
  const prompt = [words.join(" "), piped].filter((part) => part.trim() !== "").join("\n\n");
  if (!prompt) throw new BridgeError("E014", "The prompt is empty. Give it as an argument, or pipe it in.");
  const output = new ReplyOutput(run, { stream, code });
  const params = { ...exchange, prompt, targets: run.targets };
  const start = run.targets.length > 0 || options.conversation || options.session ? "app" : false;
  if (!start) await run.connection().catch(noTarget);
  if (detach) {
    const started = await run.call("ask.detach", params, { start });
    return run.result(started, () => started.job_id);
  }
  await output.finish(
    await run.call("ask", { ...params, stream, background }, { start, onProgress: output.onProgress }),
  );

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
