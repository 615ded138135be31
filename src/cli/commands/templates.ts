import type { Command } from "commander";
import { BridgeError } from "../../client";
import { action, examples } from "../command";
import type { Run } from "../run";
import { table, terminalSafe } from "../terminal";

const setup = { start: "setup" } as const;

export function addTemplateCommands(program: Command): void {
  const templates = program
    .command("templates")
    .description("List, show and edit the saved prompts that `ask -T` uses")
    .addHelpText("after", examples("git diff | ai-cli-bridge ask -t claude -T review -p focus=naming"));
  templates
    .command("list", { isDefault: true })
    .description("List the templates and their variables")
    .addHelpText("after", examples("ai-cli-bridge templates"))
    .action(
      action(async (run) => {
        const all = await run.call("templates.list", {}, setup);
        const rows = all.map(({ name, description = "", variables, error }) =>
          [name, variables.map((variable) => variable.name).join(", "), error?.message ?? description].map(
            terminalSafe,
          ),
        );
        run.result(all, () => table([["Name", "Variables", "Description"], ...rows]));
      }),
    );
  templates
    .command("show")
    .description("Print a template's prompt and its defaults")
    .argument("<name>")
    .addHelpText("after", examples("ai-cli-bridge templates show review"))
    .action(
      action(async (run, name: string) => {
        const template = await find(run, name);
        const defaults = template.variables.flatMap((one) =>
          one.default === undefined ? [] : [`${one.name}=${one.default}`],
        );
        run.note(`${template.path}${defaults.length > 0 ? `, with ${defaults.join("; ")}` : ""}`);
        run.result(template, () => template.body);
      }),
    );
  templates
    .command("edit")
    .description("Open a template in your editor, making it if need be")
    .argument("<name>")
    .addHelpText("after", examples("ai-cli-bridge templates edit release-notes"))
    .action(
      action(async (run, name: string) => {
        const file = await run.call("templates.edit", { name }, setup);
        const edited = (await import("../editor")).openInEditor(file.path);
        if (edited) await find(run, name);
        run.tick(edited ? `Saved template ${name}` : "Edit this file, or set EDITOR to have it opened");
        run.result(file, () => (edited ? undefined : file.path));
      }),
    );
}

async function find(run: Run, name: string) {
  const all = await run.call("templates.list", {}, setup);
  const template = all.find((one) => one.name === name);
  if (!template)
    throw new BridgeError(
      "E014",
      `There is no template "${name}". Choose from ${all.map((one) => one.name).join(", ")}.`,
    );
  if (template.error) throw BridgeError.from(template.error);
  return template;
}
