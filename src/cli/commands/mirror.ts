import { resolve } from "node:path";
import { Option, type Command } from "commander";
import { BridgeError } from "../../shared/errors";
import { action, examples } from "../command";
import type { Run } from "../run";
import { table, terminalSafe } from "../terminal";
import { counted } from "./archive-output";

const archive = { start: "archive" } as const;

async function list(run: Run): Promise<void> {
  const mirrors = await run.call("mirror.list", {}, archive);
  if (mirrors.length === 0) run.note("No folder is kept current. Start with `ai-cli-bridge mirror DIR --keep`.");
  const rows = mirrors.map(({ dir, target, error }) => [dir, target ?? "all targets", error?.message ?? ""]);
  run.result(mirrors, () => terminalSafe(table(rows)));
}

/** With no folder named, it means the only one that is kept. */
async function stop(run: Run, given: string | undefined): Promise<void> {
  const kept = given === undefined ? await run.call("mirror.list", {}, archive) : [{ dir: resolve(given) }];
  const [only] = kept;
  if (!only) throw new BridgeError("E014", "No folder is kept current, so there is nothing to stop.");
  if (kept.length > 1) throw new BridgeError("E014", `Name one folder: ${kept.map(({ dir }) => dir).join(", ")}.`);
  await run.call("mirror.stop", { dir: only.dir }, archive);
  run.tick(`Stopped keeping ${only.dir} current. Its notes stay.`);
  run.result({ stopped: only.dir });
}

async function update(run: Run, dir: string, keep: boolean | undefined): Promise<void> {
  const target = run.options.target ? run.target : undefined;
  const result = await run.call("mirror", { dir: resolve(dir), target, keep }, archive);
  const { added, updated, unchanged, moved, removed, files, failed } = result;
  const counts = [`${counted(added, "note")} added`, `${updated} updated`, `${unchanged} unchanged`];
  if (moved > 0) counts.push(`${moved} found in a new place`);
  if (removed > 0) counts.push(`${removed} removed`);
  if (files > 0) counts.push(`${counted(files, "file")} written`);
  for (const { path, reason } of failed) run.warn(`${path} was not updated. ${reason}`);
  run.tick(`Mirrored to ${result.dir}: ${counts.join(", ")}`);
  if (keep) run.note("It will be kept current whenever the app runs. `mirror --stop` ends that.");
  if (failed.length > 0)
    run.fail({
      code: "E012",
      message: `${counted(failed.length, "note")} could not be updated. Run it again to retry.`,
    });
  run.result(result);
}

export function addMirrorCommand(program: Command): void {
  program
    .command("mirror")
    .description("Keep a folder of Markdown notes current, one for each conversation, as Obsidian reads them")
    .argument("[dir]", "the folder; without it, list those that are kept current")
    .option("--keep", "go on updating it whenever the app runs")
    .addOption(new Option("--stop", "stop updating it; its notes stay").conflicts("keep"))
    .addHelpText("after", examples("ai-cli-bridge mirror ~/Vault/Chats --keep", "ai-cli-bridge mirror --stop"))
    .action(
      action(async (run, dir: string | undefined, options: { keep?: boolean; stop?: boolean }) => {
        if (options.stop) return stop(run, dir);
        if (dir !== undefined) return update(run, dir, options.keep);
        if (options.keep) throw new BridgeError("E014", "Name the folder to keep current: `mirror DIR --keep`.");
        return list(run);
      }),
    );
}
