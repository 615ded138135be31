import { Option, type Command } from "commander";
import { resolve } from "node:path";
import type { AskOptions } from "../ask";
import type { ChatOptions } from "../chat/conversation";
import {
  action,
  encodingOption,
  examples,
  pairs,
  paths,
  repeated,
  seconds,
  sessionOption,
  wholeNumber,
} from "../command";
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
const absolute = (path: string) => path && resolve(path);

function withOutputOptions(command: Command): Command {
  return command
    .option("--stream", "print the reply as it arrives")
    .option("--code", "print only the reply's code")
    .addOption(new Option("--lang <name>", "print only code in this language").implies({ code: true }))
    .addOption(new Option("--plain", "print plain text in place of Markdown").conflicts(["code", "lang"]))
    .option("--out <dir>", "also save the reply, with its artifacts and images, in this folder", absolute);
}

function withExchangeOptions(command: Command): Command {
  return command
    .option("--attach <path>", "attach a file; repeat it for more", paths)
    .addOption(new Option("--typing <pace>", "type like a person, or insert at once").choices(["paced", "instant"]))
    .option("--model <name>", "pick this model in the site's picker first")
    .addOption(timeout());
}

function withPromptOptions(command: Command): Command {
  return command
    .option("-f, --file <path>", "put a file, folder or glob in the prompt; '!PATTERN' excludes", repeated)
    .addOption(encodingOption())
    .option("-s, --system <text>", "instructions that go before the prompt")
    .option("-T, --template <name>", "use a saved prompt, in which {{input}} is the prompt")
    .option("-p, --param <key=value>", "a value for one of the template's variables", pairs);
}

export function addChatCommands(program: Command): void {
  withOutputOptions(withExchangeOptions(withPromptOptions(program.command("ask"))))
    .description("Send a prompt and print the reply, opening the target if needed")
    .argument("[prompt...]", "piped input is the prompt, or follows it")
    .addOption(
      new Option("--schema <file>", "ask for JSON that fits this JSON Schema, and print only that")
        .argParser(absolute)
        .conflicts(["code", "lang", "plain"]),
    )
    .option("--retries <n>", "ask again up to this often if the JSON doesn't fit", wholeNumber)
    .option("--judge <target>", "have this target compare the replies and merge them")
    .option("--effort <level>", "use this effort level for this prompt; `models` lists them")
    .option("--tool <name>", "switch on one of the site's tools for this prompt, such as search or research", repeated)
    .option("--temporary", "use the site's temporary chat, and store none of it")
    .option("--new", "start a new conversation first")
    .option("--conversation <id>", "continue an archived conversation on its own target")
    .addOption(sessionOption("keep a conversation of its own under this name, in a background pane"))
    .option("--background", "use a fresh conversation, out of sight")
    .addOption(
      new Option("--detach", "as --background, but print only the job's id and return").conflicts([
        "stream",
        "code",
        "lang",
        "plain",
        "out",
      ]),
    )
    .option("--no-stdin", "don't read piped input")
    .addHelpText(
      "after",
      examples(
        'ai-cli-bridge ask -t demo "hello"',
        'git diff | ai-cli-bridge ask -t claude --session review "review this" > review.md',
        'ai-cli-bridge ask --session review "And the tests?"',
        'ai-cli-bridge ask -t claude,chatgpt --new --json "Name three sorting algorithms"',
        `ai-cli-bridge ask -t all --judge claude -f src '!*.test.ts' "Where could this deadlock?"`,
      ),
    )
    .action(
      action(async (run, words: string[], options: AskOptions) => (await import("../ask")).ask(run, words, options)),
    );

  withPromptOptions(program.command("chat"))
    .description("Talk with one or more targets in the terminal, in a session that you can resume")
    .addOption(sessionOption("resume this session, or start one with this name"))
    .option("--model <name>", "pick this model in the site's picker")
    .addOption(timeout())
    .addHelpText(
      "after",
      examples(
        "ai-cli-bridge chat -t demo",
        "ai-cli-bridge chat -t claude,chatgpt --session design -f src",
        "ai-cli-bridge chat --session design",
      ),
    )
    .action(action(async (run, options: ChatOptions) => (await import("../chat/chat")).chat(run, options)));

  withExchangeOptions(program.command("send"))
    .description("Send a message in the open pane and wait for the reply, without printing it")
    .argument("<message>")
    .option("--strict", "fail with E012 when the reply times out")
    .addHelpText("after", examples('ai-cli-bridge send "Analyze this data" --attach report.csv'))
    .action(action(send));

  program
    .command("models")
    .description("List the models, effort levels and tools that a target offers")
    .addHelpText("after", examples("ai-cli-bridge models -t claude"))
    .action(action(async (run) => (await import("../models")).models(run)));

  withOutputOptions(program.command("wait"))
    .description("Print a job's replies, or a pane's latest reply, once it has ended")
    .argument("[id]", "a job, as `ask --detach` and `jobs` print it")
    .addOption(sessionOption("wait for this session's latest round"))
    .addOption(timeout())
    .addHelpText("after", examples("ai-cli-bridge wait 3f9a1c07be", "ai-cli-bridge wait -t claude --timeout 1800"))
    .action(
      action(async (run, id: string | undefined, options: ReplyOptions & { timeout?: number; session?: string }) => {
        if (id ?? options.session) return (await import("../wait-for-job")).waitForJob(run, id, options);
        const { ReplyOutput } = await import("../reply-output");
        const params = { target: run.target, timeout: options.timeout };
        await new ReplyOutput(run, { ...options, waiting: {} }).show(async ({ stream, onProgress }) => [
          await run.call("wait", { ...params, stream }, { onProgress }),
        ]);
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
