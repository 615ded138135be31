import { Option, type Command } from "commander";
import type { HostName } from "../../shared/config";
import { action, examples } from "../command";

export function addSiteCommands(program: Command): void {
  program
    .command("add")
    .description("Add any chat site by its address; the first prompt teaches the rest")
    .argument("<name>")
    .argument("<url>")
    .addOption(new Option("--host <host>", "where the site runs").choices(["embedded", "browser"]))
    .addHelpText("after", examples("ai-cli-bridge add local http://localhost:8080"))
    .action(
      action(async (run, target: string, url: string, options: { host?: HostName }) => {
        const result = await run.call("add", { target, url, ...options }, { start: "app" });
        run.tick(`Composer found: ${result.selectors.input_box?.join(", ")}`);
        run.tick(`Config created: ${result.config_path}`);
        run.note(`Nothing was sent. The first prompt teaches the rest: ai-cli-bridge ask -t ${result.name} "Hello"`);
        run.result(result);
      }),
    );

  program
    .command("teach")
    .description("Point at the composer, Send, a prompt and a reply in the pane, and save their selectors")
    .argument("[target]")
    .addHelpText("after", examples("ai-cli-bridge teach local"))
    .action(
      action(async (run, target: string | undefined) => {
        const result = await run.call("teach", { target: target ?? run.target }, { start: "app" });
        if (result.saved) run.tick(`Saved: ${result.config_path}`);
        else run.note("Cancelled. Nothing was changed.");
        run.result(result);
      }),
    );
}
