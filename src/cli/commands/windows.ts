import type { Command } from "commander";
import type { AppWindow } from "../../shared/methods/apps";
import { action, examples } from "../command";

export const windowLines = (windows: AppWindow[]) =>
  windows.map(({ id, current, title, url }) => `${id}${current ? "*" : " "} ${JSON.stringify(title)} ${url}`);

export function addWindowsCommand(program: Command): void {
  program
    .command("windows")
    .description("List a desktop app's windows, with a * at the one in use, or switch to another")
    .argument("[window]", "the id of the window to switch to, or a part of its title or address")
    .addHelpText("after", examples("ai-cli-bridge windows -t notes", "ai-cli-bridge windows -t notes Preferences"))
    .action(
      action(async (run, window: string | undefined) => {
        const { target } = run;
        const windows = await (window === undefined
          ? run.call("windows", { target })
          : run.call("windows.switch", { target, window }));
        run.result(windows, () => windowLines(windows).join("\n"));
      }),
    );
}
