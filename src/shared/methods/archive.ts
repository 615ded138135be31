import { z } from "zod";
import { blockSchema, roleSchema } from "../content-schemas";
import { exclusionReasons } from "../exclusion";
import { encodingParam, method, pathParam, type Risk } from "./method";

export const conversationInfoSchema = z.object({
  id: z.string(),
  target: z.string(),
  title: z.string(),
  url: z.string().nullable(),
  updated_at: z.iso.datetime(),
  complete: z.boolean(),
  /** Absent unless it is starred. */
  starred: z.boolean().optional(),
  /** Absent unless it has some. */
  tags: z.array(z.string()).optional(),
  snippet: z.string().optional(),
  /** Where the matches stand in `snippet`, as start and end offsets. */
  highlights: z.array(z.tuple([z.number(), z.number()])).optional(),
  /** The turn that `snippet` is from, unless only the title matched, and when it was made. */
  turn_id: z.string().optional(),
  turn_at: z.iso.datetime().optional(),
  /** With `any`, the words of the query that it lacks. */
  missing: z.array(z.string()).optional(),
});
export type ConversationInfo = z.infer<typeof conversationInfoSchema>;

const storedTurnSchema = z.object({
  id: z.string(),
  /** Turns with the same parent are versions of each other. */
  parent_id: z.string().nullable(),
  role: roleSchema,
  created_at: z.iso.datetime().nullable(),
  complete: z.boolean(),
  blocks: z.array(blockSchema),
  thinking: z.string().optional(),
  /** The model that wrote a reply, where the site or its export says. */
  model: z.string().optional(),
  /** Turns just before this one were never seen. */
  after_gap: z.boolean().optional(),
});
export type StoredTurn = z.infer<typeof storedTurnSchema>;

const conversationSchema = conversationInfoSchema.extend({
  created_at: z.iso.datetime(),
  /** The site's own id for it, if it has one. */
  site_id: z.string().optional(),
  /** Every version of every turn, parents first. */
  turns: z.array(storedTurnSchema),
  /** The ids of the turns last seen on the site, in order. */
  thread: z.array(z.string()),
});
export type Conversation = z.infer<typeof conversationSchema>;

const filters = {
  target: z.string().optional(),
  targets: z.array(z.string()).optional().describe("Any of these targets"),
  tags: z.array(z.string()).optional().describe("With all of these tags"),
  starred: z.boolean().optional(),
  role: roleSchema.optional(),
  type: z.enum(["text", "code", "canvas", "image"]).optional(),
  since: z.string().optional().describe('An ISO date or time, a month such as "march", or an age such as "7d"'),
  until: z.string().optional().describe("As for since"),
};
const matching = {
  any: z.boolean().optional().describe("Go on with conversations that have only some of the words"),
  without: z
    .array(z.string())
    .max(64)
    .optional()
    .describe("Leave out conversations with any of these words or phrases"),
};
const page = { limit: z.int().min(0).default(50).describe("0 for all"), offset: z.int().min(0).default(0) };

export const restoreDeletedParam = z
  .boolean()
  .default(false)
  .describe("Also store conversations that were deleted from the archive");

export const archiveNoticeSchema = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("index_rebuilt") }),
  z.object({ kind: z.literal("removed") }),
  /** `partial` counts those of the recovered conversations that lost turns. */
  z.object({ kind: z.literal("recovered"), conversations: z.number(), partial: z.number(), damaged_copy: z.string() }),
]);
export type ArchiveNotice = z.infer<typeof archiveNoticeSchema>;

export const archiveMethods = {
  "history.list": method({
    summary: "List archived conversations, newest first",
    effect: "read",
    params: z.strictObject({ ...filters, ...page }),
    result: z.array(conversationInfoSchema),
  }),
  "history.search": method({
    summary: "Search the archive, best match first, one entry a conversation",
    effect: "read",
    params: z.strictObject({
      query: z.string(),
      prefix: z.boolean().optional().describe("The last word may be unfinished"),
      ...matching,
      ...filters,
      ...page,
    }),
    result: z.array(conversationInfoSchema),
  }),
  "history.show": method({
    summary: "Return an archived conversation with every version of its turns",
    effect: "read",
    params: z.strictObject({ id: z.string() }),
    result: conversationSchema,
  }),
  "history.mark": method({
    summary: "Star or tag archived conversations, or take a star or tags off",
    effect: "act",
    params: z.strictObject({
      ids: z.array(z.string()).min(1),
      starred: z.boolean().optional(),
      tag: z.array(z.string()).default([]),
      untag: z.array(z.string()).default([]),
    }),
    result: z.array(conversationInfoSchema),
  }),
  "history.tags": method({
    summary: "List the tags in use",
    effect: "read",
    params: z.strictObject({}),
    result: z.array(z.object({ tag: z.string(), conversations: z.number() })),
  }),
  "history.delete": method({
    summary: "Delete conversations, their text in the index, and files that nothing else uses",
    effect: "act",
    params: z.strictObject({ ids: z.array(z.string()).min(1) }),
    result: z.object({ deleted: z.array(z.string()) }),
    risks: () => [{ kind: "delete" }],
  }),
  "history.notice": method({
    summary: "Say how the archive was last repaired or replaced, or null if the person has seen that",
    effect: "read",
    params: z.strictObject({}),
    result: archiveNoticeSchema.nullable(),
  }),
  "history.dismiss_notice": method({
    summary: "Mark the archive's notice as seen",
    effect: "act",
    params: z.strictObject({}),
    result: z.object({}),
  }),
  export: method({
    summary: "Write conversations to a folder, with their code, artifacts and images as files",
    effect: "act",
    params: z.strictObject({
      ids: z.array(z.string()).default([]),
      all: z.boolean().default(false),
      search: z.string().optional(),
      ...matching,
      ...filters,
      out: pathParam,
      format: z.enum(["md", "json", "html"]).default("md"),
      only: z.array(z.enum(["text", "code", "canvas", "image"])).optional(),
      lang: z.string().optional().describe("Write code blocks and artifacts as files only in this language"),
      zip: z.boolean().default(false),
    }),
    result: z.object({
      out: z.string(),
      /** How many conversations have a file that is now as the archive has it. */
      conversations: z.number(),
      /** How many had nothing of the kinds asked for. */
      empty: z.number(),
      written: z.number(),
      unchanged: z.number(),
      /** Files that the person has edited, which were left alone. */
      kept: z.array(z.string()),
      /** How many conversations have something partial or missing; the manifest says what. */
      incomplete: z.number(),
    }),
    risks: (params) => [{ kind: "write_file", path: params.out }],
  }),
  backup: method({
    summary: "Write the whole archive to one file, which import merges. It holds no sign-in",
    effect: "act",
    params: z.strictObject({ file: pathParam, force: z.boolean().default(false).describe("Replace an existing file") }),
    result: z.object({
      file: z.string(),
      bytes: z.number(),
      conversations: z.number(),
      /** Images, artifacts and uploads. */
      files: z.number(),
      /** Files that the archive names but that are gone from its folder. */
      missing: z.number(),
    }),
    risks: (params) => [{ kind: "write_file", path: params.file }],
  }),
  import: method({
    summary: "Merge official data exports, a backup or a JSON export of ours into the archive",
    effect: "act",
    params: z.strictObject({
      files: z.array(pathParam).min(1),
      target: z.string().optional(),
      encoding: encodingParam,
      restore_deleted: restoreDeletedParam,
    }),
    result: z.object({
      added: z.number(),
      updated: z.number(),
      unchanged: z.number(),
      skipped: z.array(
        z.object({ name: z.string(), reason: z.string(), excluded: z.enum(exclusionReasons).optional() }),
      ),
      /** Content that was kept as the export has it, by the export's name for its kind. Absent if there was none. */
      unknown: z.array(z.object({ kind: z.string(), count: z.number() })).optional(),
      /** How many images, files and artifacts the export names but doesn't hold whole. Absent if there were none. */
      missing: z.number().optional(),
    }),
    risks: (params) => params.files.map((path): Risk => ({ kind: "read_file", path })),
  }),
};
