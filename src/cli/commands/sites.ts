import { Option, type Command } from "commander";
import { BridgeError } from "../../client";
import { action, examples } from "../command";
import type { Run } from "../run";
import { windowLines } from "./windows";

interface AddOptions {
  host?: "embedded" | "browser";
  app?: string;
  attach?: string;
  windowUrl?: string;
}

export function addSiteCommands(program: Command): void {
  program
    .command("add")
    .description("Add any chat site by its address, or a desktop app; the first prompt teaches the rest")
    .argument("<name>")
    .argument("[url]")
    .addOption(new Option("--host <host>", "where the site runs").choices(["embedded", "browser"]))
    .addOption(
      new Option("--app <command>", "an Electron app's program, command line or project folder").conflicts("host"),
    )
    .addOption(
      new Option("--attach <address>", "the debugging port of an Electron app that is running").conflicts("host"),
    )
    .option("--window-url <regex>", "the address of the app's window to use")
    .addHelpText(
      "after",
      examples("ai-cli-bridge add local http://localhost:8080", 'ai-cli-bridge add notes --app "npm run dev"'),
    )
    .action(
      action(async (run, target: string, url: string | undefined, options: AddOptions) => {
        const { host, app, attach, windowUrl } = options;
        if ([url, app, attach].filter((given) => given !== undefined).length !== 1)
          throw new BridgeError(
            "E014",
            "Give one of a site's address, --app COMMAND and --attach ADDRESS. Put a command with arguments in quotes.",
          );
        if (url === undefined) return addApp(run, target, options);
        if (windowUrl !== undefined) throw new BridgeError("E014", "--window-url goes with --app or --attach.");
        const result = await run.call("add", { target, url, host }, { start: "app" });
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

async function addApp(run: Run, target: string, { app, attach, windowUrl }: AddOptions): Promise<void> {
  const source = app === undefined ? { address: attach } : { command: app, cwd: process.cwd() };
  const result = await run.call("apps.add", { target, ...source, window_url: windowUrl }, { start: "app" });
  const { name, windows, selectors, config_path } = result;
  for (const line of windowLines(windows)) run.tick(`Window ${line}`);
  if (selectors.input_box) run.tick(`Composer found: ${selectors.input_box.join(", ")}`);
  run.tick(`Config created: ${config_path}`);
  run.note(`See what it shows: ai-cli-bridge observe -t ${name}`);
  if (selectors.input_box)
    run.note(`If it is a chat, the first prompt teaches the rest: ai-cli-bridge ask -t ${name} "Hello"`);
  run.result(result);
}
