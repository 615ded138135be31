import type { Command } from "commander";
import { verdictOf } from "../../shared/abilities";
import { action, examples } from "../command";
import { table } from "../terminal";

export function addTargetCommands(program: Command): void {
  program
    .command("targets")
    .description("List the presets and your own targets")
    .addHelpText("after", examples("ai-cli-bridge targets --json"))
    .action(
      action(async (run) => {
        const targets = await run.call("targets", {}, { start: "setup" });
        const row = ({ name, source, state, base_url, app, verified, error }: (typeof targets)[number]) => [
          name,
          source,
          state.replace("_", " "),
          error ? `${error.code} ${error.message}` : (app?.runs ?? base_url ?? ""),
          verified ? `${verdictOf(verified)} ${verified.time.slice(0, 10)}` : "",
        ];
        run.result(targets, () => table(targets.map(row)));
      }),
    );

  program
    .command("init")
    .description("Create a target's config and profile folder")
    .argument("<name>")
    .option("--extends <preset>", "start from a preset, for a second account on its site")
    .addHelpText("after", examples("ai-cli-bridge init claude", "ai-cli-bridge init work --extends claude"))
    .action(
      action(async (run, target: string, options: { extends?: string }) => {
        const result = await run.call("init", { target, ...options }, { start: "setup" });
        run.tick(`Config ${result.created ? "created" : "already exists"}: ${result.config_path}`);
        run.tick(`Profile: ${result.profile_path}`);
        if (result.needs_editing) run.note(`Replace its placeholders, then run: ai-cli-bridge open ${result.name}`);
        run.result(result);
      }),
    );
}
