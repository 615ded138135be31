import { Command, Option } from "commander";
import { version } from "../../package.json";
import { noDisplay } from "../node/display";
import { BridgeError, errorCodes } from "../shared/errors";
import { modes } from "../shared/modes";
import { action, examples } from "./command";
import { addArchiveCommands } from "./commands/archive";
import { addBlockCommands } from "./commands/blocks";
import { addChatCommands } from "./commands/chat";
import { addDiagnosticCommands } from "./commands/diagnostics";
import { addJobCommands } from "./commands/jobs";
import { addMirrorCommand } from "./commands/mirror";
import { addDraftCommand } from "./commands/model-help";
import { addPaneCommands } from "./commands/panes";
import { addTargetCommands } from "./commands/targets";
import { addTemplateCommands } from "./commands/templates";
import { addPresetCommands } from "./commands/presets";
import { addVerifyCommand } from "./commands/verify";
import { addSiteCommands } from "./commands/sites";
import { addSyncCommands } from "./commands/sync";
import { addBatchCommands } from "./commands/batch";
import { addFlowCommands } from "./commands/flows";
import { addScheduleCommands } from "./commands/schedule";
import { addVaultCommands } from "./commands/vault";
import { addObserveCommands } from "./commands/observe";
import { addWindowsCommand } from "./commands/windows";
import { addProgramCommands, startInDryRun } from "./commands/programs";
import { addCompletionCommands } from "./commands/completion";
import { groupCommands, lastGroup } from "./help-groups";
import type { GlobalOptions } from "./run";
import { terminalSafe } from "./terminal";

const groups = [
  addChatCommands,
  addDiagnosticCommands,
  addPaneCommands,
  addBlockCommands,
  addJobCommands,
  addTemplateCommands,
  addTargetCommands,
  addArchiveCommands,
  addSiteCommands,
  addVerifyCommand,
  addPresetCommands,
  addSyncCommands,
  addMirrorCommand,
  addBatchCommands,
  addFlowCommands,
  addScheduleCommands,
  addDraftCommand,
  addVaultCommands,
  addObserveCommands,
  addWindowsCommand,
  addProgramCommands,
  addCompletionCommands,
];

function usageProblem(text: string): string {
  const problem = terminalSafe(text.replace(/^error: /, "").trim());
  // No flag contains a space, so an unknown option that does is really a prompt or a query that begins with "-".
  if (/^unknown option '[^'\s]*\s/.test(problem))
    return 'Text that begins with "-" is read as a flag. Put the flags first, then --, then the text.';
  return `${problem}\nRun it with --help to see its usage.`;
}

/** With `wanted`, it may leave out other commands, since declaring them all takes longer than running a quick one. */
export function createProgram(wanted?: string): Command {
  const program = new Command("ai-cli-bridge")
    .description("Script your signed-in AI chat sites, and keep every conversation. With no command, shows the window.")
    .version(version)
    .option("-t, --target <name>", "the target; `ask`, `chat` and `batch` take several, as a,b,c, a group or `all`")
    .option("--json", "print the result as JSON")
    .option("--envelope", "wrap the JSON in {status, timestamp, data}")
    .option("-q, --quiet", "print no ticks or progress")
    .option("--no-color", "print no colours")
    .option("--dry-run", "show what would be done, and do nothing; alone, start the app that way")
    .addOption(
      new Option("--mode <mode>", "the guard rails; `standard` by default, `safe` for `mcp` and `serve`").choices(
        modes,
      ),
    )
    .option("--trace <file>", "append each call, its decision and a snapshot to this file")
    .addOption(
      new Option("--trace-dir <dir>", "keep the trace and a screenshot of each act in a new folder here").conflicts(
        "trace",
      ),
    )
    .addOption(new Option("--headless").hideHelp())
    .configureHelp({ showGlobalOptions: true })
    .configureOutput({
      outputError: (text, write) => write(`E014 ${usageProblem(text)}\n`),
    })
    .exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? 0 : errorCodes.E014.exit))
    .commandsGroup(lastGroup)
    .helpCommand(true)
    .commandsGroup("")
    .addHelpText(
      "after",
      examples(
        'ai-cli-bridge ask -t demo "hello"',
        "ai-cli-bridge chat -t claude",
        'git diff | ai-cli-bridge ask -t claude "review this" > review.md',
        'ai-cli-bridge history search "mutex"',
      ),
    );
  program.on("option:target", (names: string) => {
    program.setOptionValue("everyTarget", [...(program.opts<GlobalOptions>().everyTarget ?? []), names]);
  });
  program.on("option:headless", () => {
    process.stderr.write(`E001 ${noDisplay().message}\n`);
    process.exit(errorCodes.E001.exit);
  });

  for (const addGroup of groups) {
    addGroup(program);
    if (program.commands.some((command) => command.name() === wanted)) break;
  }
  if (program.commands.every((command) => command.name() !== wanted)) groupCommands(program);

  // Commander copies the program's settings to each command as it is added, and these must apply to the program alone.
  return program.allowExcessArguments().action(
    action(async (run) => {
      const [unknown] = program.args;
      if (unknown) throw new BridgeError("E014", `There is no command "${unknown}". List them with --help.`);
      if (run.options.dryRun) return startInDryRun(run);
      await run.call("show", { target: run.target }, { start: "app" });
    }),
  );
}
