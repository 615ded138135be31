import type { Command } from "commander";
import { BridgeError } from "../../shared/errors";
import { skippedBecause } from "../../shared/exclusion";
import { action, examples, wholeNumber } from "../command";
import type { Run } from "../run";
import { counted, restoreDeletedOption } from "./archive-output";

interface SyncOptions {
  limit?: number;
  all?: boolean;
  refresh?: boolean;
  restoreDeleted?: boolean;
}

async function syncOne(run: Run, target: string | undefined, { restoreDeleted, ...options }: SyncOptions) {
  const result = await run.call("sync", { target, ...options, restore_deleted: restoreDeleted });
  const { found, archived, grown, skipped, failed, list_cut } = result;
  for (const { title, url, reason } of failed) run.warn(`${title || "Untitled"} (${url}): ${reason}`);
  for (const { title, url, reason } of result.excluded ?? [])
    run.warn(`Skipped ${title || url}: ${skippedBecause[reason]}`);
  for (const { title, url } of result.partial ?? [])
    run.warn(`${title || url} stays partial: the site shows no more of it, as when a reply was stopped.`);
  const grew = grown > 0 ? ` (${grown} had grown)` : "";
  if (found > 0) run.tick(`Synced ${result.target}: ${archived} archived${grew}, ${skipped} already held`);
  else run.warn(`The sidebar shows no conversations. If it has some, open it in the pane, or run \`doctor\`.`);
  const missing = [
    ...(failed.length > 0 ? [`${counted(failed.length, "conversation")} could not be read whole.`] : []),
    ...(list_cut ? [`The sidebar may hold more: ${list_cut}.`] : []),
  ];
  if (missing.length > 0) run.fail({ code: "E012", message: `${missing.join(" ")} Run sync again to retry.` });
  return result;
}

/** One target's failure, such as being signed out, doesn't stop the others. */
async function syncEach(run: Run, targets: string[], options: SyncOptions) {
  const results: object[] = [];
  for (const target of targets) {
    try {
      results.push(await syncOne(run, target, options));
    } catch (error) {
      if (!(error instanceof BridgeError) || run.signal.aborted) throw error;
      run.fail(error.toJSON());
      results.push({ target, error: error.toJSON() });
    }
  }
  return results;
}

async function sync(run: Run, name: string | undefined, options: SyncOptions): Promise<void> {
  if (!options.all) {
    const target = name ?? run.target;
    await run.connection(target ? "app" : false, target);
    return run.result(await syncOne(run, target, options));
  }
  // AI_CLI_BRIDGE_TARGET says where prompts go, and doesn't narrow --all.
  const named = name === undefined ? (run.options.target ? run.targets : []) : [name];
  const targets = await run.call("sync.targets", { targets: named }, { start: "app" });
  if (targets.length === 0) throw new BridgeError("E003", 'Every target has "history": false, so nothing is stored.');
  if (named.length === 1 && targets.length === 1) return run.result(await syncOne(run, targets[0], options));
  run.result(await syncEach(run, targets, options));
}

export function addSyncCommands(program: Command): void {
  program
    .command("sync")
    .description("Archive the conversations in a site's sidebar. For a whole account, `import` is far quicker")
    .argument("[target]")
    .option("--limit <n>", "look at only this many, from the top of the sidebar", wholeNumber)
    .option("--all", "also find those that grew elsewhere; with no target named, sync every target in use")
    .option("--refresh", "read every one again, whether or not it seems to have grown")
    .addOption(restoreDeletedOption())
    .addHelpText(
      "after",
      examples("ai-cli-bridge sync demo", "ai-cli-bridge sync --all", "ai-cli-bridge sync claude --refresh --limit 20"),
    )
    .action(action(sync));

  program
    .command("login")
    .description("Sign in to a target in your installed Chrome or Chromium, and run it there from then on")
    .argument("[target]")
    .addHelpText("after", examples("ai-cli-bridge login gemini"))
    .action(
      action(async (run, name: string | undefined) => {
        const target = name ?? run.target;
        await run.connection(target ? "app" : false, target);
        const pane = await run.call("sign_in", { target });
        run.tick(`${pane.name} is signed in and ready`);
        run.result(pane);
      }),
    );
}
