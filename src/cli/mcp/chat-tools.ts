import type { McpServer } from "@modelcontextprotocol/server";
import { z } from "zod";
import { BridgeError, type CallOptions, type Progress } from "../../client";
import { methods } from "../../shared/methods";
import { sessionName } from "../../shared/methods/method";
import type { AppConnection } from "./app-connection";
import { Handles } from "./handles";
import { offsetParam } from "./paging";
import { promptFields, promptParts } from "./prompt-parts";
import { repliesSchema, replyResult } from "./reply-result";
import { listTemplates } from "./templates";
import { addTool, readOnlyHints } from "./tool";

interface Defaults {
  targets: string[];
  seconds: number;
  /** The connection's own session, if it is isolated. */
  session?: string;
}

const roundOptions = methods.ask.params.pick({
  new: true,
  conversation: true,
  model: true,
  effort: true,
  tools: true,
  temporary: true,
  judge: true,
  retries: true,
});

export function addChatTools(server: McpServer, app: AppConnection, defaults: Defaults): void {
  const handles = new Handles(app);
  const waitSeconds = z
    .number()
    .min(0)
    .max(3600)
    .default(defaults.seconds)
    .describe("How long to hold this call before returning a handle. Keep it under your own time-out");
  const withoutSession = defaults.session ? "this connection's own" : "the conversation in the person's window";

  const isStarted = async (session: string, call: CallOptions) =>
    (await app.callWithoutWindow("archive", "sessions.list", {}, call)).some(({ name }) => name === session);

  /** Where a prompt that names no target goes. With none, the app takes the session's, the template's or the current one. */
  async function defaultTargets(
    session: string | undefined,
    template: string | undefined,
    call: CallOptions,
  ): Promise<string[]> {
    const templates = template === undefined ? [] : await listTemplates(app, call);
    if (templates.some(({ name, targets }) => name === template && targets.length > 0)) return [];
    if (session === undefined) return defaults.targets;
    if (await isStarted(session, call)) return [];
    if (defaults.targets.length > 0) return defaults.targets;
    const { name: current } = await app.call("status", {}, call);
    if (current) return [current];
    throw new BridgeError("E002", "No target is current. Nothing was sent. Give `targets`, from list_targets.");
  }

  addTool(server, "list_targets", {
    title: "List the chat sites",
    description: "List the AI chat sites (targets) that can be asked, and whether each is open and signed in.",
    annotations: { ...readOnlyHints, openWorldHint: false },
    input: z.strictObject({}),
    output: z.object({ targets: methods.targets.result }),
    run: async (_, call) => ({ data: { targets: await app.callWithoutWindow("setup", "targets", {}, call) } }),
  });

  addTool(server, "ask", {
    title: "Ask AI chat sites",
    description:
      "Send a prompt to one or more of the person's signed-in AI chat sites at once, and return each reply as Markdown " +
      "once it has ended. It uses their account and its limits, and continues the conversation unless `new` is " +
      "set. If a reply is `pending`, call `wait` with the handle: asking again would send the prompt twice.",
    annotations: { readOnlyHint: false, destructiveHint: false, idempotentHint: false, openWorldHint: true },
    input: roundOptions.extend({
      targets: z
        .array(z.string())
        .default([])
        .describe("Names from list_targets; without any, the session's, the template's, or else the current one"),
      session: sessionName
        .optional()
        .describe(`A name under which to keep a separate conversation on each target; without it, ${withoutSession}`),
      ...promptFields,
      wait_seconds: waitSeconds,
    }),
    output: repliesSchema,
    run: async ({ targets, wait_seconds: seconds, session = defaults.session, ...rest }, call) => {
      const { prompt, attach, files, template, params: values, schema, ...round } = rest;
      const parts = promptParts({ prompt, attach, files, template, params: values, schema });
      const named = targets.length > 0 || rest.conversation ? targets : await defaultTargets(session, template, call);
      const names = [...new Set(named.map((name) => name.trim().toLowerCase()))];
      const params = { ...round, ...parts, session, targets: names };
      // Few clients show progress to their model, which has to know of a file that was skipped.
      const warnings: string[] = [];
      const onProgress = (update: Progress) => {
        if (update.type === "warning") warnings.push(update.message);
        call.onProgress(update);
      };
      const handled = await handles.ask(params, { ...call, onProgress, seconds });
      return replyResult({ ...handled, ...(warnings.length > 0 && { warnings }) });
    },
  });

  addTool(server, "wait", {
    title: "Wait for a reply",
    description:
      "Go on waiting for the replies behind a handle from `ask`, or read the next page of one. Without a handle, " +
      "return the reply in progress, or else the latest. It sends nothing.",
    annotations: { ...readOnlyHints, openWorldHint: true },
    input: z.strictObject({
      handle: z.string().optional(),
      session: sessionName.optional().describe(`In place of a handle, a session; without it, ${withoutSession}`),
      target: z.string().optional().describe("Only this target's reply"),
      judge: z.boolean().optional().describe("With a handle, only the judge's reply"),
      offset: offsetParam,
      wait_seconds: waitSeconds,
    }),
    output: repliesSchema,
    run: async ({ handle, session = defaults.session, target, judge, offset, wait_seconds: seconds }, call) => {
      const waiting = { ...call, seconds };
      if (handle && judge) return replyResult(await handles.verdict(handle, waiting), offset);
      if (handle) return replyResult(await handles.wait(handle, target, waiting), offset);
      if (!session) return replyResult(await handles.latestIn(target ?? defaults.targets[0], waiting), offset);
      if (session === defaults.session && !(await isStarted(session, call)))
        throw new BridgeError(
          "E006",
          "This connection has asked nothing yet. Give a handle or a session, or call ask.",
        );
      return replyResult(await handles.round({ session, targets: target ? [target] : [] }, waiting), offset);
    },
  });

  addTool(server, "stop", {
    title: "Stop a job",
    description:
      "Stop the replies behind a handle from `ask`, and withdraw its unsent prompts. `wait` then returns what had " +
      "come. It also takes the id of any other job, which the person may have to approve.",
    annotations: { readOnlyHint: false, destructiveHint: false, idempotentHint: true, openWorldHint: true },
    input: z.strictObject({ handle: z.string() }),
    output: z.object({ stopped: z.boolean().describe("False if it had already ended") }),
    run: async ({ handle }, call) => ({ data: { stopped: await handles.stop(handle, call) } }),
  });
}
