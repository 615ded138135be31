import { z } from "zod";
import type { Block } from "../../shared/content";
import { fenced } from "../../shared/conversation/fences";
import { failureSchema } from "../../shared/methods/method";
import type { Handled } from "./handles";
import { imageFilesField, type Image } from "./image-files";
import type { Standing } from "./open-call";
import { pageFields, pageOf } from "./paging";
import type { ToolResult } from "./tool";

const toolReplySchema = z.object({
  target: z.string(),
  status: z.enum(["complete", "partial", "failed", "pending"]),
  text: z.string().describe("Markdown, with any artifacts after it. Empty while pending"),
  data: z.unknown().optional().describe("With a schema, the JSON's value, unless the text takes several pages"),
  role: z.literal("judge").optional().describe("This reply compares the others"),
  sent: z.boolean().describe("Whether the site has, or may have, taken the prompt"),
  conversation_id: z.string().optional(),
  conversation_url: z.string().nullable().optional(),
  error: failureSchema.optional(),
  ...pageFields,
});

export const repliesSchema = z.object({
  status: z.enum(["done", "pending"]),
  handle: z.string().describe("For `wait`: to go on waiting, or to read the next page"),
  session: z.string().optional().describe("Give it to `ask` to continue these conversations from any connection"),
  replies: z.array(toolReplySchema),
  warnings: z.array(z.string()).optional().describe("Such as files that were left out of the prompt"),
  images: imageFilesField,
});

function artifactOf(block: Block): string[] {
  if (block.type !== "canvas") return [];
  const code = fenced(block.source?.text ?? block.html, block.source?.language ?? "html");
  return [`Artifact: ${block.title ?? "Untitled"}\n\n${code}`];
}

function imagesOf({ target, blocks = [] }: Standing): Image[] {
  return blocks.flatMap((block) => {
    if (block.type !== "image") return [];
    const [prefix = "", mimeType] = /^data:(image\/(?:png|jpeg|gif|webp));base64,/.exec(block.src) ?? [];
    return mimeType ? [{ target, mimeType, data: block.src.slice(prefix.length) }] : [];
  });
}

function toolReplyOf(reply: Standing, offset: number, share: number): z.infer<typeof toolReplySchema> {
  const { target, status, sent, conversation_id, conversation_url, role, data, error, blocks = [] } = reply;
  // With a schema, the text is the JSON and nothing else.
  const artifacts = data === undefined ? blocks.flatMap(artifactOf) : [];
  const notice = reply.prompt_changed && `[${reply.prompt_changed}]`;
  const whole = [notice, reply.text, ...artifacts].filter(Boolean).join("\n\n");
  const page = pageOf(whole, offset, share);
  const value = page.text === whole ? data : undefined;
  return { target, status, sent, conversation_id, conversation_url, role, error, data: value, ...page };
}

/** A page of each reply, as `ask` and `wait` return it. */
export function replyResult(
  { replies: all, ...about }: Handled,
  offset = 0,
): ToolResult<z.infer<typeof repliesSchema>> {
  const { handle, warnings = [] } = about;
  const replies = all.map((reply) => toolReplyOf(reply, offset, 1 / all.length));
  const failed = replies.every(({ status }) => status === "failed" || status === "partial");
  const sections = replies.map(({ target, status, sent, role, text, error, next_offset }) =>
    [
      `## ${target || "Reply"}${role ? ", as judge" : ""} (${status})`,
      error && !(failed && replies.length === 1) && `${error.code} ${error.message}`,
      text,
      (status === "pending" || (sent && error?.message.includes(`wait ${handle}`))) &&
        `[Not finished. Don't ask again: call wait with ${JSON.stringify({ handle })}.]`,
      next_offset &&
        `[There is more: call wait with ${JSON.stringify({ handle, ...(role ? { judge: true } : { target }), offset: next_offset })}.]`,
    ]
      .filter(Boolean)
      .join("\n\n"),
  );
  return {
    data: { status: replies.some(({ status }) => status === "pending") ? "pending" : "done", ...about, replies },
    text: [...warnings.map((warning) => `[${warning}]`), ...sections].join("\n\n"),
    images: offset > 0 ? [] : all.flatMap(imagesOf),
    // The error tells an agent whether to retry, so a target that may have the prompt speaks for them all.
    failure: failed ? (replies.find(({ sent }) => sent) ?? replies[0])?.error : undefined,
  };
}
