import { Argument, Option, type Command } from "commander";
import { existsSync, readdirSync } from "node:fs";
import { BridgeError } from "../../client";
import { resourcePath } from "../../node/installation";
import { homePaths } from "../../node/paths";
import { action, examples } from "../command";

const shells = ["bash", "zsh", "fish"] as const;

/** Reads the config folders directly, because starting the setup process would make Tab completion slow. */
function targetNames(): string[] {
  const files = [resourcePath("targets"), homePaths().config]
    .filter(existsSync)
    .flatMap((folder) => readdirSync(folder));
  return [...new Set(files.flatMap((file) => /^([a-z0-9_-]+)\.json$/.exec(file)?.[1] ?? []))].sort();
}

export function addCompletionCommands(program: Command): void {
  program
    .command("completion")
    .description("Print the script that completes commands, flags and targets in a shell")
    .addArgument(new Argument("[shell]", "which shell").choices(shells))
    .addOption(new Option("--targets").hideHelp())
    .addHelpText("after", examples('eval "$(ai-cli-bridge completion bash)"'))
    .action(
      action(async (run, shell: (typeof shells)[number] | undefined, { targets }: { targets?: boolean }) => {
        if (targets) return run.print(targetNames().join("\n"));
        if (!shell) throw new BridgeError("E014", `Name the shell: ${shells.join(", ")}.`);
        const { commandNodes } = await import("../completion/command-tree");
        const { completionScripts } = await import("../completion/scripts");
        run.print(completionScripts[shell](commandNodes(program)));
      }),
    );
}
