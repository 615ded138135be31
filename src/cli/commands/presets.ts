import type { Command } from "commander";
import { writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { printableJson } from "../../shared/control-characters";
import { BridgeError } from "../../shared/errors";
import type { ConfigChange } from "../../shared/methods/presets";
import { isWebAddress } from "../../shared/web-address";
import { action, examples } from "../command";
import { confirm, declined } from "../confirm";
import type { Run } from "../run";

export function addPresetCommands(program: Command): void {
  const presets = program.command("presets").description("Share a fix for a site, or install someone else's");

  presets
    .command("export")
    .description("Print a target's repairs as a file to share, without personal text or permissions")
    .argument("[target]")
    .option("-o, --out <file>", "write it to this file")
    .addHelpText("after", examples("ai-cli-bridge presets export claude --out claude-fix.json"))
    .action(action(exportFix));

  presets
    .command("install")
    .description("Check a fix, show what it would change, and write it into the target's config")
    .argument("<file>", "a file, or an https address")
    .option("-y, --yes", "don't ask, unless it changes an address or a permission")
    .option("--allow-access", "agree to its changes of addresses and permissions")
    .addHelpText(
      "after",
      examples("ai-cli-bridge presets install claude-fix.json", "ai-cli-bridge presets install fix.json -t work --yes"),
    )
    .action(action(install));

  presets
    .command("undo")
    .description("Take back the latest fix that was installed for a target")
    .argument("[target]")
    .addHelpText("after", examples("ai-cli-bridge presets undo claude"))
    .action(
      action(async (run, name: string | undefined) => {
        const result = await run.check("presets.undo", { target: named(run, name) });
        run.tick(`Took the latest fix for ${result.target} back`);
        run.result(result, () => difference(result.changes));
      }),
    );
}

function named(run: Run, name: string | undefined): string {
  const target = name ?? run.target;
  if (target === undefined) throw new BridgeError("E014", "Name a target. `ai-cli-bridge targets` lists them.");
  return target;
}

async function exportFix(run: Run, name: string | undefined, { out }: { out?: string }): Promise<void> {
  const target = named(run, name);
  const { fix, left_out } = await run.check("presets.export", { target });
  for (const what of left_out) run.warn(`Left out, as it may be personal: ${what}`);
  const text = `${printableJson(fix, 2)}\n`;
  if (out === undefined) return run.result(fix, () => text);
  if (run.options.dryRun) return run.note(`Dry run: ${out} was not written.`);
  writeFileSync(out, text);
  run.tick(`Wrote ${resolve(out)}. Others install it with \`ai-cli-bridge presets install\`.`);
  run.result({ path: resolve(out), left_out });
}

async function install(run: Run, file: string, options: { yes?: boolean; allowAccess?: boolean }): Promise<void> {
  const source = isWebAddress(file) ? file : resolve(file);
  const { fix, ...preview } = await run.check("presets.preview", { source, target: run.target });
  const { target, changes } = preview;
  if (changes.length === 0) {
    run.tick(`${target} has all of this fix already`);
    return run.result(preview);
  }
  const shown = `Changes to ${target}:\n${difference(changes)}`;
  if (!run.json) run.print(shown);
  else run.note(shown);

  const allow = changes.filter(({ access }) => access).map(({ key }) => key);
  const agreed = async (already: boolean | undefined, question: string) =>
    already || run.options.dryRun || (await confirm(run, question));
  if (!(await agreed(options.yes, "Install it?"))) throw declined("Nothing was changed.", "--yes");
  const concern = `It changes where ${target} may go, what it may do or what is stored: ${allow.join(", ")}.`;
  if (allow.length > 0 && !(await agreed(options.allowAccess, `${concern} Allow that too?`)))
    throw declined(`${concern} Nothing was changed.`, "--allow-access");

  const result = await run.check("presets.install", { target, fix, allow });
  run.tick(`Installed in ${result.config_path}. To take it back: ai-cli-bridge presets undo ${target}`);
  run.result(result);
}

/** Values are shown as JSON, so that a line break in one can't pass for a line of the difference. */
function difference(changes: ConfigChange[]): string {
  const lines = (mark: string, value: unknown) =>
    [value === undefined ? [] : value].flat().map((each) => `  ${mark} ${printableJson(each)}`);
  return changes
    .flatMap(({ key, from, to, access }) => [
      access ? `${key} (an address or a permission)` : key,
      ...lines("-", from),
      ...lines("+", to),
    ])
    .join("\n");
}
