import type { Command } from "commander";
import { skippedBecause } from "../../shared/exclusion";
import { action, examples, wholeNumber } from "../command";
import { counted, restoreDeletedOption } from "./archive-output";

export function addSyncCommands(program: Command): void {
  program
    .command("sync")
    .description("Archive the conversations in a site's sidebar. For a whole account, `import` is far quicker")
    .argument("[target]")
    .option("--limit <n>", "look at only this many, from the top of the sidebar", wholeNumber)
    .option("--refresh", "also read those already archived, for turns added elsewhere")
    .addOption(restoreDeletedOption())
    .addHelpText("after", examples("ai-cli-bridge sync demo", "ai-cli-bridge sync claude --refresh --limit 20"))
    .action(
      action(
        async (
          run,
          name: string | undefined,
          { restoreDeleted, ...options }: { limit?: number; refresh?: boolean; restoreDeleted?: boolean },
        ) => {
          const target = name ?? run.target;
          await run.connection(target ? "app" : false, target);
          const result = await run.call("sync", { target, ...options, restore_deleted: restoreDeleted });
          const { found, archived, skipped, failed, list_cut } = result;
          for (const { title, url, reason } of failed) run.warn(`${title || "Untitled"} (${url}): ${reason}`);
          for (const { title, url, reason } of result.excluded ?? [])
            run.warn(`Skipped ${title || url}: ${skippedBecause[reason]}`);
          if (found > 0) run.tick(`Synced ${result.target}: ${archived} archived, ${skipped} already held`);
          else run.warn(`The sidebar shows no conversations. If it has some, open it in the pane, or run \`doctor\`.`);
          const missing = [
            ...(failed.length > 0 ? [`${counted(failed.length, "conversation")} could not be read whole.`] : []),
            ...(list_cut ? [`The sidebar may hold more: ${list_cut}.`] : []),
          ];
          if (missing.length > 0) run.fail({ code: "E012", message: `${missing.join(" ")} Run sync again to retry.` });
          run.result(result);
        },
      ),
    );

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
