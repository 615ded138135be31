import { resolve } from "node:path";
import { Option, type Command } from "commander";
import type { Params } from "../../shared/methods";
import { action, encodingOption, examples, someOf } from "../command";
import type { Run } from "../run";
import { filtersOf, withFilters, withMatching, type FilterOptions } from "./archive-filters";
import { blockTypes, counted, reportExportWarnings, restoreDeletedOption, reportImport } from "./archive-output";
import { addHistoryCommands } from "./history";

type ExportOptions = FilterOptions & Omit<Params<"export">, "ids" | "tags">;

const archive = { start: "archive" } as const;

/** Only -t counts here. AI_CLI_BRIDGE_TARGET says where prompts go, and shouldn't relabel history. */
const targetOf = (run: Run) => (run.options.target ? run.target : undefined);

export function addArchiveCommands(program: Command): void {
  addHistoryCommands(program);

  withMatching(
    withFilters(
      program.command("export").description("Write conversations, their code, artifacts and images as files"),
    ),
  )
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
        const params = { ...filtersOf(run, options), ids, out: resolve(options.out) };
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
