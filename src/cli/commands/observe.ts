import { InvalidArgumentError, Option, type Command } from "commander";
import { readFileSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { BridgeError, type Params } from "../../client";
import { messageOf } from "../../shared/errors";
import type { Changes, Locator, Step } from "../../shared/methods/observe";
import { lineOf } from "../../shared/snapshot-lines";
import { action, encodingOption, examples, wholeNumber } from "../command";
import type { Run } from "../run";

type LocatorOptions = Omit<Locator, "test_id"> & { testId?: string };
type StepsFile = { file?: string; encoding?: string };
type ScrapeOptions = { field?: Record<string, string>; schema?: string; encoding?: string; format: "json" | "csv" };
type Limits = { maxChars?: number; limit?: number };

function withLocator(command: Command): Command {
  return command
    .option("--ref <ref>", "a ref from `observe` or `query`")
    .option("--role <role>", "the ARIA role, such as button or textbox")
    .option("--name <name>", "the accessible name")
    .option("--label <label>", "a field's label or placeholder")
    .option("--text <text>", "the text that it shows")
    .option("--test-id <id>", "its data-testid")
    .option("--css <selector>", "a CSS selector")
    .option("--xpath <expression>", "an XPath expression")
    .option("--visible", "only visible elements, as by default")
    .option("--no-visible", "only hidden elements")
    .option("--enabled", "only enabled elements")
    .option("--no-enabled", "only disabled elements")
    .option("--focused", "only the element that has the focus")
    .option("--exact", "match name, label and text whole and by case")
    .option("--nth <n>", "which of several matches, from 0; -1 is the last", wholeNumber);
}

function locatorOf(options: LocatorOptions): Locator | undefined {
  const { ref, role, name, label, text, testId, css, xpath, visible, enabled, focused, exact, nth } = options;
  const locator = { ref, role, name, label, text, test_id: testId, css, xpath, visible, enabled, focused, exact, nth };
  return Object.values(locator).some((value) => value !== undefined) ? locator : undefined;
}

function field(value: string, earlier: Record<string, string> = {}): Record<string, string> {
  const [, name, selector] = /^([^=]+)=(.+)$/s.exec(value) ?? [];
  if (!name || !selector) throw new InvalidArgumentError("Give NAME=SELECTOR, such as link=a@href.");
  return { ...earlier, [name]: selector };
}

/** The lines of a diff. It notes a new page, or that nothing changed. */
function changesAsText(run: Run, { removed, changed, added, navigated, truncated }: Changes, url: string): string {
  const lines = [
    ...removed.map((line) => `- ${line}`),
    ...changed.flatMap(({ before, after }) => [`< ${before}`, `> ${after}`]),
    ...added.map((line) => `+ ${line}`),
  ];
  if (navigated) run.note(`A new page: ${url}`);
  if (lines.length === 0 && !truncated) run.note("Nothing changed");
  return lines.join("\n");
}

export function addObserveCommands(program: Command): void {
  withLocator(program.command("observe"))
    .description("Print an accessibility snapshot of a pane, or of one element, with refs to act on")
    .option("--interactive", "only the controls")
    .option("--max-chars <n>", "the most characters to print (default: 40000)", wholeNumber)
    .addHelpText("after", examples("ai-cli-bridge observe -t demo", "ai-cli-bridge observe -t demo --role main"))
    .action(
      action(async (run, options: LocatorOptions & Limits & { interactive?: boolean }) => {
        const { interactive, maxChars: max_chars } = options;
        const page = await run.call("observe", {
          target: run.target,
          within: locatorOf(options),
          interactive,
          max_chars,
        });
        run.note(`${page.title} (${page.url}), snapshot ${page.id}`);
        if (page.truncated) run.warn("The snapshot was shortened. Narrow it, or raise --max-chars.");
        run.result(page, () => page.snapshot);
      }),
    );

  program
    .command("diff")
    .description("Print what changed in a pane since its latest snapshot or diff")
    .option("--since <id>", "compare with this snapshot")
    .option("--max-chars <n>", "the most characters to print (default: 40000)", wholeNumber)
    .addHelpText("after", examples("ai-cli-bridge diff -t demo"))
    .action(
      action(async (run, { since, maxChars }: Limits & { since?: string }) => {
        const diff = await run.call("diff", { target: run.target, since, max_chars: maxChars });
        const text = changesAsText(run, diff, diff.url);
        if (diff.truncated) run.warn("Some changes were left out. Raise --max-chars, or use `observe`.");
        run.result(diff, () => text);
      }),
    );

  withLocator(program.command("query"))
    .description("Find elements in a pane")
    .option("--limit <n>", "the most to print (default: 50)", wholeNumber)
    .addHelpText("after", examples("ai-cli-bridge query -t demo --role button --name send"))
    .action(
      action(async (run, options: LocatorOptions & Limits) => {
        const locator = locatorOf(options);
        if (!locator) throw new BridgeError("E014", "Say what to find, such as --role button or --text Save.");
        const found = await run.call("query", { target: run.target, locator, limit: options.limit });
        if (found.total > found.matches.length) run.note(`The first ${found.matches.length} of ${found.total}`);
        run.result(found, () => found.matches.map((element) => lineOf(element, 200)).join("\n"));
      }),
    );

  program
    .command("act")
    .description(
      "Run click, type, press, select, scroll, navigate, window and wait steps in a pane, and print what changed",
    )
    .argument("[steps]", "a step or a list of steps as JSON; without it, piped input")
    .option("--file <path>", "read the steps from a JSON file")
    .option("--no-changes", "don't report what changed, which is faster on a large page")
    .addOption(encodingOption())
    .addHelpText(
      "after",
      examples(`ai-cli-bridge act -t demo '{"action":"type","locator":{"role":"textbox"},"text":"hello"}'`),
    )
    .action(
      action(async (run, json: string | undefined, options: StepsFile & { changes: boolean }) => {
        const steps = await stepsOf(run, json, options);
        const done = await run.call(
          "act",
          { target: run.target, steps, ...(!options.changes && { changes: false }) },
          { start: run.target ? "app" : false },
        );
        for (const { action, element } of done.steps)
          run.tick(
            element ? `${action} ${lineOf({ ref: element.ref, role: element.role, name: element.name }, 60)}` : action,
          );
        const text = done.changes && changesAsText(run, done.changes, done.url);
        if (done.changes?.truncated) run.note("More changed than is shown. See the page with `observe`.");
        run.result(done, () => text);
      }),
    );

  program
    .command("screenshot")
    .description("Save a PNG of what a pane shows")
    .argument("[file]", "without it, the picture goes to stdout")
    .option("--marks", "number the controls, and list them")
    .addHelpText("after", examples("ai-cli-bridge screenshot -t demo --marks page.png"))
    .action(action(screenshot));

  withLocator(program.command("scrape"))
    .description("Print a table, a list or repeated elements as JSON or CSV")
    .option("--field <name=selector>", "a column, from inside each element; a@href reads an attribute", field)
    .option(
      "--schema <file>",
      "a JSON Schema of one row, which gives the columns their types",
      (path) => path && resolve(path),
    )
    .addOption(encodingOption())
    .addOption(new Option("--format <format>", "how to print the rows").choices(["json", "csv"]).default("json"))
    .option("--limit <n>", "the most rows (default: 10000)", wholeNumber)
    .addHelpText("after", examples("ai-cli-bridge scrape -t demo --role button --format csv"))
    .action(
      action(async (run, options: LocatorOptions & Limits & ScrapeOptions) => {
        const { field: fields, schema, encoding, format, limit } = options;
        const table = await run.call("scrape", {
          target: run.target,
          locator: locatorOf(options),
          fields,
          schema,
          encoding,
          format,
          limit,
        });
        if (table.truncated) run.warn(`Only the first ${table.rows.length} rows are shown. Raise --limit.`);
        run.result(table, () => table.csv ?? JSON.stringify(table.data ?? table.rows, null, 2));
      }),
    );

  program
    .command("console")
    .description("Print a pane's latest console messages")
    .addOption(new Option("--level <level>", "the least level").choices(["debug", "info", "warning", "error"]))
    .option("--limit <n>", "the most to print (default: 200)", wholeNumber)
    .addHelpText("after", examples("ai-cli-bridge console -t demo --level error"))
    .action(
      action(async (run, options: Params<"console">) => {
        const messages = await run.call("console", { target: run.target, ...options });
        run.result(messages, () => messages.map(({ time, level, text }) => `${time} ${level} ${text}`).join("\n"));
      }),
    );
}

async function stepsOf(run: Run, json: string | undefined, { file, encoding }: StepsFile): Promise<Step[]> {
  if (json !== undefined && file !== undefined) throw new BridgeError("E014", "Give the steps or --file, not both.");
  if (encoding !== undefined && file === undefined)
    throw new BridgeError("E014", "--encoding goes with --file. Steps that are piped in are read as UTF-8.");
  const { pipedInput } = await import("../piped-input");
  const piped = file === undefined ? (json ?? (await pipedInput(run))) : undefined;
  if (piped?.trim() === "")
    throw new BridgeError("E014", "Give the steps as JSON: as an argument, piped, or with --file.");
  const readSteps = async (path: string) => {
    const { decodeText } = await import("../../node/text-file");
    return decodeText(path, readFileSync(path), { encoding, warn: (message) => run.warn(message) });
  };
  try {
    return [JSON.parse(piped ?? (await readSteps(file ?? ""))) as Step | Step[]].flat();
  } catch (error) {
    if (error instanceof BridgeError) throw error;
    throw new BridgeError(
      "E014",
      `Can't read ${file ?? "the steps"} as JSON: ${messageOf(error)}. See \`act --help\`.`,
    );
  }
}

async function screenshot(run: Run, file: string | undefined, { marks }: { marks?: boolean }): Promise<void> {
  if (!file && !run.json && process.stdout.isTTY)
    throw new BridgeError("E014", "Name a file for the picture, or redirect the output.");
  const { data, ...picture } = await run.call("screenshot", { target: run.target, marks });
  const legend = picture.marks.map((mark) => `${mark.number} ${lineOf(mark, 60)}`);
  if (!file) {
    if (run.json) return run.result({ ...picture, data });
    for (const line of legend) run.note(line);
    return run.write(Buffer.from(data, "base64"));
  }
  if (run.options.dryRun) run.note(`Dry run: ${file} was not written.`);
  else {
    try {
      writeFileSync(file, data, "base64");
    } catch (error) {
      // Node's ENOSPC error has no `path`, which the message needs.
      throw Object.assign(error as Error, { path: file });
    }
    run.tick(`Saved ${file} (${picture.width}×${picture.height})`);
  }
  run.result({ ...picture, file }, () => legend.join("\n"));
}
