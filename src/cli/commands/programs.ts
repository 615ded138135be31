import { InvalidArgumentError, type Command } from "commander";
import { once } from "node:events";
import { BridgeError, connect, type Params } from "../../client";
import { isDisconnection } from "../../client/connection-lost";
import { hasReason, messageOf } from "../../shared/errors";
import type { Reply } from "../../shared/methods/chat";
import { action, examples, repeated, seconds } from "../command";
import type { Run } from "../run";
import type { ServeOptions } from "../serve/server";

export function addProgramCommands(program: Command): void {
  program
    .command("mcp")
    .description("Serve the chats and the archive to an MCP client, on stdin and stdout")
    .option("--wait <seconds>", "how long `ask` and `wait` hold a call before they return a handle", seconds, 45)
    .option("--isolated", "give this connection a session of its own, away from the panes in the window")
    .option("--allow-read <dir>", "let the agent send files in this folder without your approval; repeatable", repeated)
    .addHelpText("after", examples("claude mcp add ai-cli-bridge -- ai-cli-bridge mcp --isolated"))
    .action(
      action(async (run, options: { wait: number; isolated?: boolean; allowRead?: string[] }) =>
        (await import("../mcp/server")).serve(run, options),
      ),
    );

  program
    .command("serve")
    .description(
      "Serve the methods over WebSocket, on loopback and with a token, in safe mode unless --mode says otherwise",
    )
    .option("--port <number>", "the port; 0 takes any free one", portNumber, 0)
    .option("--allow-read <dir>", "let clients send files in this folder without your approval; repeatable", repeated)
    .addHelpText("after", examples("ai-cli-bridge serve --port 8765 --json"))
    .action(action(async (run, options: ServeOptions) => (await import("../serve/server")).serve(run, options)));

  program
    .command("rpc")
    .description("Call any method and print its result as JSON; `rpc.discover` lists them")
    .argument("<method>")
    .argument("[json]", "the parameters as a JSON object, or - to read them from stdin")
    .addHelpText(
      "after",
      examples(
        "ai-cli-bridge rpc health",
        `ai-cli-bridge rpc ask '{"targets":["demo"],"prompt":"hello"}'`,
        `ai-cli-bridge rpc subscribe '{"topics":["panes","replies"]}'`,
      ),
    )
    .action(action(rpc));
}

function portNumber(value: string): number {
  if (!/^\d+$/.test(value) || Number(value) > 65_535) throw new InvalidArgumentError("Give a port from 0 to 65535.");
  return Number(value);
}

const isArchiveMethod = (method: string) => /^(history\.|export$|import$)/.test(method);

function parseParams(json: string): object {
  const advice = `Give one object, such as '{"target":"demo"}'.`;
  let params: unknown;
  try {
    params = JSON.parse(json);
  } catch (error) {
    throw new BridgeError("E014", `The parameters are not JSON (${messageOf(error)}). ${advice}`);
  }
  if (typeof params === "object" && params && !Array.isArray(params)) return params;
  throw new BridgeError("E014", `The parameters are not a JSON object. ${advice}`);
}

/** Passes `-t` on to a method that takes a target, unless the parameters name one. */
async function withTarget(run: Run, method: string, params: object): Promise<object> {
  if (run.targets.length === 0) return params;
  const { methods, isMethodName } = await import("../../shared/methods");
  const keys = isMethodName(method) ? Object.keys(methods[method].params.shape) : [];
  if (keys.includes("targets")) return { targets: run.targets, ...params };
  // To the archive a target is a filter, which AI_CLI_BRIDGE_TARGET is not meant to set.
  const filters = isArchiveMethod(method) && run.options.target === undefined;
  return keys.includes("target") && !filters ? { target: run.target, ...params } : params;
}

async function rpc(run: Run, method: string, json: string | undefined): Promise<void> {
  const params = await withTarget(
    run,
    method,
    parseParams(json === "-" ? await (await import("node:stream/consumers")).text(process.stdin) : (json ?? "{}")),
  );
  if (method === "subscribe") return stream(run, params);
  const start = isArchiveMethod(method)
    ? "archive"
    : /^(status|health|list|send|extract|quit)$/.test(method)
      ? false
      : "app";
  run.options.json = true;
  const result = await run.request(method, params, { start });
  // These replies were made by the client in place of the app's answer, so the call itself has failed.
  const replies = method === "ask" || method === "send" ? ([result].flat() as Reply[]) : [];
  const lost = replies.filter(({ error }) => isDisconnection(error));
  const { error } = lost.find(({ sent }) => sent) ?? lost[0] ?? {};
  if (error) run.fail(error);
  run.result(result);
}

/** Prints a subscription's events, one a line, until Ctrl-C or its end. */
async function stream(run: Run, params: Params<"subscribe">): Promise<void> {
  const client = await run.connection("app");
  await client.subscribe(params, (event) => {
    run.print(JSON.stringify(event));
    if (event.type !== "ended" || params.topics?.some((topic) => topic !== "snapshots")) return;
    run.fail(event.error);
    client.close();
  });
  if (!run.signal.aborted) await Promise.race([client.closed, once(run.signal, "abort")]);
  if (hasReason(client.failure, "not_responding")) throw client.failure;
}

export async function startInDryRun(run: Run): Promise<void> {
  const client = await connect({ env: { ...process.env, AI_CLI_BRIDGE_DRY_RUN: "1" }, signal: run.signal });
  try {
    if (!(await client.call("health", {})).dry_run)
      throw new BridgeError(
        "E005",
        "The app is already running, and not in a dry run. Run `ai-cli-bridge quit` first.",
      );
    await client.call("show", {});
    run.tick("The app is in a dry run: until it quits, every acting call returns its plan and does nothing.");
  } finally {
    client.close();
  }
}
