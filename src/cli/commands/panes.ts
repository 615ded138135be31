import { Option, type Command } from "commander";
import { setTimeout as sleep } from "node:timers/promises";
import { BridgeError, type Params } from "../../client";
import { hasReason } from "../../shared/errors";
import { isAlive } from "../../node/processes";
import { action, examples, sessionOption } from "../command";
import type { Run } from "../run";

export function addPaneCommands(program: Command): void {
  program
    .command("open")
    .description("Open a target, wait until it is signed in, and make it the current one")
    .argument("[target]", "a preset or a configured target")
    .option("--conversation <url>", "open this conversation")
    .option("--force", "reopen the pane if it is open already")
    .addOption(new Option("--host <host>", "where the site runs").choices(["embedded", "browser", "app"]))
    .option("--throwaway", "use an empty profile, which is deleted when the pane closes")
    .addHelpText("after", examples("ai-cli-bridge open claude"))
    .action(
      action(async (run, name: string | undefined, options: Omit<Params<"open">, "target">) => {
        const target = name ?? run.target;
        if (!target) throw new BridgeError("E014", "Name the target to open. List them with `ai-cli-bridge targets`.");
        await run.connection("app", target);
        run.result(await run.call("open", { target, ...options }));
      }),
    );

  program
    .command("close")
    .description("Close a pane and release its lock")
    .argument("[target]")
    .addHelpText("after", examples("ai-cli-bridge close claude"))
    .action(
      action(async (run, name: string | undefined) => {
        const closed = await run.call("close", { target: name ?? run.target });
        run.tick(`Closed ${closed.target}`);
        run.result(closed);
      }),
    );

  program
    .command("quit")
    .description("Close every pane and end the app")
    .addHelpText("after", examples("ai-cli-bridge quit"))
    .action(action(quit));

  program
    .command("goto")
    .description("Load a URL in a pane, such as a conversation or an e-mailed sign-in link")
    .argument("<url>")
    .addHelpText("after", examples("ai-cli-bridge goto -t demo builtin://demo/"))
    .action(
      action(async (run, url: string) => {
        const pane = await run.call("goto", { target: run.target, url }, { start: run.target ? "app" : false });
        run.tick(`Loaded: ${pane.url}`);
        run.result(pane);
      }),
    );

  program
    .command("new")
    .description("Start a new conversation")
    .addOption(sessionOption("have this session's next prompt start afresh"))
    .addHelpText("after", examples("ai-cli-bridge new -t claude"))
    .action(
      action(async (run, { session }: { session?: string }) => {
        if (session) {
          const reset = await run.call("sessions.reset", { name: session, targets: run.targets }, { start: "archive" });
          run.tick(`Session ${reset.name}'s next prompt starts a new conversation`);
          return run.result(reset);
        }
        const pane = await run.call("new", { target: run.target }, { start: run.target ? "app" : false });
        run.tick(`New conversation in ${pane.name}`);
        run.result(pane);
      }),
    );
}

async function quit(run: Run): Promise<void> {
  try {
    await run.connection();
  } catch (error) {
    if (!hasReason(error, "app_not_running", "app_closed")) throw error;
    run.tick("The app is not running");
    return run.result({});
  }
  const { pid } = await run.call("quit", {});
  // Through a forwarded socket the pid is another machine's and may match an unrelated process here, so the wait is
  // bounded.
  for (const deadline = Date.now() + 10_000; isAlive(pid) && Date.now() < deadline;) await sleep(20);
  run.tick("The app has quit");
  run.result({});
}
