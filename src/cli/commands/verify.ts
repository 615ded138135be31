import type { Command } from "commander";
import type { Result } from "../../client";
import { BridgeError } from "../../shared/errors";
import { abilityLabels, verdictOf, verifyPrompts } from "../../shared/abilities";
import { action, examples } from "../command";
import { confirm, declined } from "../confirm";
import type { Run } from "../run";
import { table } from "../terminal";

interface VerifyOptions {
  yes?: boolean;
  repair?: boolean;
}

export function addVerifyCommand(program: Command): void {
  program
    .command("verify")
    .description(
      `Try each of a target's abilities with up to ${verifyPrompts} short prompts; exits with 2 if one fails`,
    )
    .argument("[target]")
    .option("-y, --yes", "send the prompts without asking")
    .option("--repair", "write the repairs that it finds into the config without asking")
    .addHelpText("after", examples("ai-cli-bridge verify claude", "ai-cli-bridge verify demo --yes --json"))
    .action(action(verify));
}

async function verify(run: Run, name: string | undefined, options: VerifyOptions): Promise<void> {
  const target = name ?? run.target;
  if (target === undefined) throw new BridgeError("E014", "Name a target. `ai-cli-bridge targets` lists them.");
  const { error } = await run.call("config.get", { target }, { start: "setup" });
  if (error) throw BridgeError.from(error);
  const plan = `This sends up to ${verifyPrompts} short prompts and a small test file to ${target}, in new chats on your account.`;
  if (options.yes || run.options.dryRun) run.note(plan);
  else if (!process.stdin.isTTY) throw declined(`${plan} Nothing was sent.`, "--yes");
  else if (!(await confirm(run, `${plan} Go on?`))) throw declined("Nothing was sent.", "--yes");

  const result = await run.callApp("verify", { target });
  if (!result.ok) process.exitCode = 2;
  if (!run.json) run.print(findingsTable(result));
  const summary = `${result.target}: ${verdictOf(result)}. Prompts sent: ${result.prompts_sent}.`;
  if (result.ok && result.not_proved.length === 0) run.tick(summary);
  else run.warn(summary);
  if (result.report_path) run.note(`For a bug report, without personal text: ${result.report_path}`);
  const repaired = result.repairs.length > 0 && (await offerRepairs(run, result, options));
  run.result({ ...result, repaired });
}

function findingsTable({ checks }: Result<"verify">): string {
  const rows = checks.map(({ ability, status, message, parts }) => [
    abilityLabels[ability],
    status === "failed" ? "FAILED" : status.replace("_", " "),
    parts.length > 0 && ability !== "selectors" ? `Look at ${parts.join(", ")}. ${message}` : message,
  ]);
  return table(rows);
}

async function offerRepairs(run: Run, { target, repairs }: Result<"verify">, { yes, repair }: VerifyOptions) {
  if (!run.json)
    run.print(`\nRepairs found:\n${table(repairs.map(({ part, to }) => [`  ${part}`, to[0] ?? "(not set)"]))}`);
  if (!repair && (yes || !(await confirm(run, "Write them into the config?")))) {
    run.note(`Nothing was changed. To write them: ai-cli-bridge verify ${target} --repair`);
    return false;
  }
  const { config_path } = await run.call("verify.repair", { target });
  run.tick(
    `Repaired ${config_path}. Verify again to check it. To take it back: ai-cli-bridge doctor --undo -t ${target}`,
  );
  return true;
}
