import type { Command } from "commander";
import { BridgeError } from "../../client";
import { action, examples } from "../command";
import type { Run } from "../run";
import { table } from "../terminal";

const setup = { start: "setup" } as const;

const askHidden = async (run: Run, question: string) => (await import("../hidden-input")).askHidden(run, question);
const canAsk = (run: Run) => process.stdin.isTTY && !process.env.AI_CLI_BRIDGE_VAULT_PASSWORD && !run.options.dryRun;

/** Asks for the master password if the vault is locked and there is someone to ask. */
async function passwordIfLocked(run: Run): Promise<string | undefined> {
  const locked = canAsk(run) && (await run.call("vault.status", {}, setup)).state === "locked";
  return (locked && (await askHidden(run, "Master password: "))) || undefined;
}

async function init(run: Run): Promise<void> {
  const asks = canAsk(run) && (await run.call("vault.status", {}, setup)).state === "none";
  const password = (asks && (await askHidden(run, "Choose a master password: "))) || undefined;
  if (password && password !== (await askHidden(run, "Type it again: ")))
    throw new BridgeError("E014", "The two passwords differ, so no vault was made. Try again.");
  const result = await run.call("vault.init", { password }, setup);
  run.tick("Created the vault. Without the master password, nothing in it can be recovered");
  run.result(result);
}

async function add(run: Run, name: string, { origin, force }: { origin: string; force?: boolean }): Promise<void> {
  const password = await passwordIfLocked(run);
  const given = process.stdin.isTTY
    ? await askHidden(run, "Secret: ")
    : await (await import("../piped-input")).pipedInput(run);
  // `echo` and editors end their text with a line break.
  const secret = given.replace(/[\r\n]+$/, "");
  if (secret === "") throw new BridgeError("E014", "No secret was given. Pipe it in, or type it at a terminal.");
  const saved = await run.call("vault.add", { name, origin, secret, password, replace: force }, setup);
  run.tick(`Saved {{credential:${saved.name}}} for ${saved.origin}`);
  run.result(saved);
}

export function addVaultCommands(program: Command): void {
  const vault = program
    .command("vault")
    .description("Keep the passwords that flows type, as {{credential:NAME}}")
    .addHelpText(
      "after",
      examples("ai-cli-bridge vault init", "ai-cli-bridge vault add wiki --origin https://wiki.example"),
    );
  const command = (name: string, description: string, example = `ai-cli-bridge vault ${name}`) =>
    vault
      .command(name, { isDefault: name === "list" })
      .description(description)
      .addHelpText("after", examples(example));

  command("init", "Create the vault under a master password").action(action(init));
  command(
    "add",
    "Save a secret, which is read from stdin",
    "ai-cli-bridge vault add wiki --origin https://wiki.example",
  )
    .argument("<name>")
    .requiredOption("--origin <url>", "the only site that it may be typed into")
    .option("--force", "replace a credential of the same name")
    .action(action(add));
  command("list", "List the credentials' names and origins").action(
    action(async (run) => {
      const all = await run.call("vault.list", { password: await passwordIfLocked(run) }, setup);
      if (all.length === 0) run.note("The vault is empty.");
      const rows = all.map(({ name, origin, saved_at }) => [name, origin, saved_at.slice(0, 10)]);
      run.result(all, () => (rows.length > 0 ? table([["Name", "Origin", "Saved"], ...rows]) : undefined));
    }),
  );
  command("delete", "Delete a credential", "ai-cli-bridge vault delete wiki")
    .argument("<name>")
    .action(
      action(async (run, name: string) => {
        const result = await run.call("vault.delete", { name, password: await passwordIfLocked(run) }, setup);
        run.tick(`Deleted ${name}`);
        run.result(result);
      }),
    );
  command("unlock", "Unlock the vault in the app, until it has been idle for 15 minutes").action(
    action(async (run) => {
      const password = (canAsk(run) && (await askHidden(run, "Master password: "))) || undefined;
      const result = await run.call("vault.unlock", { password }, { start: "app" });
      run.tick("Unlocked the vault");
      run.result(result);
    }),
  );
  command("lock", "Lock the vault now").action(
    action(async (run) => {
      const result = await run.call("vault.lock", {}, setup);
      run.tick(result.state === "none" ? "There is no vault" : "The vault is locked");
      run.result(result);
    }),
  );
}
