import { resolve } from "node:path";
import { InvalidArgumentError, Option, type Command } from "commander";
import type { Params } from "../../shared/methods";
import { action, encodingOption, examples, someOf } from "../command";
import type { Run } from "../run";
import {
  blockTypes,
  conversationLines,
  counted,
  reportExportWarnings,
  restoreDeletedOption,
  reportImport,
} from "./archive-output";

type Filters = Pick<Params<"history.list">, "role" | "type" | "since" | "until">;
type ListOptions = Filters & { limit: number; offset?: number };
type ExportOptions = Filters & Omit<Params<"export">, "ids">;

const archive = { start: "archive" } as const;

function count(value: string): number {
  if (!/^\d{1,9}$/.test(value)) throw new InvalidArgumentError("Give a whole number.");
  return Number(value);
}

const withFilters = (command: Command) =>
  command
    .addOption(new Option("--role <role>", "only turns by this speaker").choices(["user", "assistant"]))
    .addOption(new Option("--type <type>", "only turns with this type of block").choices(blockTypes))
    .option("--since <date>", "last changed on or after this date, as 2026-03-31")
    .option("--until <date>", "last changed on or before this date");

const withPaging = (command: Command) =>
  withFilters(command)
    .option("--limit <n>", "how many conversations; 0 for all", count, 50)
    .option("--offset <n>", "how many to skip", count);

/** Only -t counts here. AI_CLI_BRIDGE_TARGET says where prompts go, and shouldn't hide or relabel history. */
const targetOf = (run: Run) => (run.options.target ? run.target : undefined);

function addHistory(history: Command): void {
  withPaging(history.command("list").description("List archived conversations, newest first"))
    .addHelpText("after", examples("ai-cli-bridge history list -t claude --since 2026-03"))
    .action(
      action(async (run, options: ListOptions) => {
        const found = await run.call("history.list", { ...options, target: targetOf(run) }, archive);
        const { role, type, since, until, offset } = options;
        const narrowed = [targetOf(run), role, type, since, until, offset].some(Boolean);
        if (found.length === 0)
          run.note(
            narrowed ? "No conversation matches." : 'No conversations. "import" and "sync" bring in earlier ones.',
          );
        run.result(found, () => conversationLines(found));
      }),
    );

  withPaging(history.command("search").description("Search the archive, best match first"))
    .argument("<query...>", 'words, "quoted phrases" or prefix*')
    .addHelpText("after", examples(`ai-cli-bridge history search '"borrow checker" mutex' --type code`))
    .action(
      action(async (run, words: string[], options: ListOptions) => {
        const params = { ...options, query: words.join(" "), target: targetOf(run) };
        const found = await run.call("history.search", params, archive);
        if (found.length === 0) run.note("No conversation matches.");
        run.result(found, () => conversationLines(found));
      }),
    );

  history
    .command("show")
    .description("Print a conversation as Markdown, other versions of its turns last")
    .argument("<id>", "its id, the start of it, or the site's id")
    .addHelpText("after", examples("ai-cli-bridge history show 3fa9c1d2e4b7"))
    .action(
      action(async (run, id: string) => {
        const conversation = await run.call("history.show", { id }, archive);
        const { conversationToMarkdown } = await import("../../shared/conversation/to-markdown");
        run.result(conversation, () => conversationToMarkdown(conversation));
      }),
    );

  history
    .command("delete")
    .description("Delete conversations from the archive, with files that nothing else uses")
    .argument("<id...>")
    .addHelpText("after", examples("ai-cli-bridge history delete 3fa9c1d2e4b7"))
    .action(
      action(async (run, ids: string[]) => {
        const result = await run.call("history.delete", { ids }, archive);
        run.tick(`Deleted ${counted(result.deleted.length, "conversation")}`);
        run.result(result);
      }),
    );
}

export function addArchiveCommands(program: Command): void {
  addHistory(
    program
      .command("history")
      .description("List, search, show or delete archived conversations")
      .addHelpText("after", examples("ai-cli-bridge history search mutex")),
  );

  withFilters(program.command("export").description("Write conversations, their code, artifacts and images as files"))
    .argument("[id...]")
    .option("--all", "every conversation that passes the filters")
    .option("--search <query>", "the conversations that this search finds")
    .requiredOption("--out <dir>", "the folder to write to")
    .addOption(new Option("--format <format>", "of each document").choices(["md", "json", "html"]).default("md"))
    .option("--only <types>", `write only these: ${blockTypes.join(",")}`, someOf(blockTypes))
    .option("--lang <name>", "write code as files only in this language, such as python")
    .option("--zip", "pack it all into one ZIP file")
    .addHelpText(
      "after",
      examples("ai-cli-bridge export --all --out chats", "ai-cli-bridge export --all --only code --lang sql --out sql"),
    )
    .action(
      action(async (run, ids: string[], options: ExportOptions) => {
        const params = { ...options, ids, out: resolve(options.out), target: targetOf(run) };
        const result = await run.call("export", params, archive);
        const { conversations, empty, out, written, unchanged } = result;
        reportExportWarnings(run, result);
        const files = `${counted(written, "file")} written, ${unchanged} unchanged`;
        run.tick(`Exported ${counted(conversations, "conversation")} to ${out} (${files})`);
        if (empty > 0) run.note(`${counted(empty, "conversation")} had nothing of the kind that you asked for.`);
        run.result(result);
      }),
    );

  program
    .command("backup")
    .description("Write the whole archive to one file, which import merges; it holds no sign-in")
    .argument("<file>", "the ZIP file to write")
    .option("--force", "replace the file if it exists")
    .addHelpText("after", examples("ai-cli-bridge backup ~/chats.zip"))
    .action(
      action(async (run, file: string, { force }: { force?: boolean }) => {
        const result = await run.call("backup", { file: resolve(file), force }, archive);
        const { conversations, files, missing } = result;
        if (missing > 0) run.warn(`The backup lacks ${counted(missing, "file")} that the archive has lost.`);
        run.tick(`Backed up ${counted(conversations, "conversation")} and ${counted(files, "file")} to ${result.file}`);
        run.result(result);
      }),
    );

  program
    .command("import")
    .description("Merge in a data export of ChatGPT, Claude or Gemini, a backup, or a JSON export of ours")
    .argument("<file...>", "a ZIP, a folder, or a JSON or HTML file")
    .addOption(encodingOption())
    .addOption(restoreDeletedOption())
    .addHelpText(
      "after",
      examples("ai-cli-bridge import export.zip", "ai-cli-bridge import -t work conversations.json"),
    )
    .action(
      action(
        async (run, files: string[], { encoding, restoreDeleted }: { encoding?: string; restoreDeleted?: boolean }) => {
          const params = {
            files: files.map((file) => resolve(file)),
            target: targetOf(run),
            encoding,
            restore_deleted: restoreDeleted,
          };
          const result = await run.call("import", params, archive);
          reportImport(run, result);
          run.result(result);
        },
      ),
    );
}
