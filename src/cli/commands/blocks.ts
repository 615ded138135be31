import { Option, type Command } from "commander";
import { resolve } from "node:path";
import { BridgeError } from "../../client";
import type { Block } from "../../shared/content";
import { action, examples, sessionOption, someOf, wholeNumber } from "../command";
import type { Run } from "../run";
import { terminalSafe } from "../terminal";
import { blockTypes, counted, reportExportWarnings } from "./archive-output";

type Index = number | "last" | undefined;

interface ExtractOptions {
  plain?: boolean;
  binary?: boolean;
  code?: boolean | number;
  all?: boolean;
  out?: string;
  format?: "md" | "json" | "html";
  only?: (Block["type"] | "code")[];
  zip?: boolean;
  session?: string;
}

/** A session's conversation can be opened again, so the app is started for it. */
const startFor = (session: string | undefined) => ({ start: session === undefined ? false : "app" }) as const;

export function addBlockCommands(program: Command): void {
  program
    .command("list")
    .description("List the text, artifacts and images of the open conversation")
    .addOption(sessionOption())
    .addHelpText("after", examples("ai-cli-bridge list --json"))
    .action(
      action(async (run, { session }: { session?: string }) => {
        const blocks = await run.call("list", { target: run.target, session }, startFor(session));
        run.result(blocks, () =>
          blocks.map(({ index, type, preview }) => `[${index}] ${type}: "${terminalSafe(preview)}"`).join("\n"),
        );
      }),
    );

  program
    .command("extract")
    .description("Print one block of the open conversation, or save them all as files")
    .argument("[index]", "as `list` shows it, or `last`", (value) => (value === "last" ? value : wholeNumber(value)))
    .addOption(new Option("--plain", "plain text in place of Markdown").conflicts(["binary", "code"]))
    .addOption(new Option("--binary", "an image's bytes in place of a data URL").conflicts("code"))
    .option("--code [n]", "only the block's code, or its Nth code block, from 1", wholeNumber)
    .addOption(
      new Option("--all", "save the whole conversation, as `export` does").conflicts(["plain", "binary", "code"]),
    )
    .option("--out <dir>", "the folder for --all")
    .addOption(new Option("--format <format>", "the format for --all").choices(["md", "json", "html"]))
    .option("--only <types>", `narrow --all to some of ${blockTypes.join(",")}`, someOf(blockTypes))
    .option("--zip", "pack --all into one ZIP file")
    .addOption(sessionOption())
    .addHelpText(
      "after",
      examples(
        "ai-cli-bridge extract 2 > artifact.html",
        "ai-cli-bridge extract last --code > main.py",
        "ai-cli-bridge extract --all --out notes",
      ),
    )
    .action(
      action((run, index: Index, options: ExtractOptions) =>
        options.all ? extractAll(run, index, options) : extract(run, index, options),
      ),
    );
}

async function extract(run: Run, given: Index, options: ExtractOptions): Promise<void> {
  if (given === undefined) throw new BridgeError("E014", "Give a block's index from `list`, or --all with --out DIR.");
  const stray = (["out", "format", "only", "zip"] as const).find((name) => options[name]);
  if (stray) throw new BridgeError("E014", `--${stray} is for --all. To save one block, redirect it with > FILE.`);
  const { session } = options;
  const count = async () => (await run.call("list", { target: run.target, session }, startFor(session))).length;
  const index = given === "last" ? Math.max(0, (await count()) - 1) : given;
  const { role, block } = await run.call("extract", { target: run.target, session, index }, startFor(session));
  const content = await contentOf(block, index, options);
  if (run.json)
    run.result({
      index,
      type: block.type,
      role,
      content: typeof content === "string" ? content : content.toString("base64"),
      partial: block.partial,
    });
  else if (typeof content !== "string") run.write(content);
  else if (block.type === "canvas" && !options.code && !options.plain && !process.stdout.isTTY) run.write(content);
  else run.print(content);
  if (block.partial) run.warn(`Block ${index} is partial: the page didn't give all of it.`);
  run.tick(`Extracted ${block.type} block (${Buffer.byteLength(content)} bytes)`);
}

async function contentOf(
  block: Block,
  index: number,
  { plain, binary, code }: ExtractOptions,
): Promise<string | Buffer> {
  const unfit = (problem: string) =>
    new BridgeError("E007", `Block ${index} ${problem}. Check its type with \`ai-cli-bridge list\`.`);
  if (block.type === "image") {
    if (plain || code !== undefined) throw unfit("is an image, which has no text or code");
    if (!binary) return block.src;
    if (!block.src.startsWith("data:"))
      throw new BridgeError(
        "E012",
        `The bytes of block ${index} could not be read. Leave out --binary to get its address.`,
      );
    return Buffer.from(await (await fetch(block.src)).arrayBuffer());
  }
  if (binary) throw unfit(`is ${block.type}, and --binary is for images`);
  const markdown =
    block.type === "text" ? block.text : block.source?.language === "markdown" ? block.source.text : undefined;
  const source = block.type === "canvas" ? block.source?.text : undefined;
  if (code !== undefined) {
    const { codeIn } = await import("../reply-shapes");
    const found = markdown === undefined ? source : await codeIn(markdown, typeof code === "number" ? code : undefined);
    if (found === undefined) throw unfit("has no code");
    return found;
  }
  if (!plain) return block.type === "text" ? block.text : block.html || (source ?? "");
  if (markdown !== undefined) return (await import("../reply-shapes")).plain(markdown);
  if (source === undefined) throw unfit("is an artifact that has only HTML; leave out --plain");
  return source;
}

async function extractAll(run: Run, index: Index, { out, format, only, zip, session }: ExtractOptions): Promise<void> {
  if (index !== undefined || !out)
    throw new BridgeError("E014", "--all takes no index and needs a folder: extract --all --out DIR.");
  const result = await run.call(
    "extract.all",
    { target: run.target, session, out: resolve(out), format, only, zip },
    startFor(session),
  );
  reportExportWarnings(run, result);
  run.tick(`Saved the conversation to ${result.out} (${counted(result.written, "file")} written)`);
  run.result(result);
}
