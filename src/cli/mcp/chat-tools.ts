import type { McpServer } from "@modelcontextprotocol/server";
import { resolve } from "node:path";
import { z } from "zod";
import { BridgeError } from "../../client";
import type { Block } from "../../shared/content";
import { fenced } from "../../shared/conversation/fences";
import { methods } from "../../shared/methods";
import type { Reply } from "../../shared/methods/chat";
import { failureSchema } from "../../shared/methods/method";
import { DryRunPlan } from "../outcomes";
import { startAwaiting, Handles, waitForReplies, type AwaitedReply } from "./awaited-replies";
import type { AppConnection } from "./app-connection";
import { offsetParam, pageCharacters, pageFields, pageOf } from "./paging";
import { addTool, readOnlyHints, type ToolResult } from "./tool";

const toolReplySchema = z.object({
  target: z.string(),
  status: z.enum(["complete", "partial", "failed", "pending"]),
  text: z.string().describe("Markdown, with any artifacts after it. Empty while pending"),
  sent: z.boolean().describe("Whether the site has, or may have, taken the prompt"),
  conversation_id: z.string().optional(),
  conversation_url: z.string().nullable().optional(),
  error: failureSchema.optional(),
  ...pageFields,
});
const output = z.object({
  status: z.enum(["done", "pending"]),
  handle: z.string().describe("For `wait`: to go on waiting, or to read the next page"),
  replies: z.array(toolReplySchema),
});
const maxImages = 4;
const maxImageCharacters = 5_000_000;

function artifactOf(block: Block): string[] {
  if (block.type !== "canvas") return [];
  const code = fenced(block.source?.text ?? block.html, block.source?.language ?? "html");
  return [`Artifact: ${block.title ?? "Untitled"}\n\n${code}`];
}

function imageOf(block: Block) {
  const fits = block.type === "image" && block.src.length <= maxImageCharacters;
  const match = fits && /^data:(image\/(?:png|jpeg|gif|webp));base64,/.exec(block.src);
  return fits && match && match[1] ? [{ mimeType: match[1], data: block.src.slice(match[0].length) }] : [];
}

const replyOf = ({ outcome }: AwaitedReply): Reply | undefined => (outcome instanceof Error ? undefined : outcome);

function toolReplyOf(awaited: AwaitedReply, offset: number, size: number): z.infer<typeof toolReplySchema> {
  const reply = replyOf(awaited);
  if (!reply) {
    const error = awaited.outcome instanceof BridgeError ? awaited.outcome.toJSON() : undefined;
    const { target, sent } = awaited;
    return { target, sent, status: error ? "failed" : "pending", error, ...pageOf("", 0) };
  }
  const { target, status, sent, conversation_id, conversation_url, error } = reply;
  const notice = reply.prompt_changed && `[${reply.prompt_changed}]`;
  const whole = [notice, reply.text, ...reply.blocks.flatMap(artifactOf)].filter(Boolean).join("\n\n");
  return { target, status, sent, conversation_id, conversation_url, error, ...pageOf(whole, offset, size) };
}

function toolResultOf(handle: string, all: AwaitedReply[], offset = 0): ToolResult<z.infer<typeof output>> {
  const planned = all.flatMap(({ outcome }) => (outcome instanceof DryRunPlan ? outcome.plan.planned_actions : []));
  if (planned.length > 0) throw new DryRunPlan({ dry_run: true, planned_actions: planned });
  const replies = all.map((awaited) => toolReplyOf(awaited, offset, Math.ceil(pageCharacters / all.length)));
  const failed = replies.every(({ status }) => status === "failed" || status === "partial");
  const sections = replies.map(({ target, status, text, error, next_offset }) =>
    [
      `## ${target || "Reply"} (${status})`,
      error && !(failed && replies.length === 1) && `${error.code} ${error.message}`,
      text,
      status === "pending" && `[Not finished. Don't ask again: call wait with ${JSON.stringify({ handle })}.]`,
      next_offset && `[There is more: call wait with ${JSON.stringify({ handle, target, offset: next_offset })}.]`,
    ]
      .filter(Boolean)
      .join("\n\n"),
  );
  return {
    data: { status: replies.some(({ status }) => status === "pending") ? "pending" : "done", handle, replies },
    text: sections.join("\n\n"),
    images: offset > 0 ? [] : all.flatMap((one) => replyOf(one)?.blocks.flatMap(imageOf) ?? []).slice(0, maxImages),
    // The error tells an agent whether to retry, so a target that may have the prompt speaks for them all.
    failure: failed ? (replies.find(({ sent }) => sent) ?? replies[0])?.error : undefined,
  };
}

export function addChatTools(
  server: McpServer,
  app: AppConnection,
  defaults: { targets: string[]; seconds: number },
): void {
  const handles = new Handles();
  const waitSeconds = z
    .number()
    .min(0)
    .max(3600)
    .default(defaults.seconds)
    .describe("How long to hold this call before returning a handle. Keep it under your own time-out");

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
      "once it has ended. It uses their account and its limits, and continues the open conversation unless `new` is " +
      "set. If a reply is `pending`, call `wait` with the handle: asking again would send the prompt twice.",
    annotations: { readOnlyHint: false, destructiveHint: false, idempotentHint: false, openWorldHint: true },
    input: methods.ask.params.pick({ prompt: true, new: true, conversation: true, model: true }).extend({
      targets: z.array(z.string()).default([]).describe("Names from list_targets; without any, the current target"),
      attach: z.array(z.string()).default([]).describe("Local files to attach; the person may have to approve"),
      wait_seconds: waitSeconds,
    }),
    output,
    run: async ({ targets, attach, wait_seconds, ...rest }, call) => {
      const named = targets.length > 0 || rest.conversation ? targets : defaults.targets;
      const names = [...new Set(named.map((name) => name.trim().toLowerCase()))];
      const params = { ...rest, attach: attach.map((path) => resolve(path)), stream: true };
      // A call for each, so that a cancel withdraws the unsent prompts and leaves the replies in progress alone.
      const all = (names.length > 0 ? names : [undefined]).map((name) =>
        startAwaiting(
          name,
          async (options) => (await app.call("ask", { ...params, targets: name ? [name] : [] }, options))[0],
        ),
      );
      await waitForReplies(all, wait_seconds, call);
      if (call.signal.aborted) for (const { sent, cancel } of all) if (!sent) cancel();
      return toolResultOf(handles.add(all), all);
    },
  });

  addTool(server, "wait", {
    title: "Wait for a reply",
    description:
      "Go on waiting for the replies behind a handle from `ask`, or read the next page of one. Without a handle, " +
      "return a target's reply in progress, or else its latest. It sends nothing.",
    annotations: { ...readOnlyHints, openWorldHint: true },
    input: z.strictObject({
      handle: z.string().optional(),
      target: z.string().optional().describe("With a handle, only this target's reply"),
      offset: offsetParam,
      wait_seconds: waitSeconds,
    }),
    output,
    run: async ({ handle, target, offset, wait_seconds }, call) => {
      const name = target ?? defaults.targets[0];
      const latest = () => startAwaiting(name, (options) => app.call("wait", { target: name, stream: true }, options));
      const id = handle ?? handles.add([Object.assign(latest(), { sent: true })]);
      const nameOf = (awaited: AwaitedReply) => replyOf(awaited)?.target ?? awaited.target;
      const all = handles.get(id).filter((one) => !handle || !target || nameOf(one) === target.toLowerCase());
      if (all.length === 0)
        throw new BridgeError("E014", `Handle ${id} has no reply from ${target}. Leave out target.`);
      await waitForReplies(all, wait_seconds, call);
      if (call.signal.aborted && !handle) for (const { cancel } of all) cancel();
      return toolResultOf(id, all, offset);
    },
  });
}
