import { z } from "zod";
import { blockSchema, roleSchema } from "../content-schemas";
import { limits } from "../limits";
import { archiveMethods } from "./archive";
import { encodingParam, failureSchema, method, pathParam, sessionName, targetParam, type Risk } from "./method";

const blockInfoSchema = z.object({
  index: z.number(),
  type: z.enum(["text", "canvas", "image"]),
  role: roleSchema,
  preview: z.string(),
  title: z.string().optional(),
  length: z.number(),
  partial: z.boolean().optional(),
});
export type BlockInfo = z.infer<typeof blockInfoSchema>;

export const replySchema = z.object({
  target: z.string(),
  status: z.enum(["complete", "partial", "failed"]),
  text: z.string(),
  blocks: z.array(blockSchema),
  thinking: z.string().optional(),
  /** Each of the answers, when the site offers several to choose from. `text` is the first. */
  alternatives: z.array(z.string()).optional(),
  conversation_url: z.string().nullable(),
  /** The conversation in the archive, unless nothing was stored. */
  conversation_id: z.string().optional(),
  /** Whether the site took, or may have taken, the prompt. When it is false, trying again can't send it twice. */
  sent: z.boolean(),
  /** The names of the files that went with the prompt. */
  attachments: z.array(z.string()).optional(),
  /** How the site changed the prompt on sending it, if it was seen to. */
  prompt_changed: z.string().optional(),
  elapsed_ms: z.number(),
  /** What showed that a complete reply had ended: its stream, the site's done marker, or only silence. */
  ended_by: z.enum(["stream", "marker", "quiet"]).optional(),
  /** The model that the reply's turn names, or else the one that the picker was set to at Send. */
  model: z.string().optional(),
  /** With a schema, the value that the text holds. */
  data: z.unknown().optional(),
  /** This reply compares the round's others. */
  role: z.literal("judge").optional(),
  /** The round, for `jobs.wait`. A reply to a prompt that the person typed has none. */
  job_id: z.string().optional(),
  error: failureSchema.optional(),
});
export type Reply = z.infer<typeof replySchema>;

const timeout = z.number().positive().max(86_400).optional().describe("Seconds to wait, in place of `response_wait`");

const exchange = {
  prompt: z.string().max(limits.promptCharacters),
  attach: z.array(pathParam).default([]),
  typing: z.enum(["paced", "instant"]).optional(),
  model: z.string().optional().describe("A name in the site's model picker"),
  timeout,
};

const readsFiles = (params: { attach: string[] }): Risk[] => params.attach.map((path) => ({ kind: "read_file", path }));
const session = sessionName.optional().describe("Use this session's conversation, in a background pane");
const blockParams = z.strictObject({
  target: targetParam,
  session,
  index: z.int(),
  whole: z.boolean().default(true).describe("Count indices as `list` does with this value"),
});

/** What a prompt is put together from. */
export const promptParts = {
  prompt: exchange.prompt.describe("With a template, its `{{input}}`"),
  attach: exchange.attach,
  instructions: z.string().optional().describe("Text that goes before the prompt"),
  template: z.string().optional().describe("The name of a saved prompt"),
  params: z.record(z.string(), z.string()).default({}).describe("The template's variables"),
  files: z.array(z.string().min(1)).default([]).describe("Files, folders and globs to put in the prompt; `!` excludes"),
  cwd: pathParam.optional().describe("The folder that `files` are relative to"),
  encoding: encodingParam,
  schema: z
    .union([z.record(z.string(), z.unknown()), pathParam])
    .optional()
    .describe("A JSON Schema, or its file. The reply's text is then JSON that fits it"),
};

const round = z.strictObject({
  ...exchange,
  ...promptParts,
  effort: z.string().min(1).optional().describe("One of the site's effort levels, for this prompt only"),
  tools: z.array(z.string()).default([]).describe("Tools to switch on for this prompt only, such as `search`"),
  temporary: z.boolean().default(false).describe("Use the site's temporary chat, and store none of it"),
  retries: z.int().min(0).max(5).default(0).describe("How often to ask again for JSON that doesn't fit"),
  judge: z.string().optional().describe("A target that then compares the replies, in a fresh conversation"),
  targets: z
    .array(z.string())
    .default([])
    .describe("Targets, groups or `all`. Without any, the session's, the template's, or else the current one"),
  new: z.boolean().default(false).describe("Start a new conversation first"),
  conversation: z.string().optional().describe("An archived conversation to continue, on its own target"),
  session,
  background: z.boolean().default(false).describe("Use a fresh conversation in a background pane"),
});

const offers = z.array(z.object({ name: z.string(), enabled: z.boolean(), current: z.boolean() }));

export const chatMethods = {
  ask: method({
    summary: "Send a prompt to one or more targets, opening them if needed, and return each reply once it has ended",
    effect: "act",
    params: round.extend({
      outlive: z.boolean().default(false).describe("Send the prompt even if this connection closes before its turn"),
      stream: z.boolean().default(false).describe("Report the reply's text as progress while it grows"),
    }),
    result: z.array(replySchema),
    risks: readsFiles,
  }),
  "ask.detach": method({
    summary: "Start an `ask` in background panes, and return its job's id without waiting",
    effect: "act",
    params: round.omit({ background: true }),
    result: z.object({ job_id: z.string() }),
    risks: readsFiles,
  }),
  send: method({
    summary: "Send a prompt in an open pane and wait for the reply",
    effect: "act",
    params: z.strictObject({ ...exchange, target: targetParam }),
    result: replySchema,
    risks: readsFiles,
  }),
  wait: method({
    summary: "Return the reply in progress, or else the latest, once it has ended",
    effect: "read",
    params: z.strictObject({ target: targetParam, timeout, stream: z.boolean().default(false) }),
    result: replySchema,
  }),
  stop: method({
    summary: "Stop the reply in progress",
    effect: "act",
    params: z.strictObject({ target: targetParam }),
    result: z.object({ target: z.string(), stopped: z.boolean() }),
  }),
  models: method({
    summary: "List the models, effort levels and tools that a target offers, opening it if needed",
    effect: "act",
    params: z.strictObject({ target: targetParam }),
    result: z.object({ target: z.string(), models: offers, efforts: offers, tools: offers, temporary: z.boolean() }),
  }),
  list: method({
    summary: "List the blocks of the open conversation",
    effect: "read",
    params: z.strictObject({
      target: targetParam,
      session,
      whole: z.boolean().default(true).describe("Scroll back to the first turn; false lists what has been seen so far"),
    }),
    result: z.array(blockInfoSchema),
  }),
  extract: method({
    summary: "Return one block of the open conversation with its whole contents",
    effect: "read",
    params: blockParams,
    result: z.object({ role: roleSchema, block: blockSchema }),
  }),
  "extract.all": method({
    summary: "Save the whole open conversation as `export` does",
    effect: "act",
    params: archiveMethods.export.params
      .pick({ out: true, format: true, only: true, zip: true })
      .extend({ target: targetParam, session }),
    result: archiveMethods.export.result,
    risks: (params) => [{ kind: "write_file", path: params.out }],
  }),
  reveal: method({
    summary: "Scroll a block of the open conversation into view",
    effect: "act",
    params: blockParams,
    result: z.object({ shown: z.boolean() }),
  }),
};
