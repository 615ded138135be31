import { z } from "zod";
import { empty, failureSchema, method, pathParam } from "./method";

const folderSchema = z.object({ dir: z.string(), target: z.string().optional() });
/** A notes folder, and the one target whose conversations it holds, if it doesn't hold all. */
export type MirrorFolder = z.infer<typeof folderSchema>;
export const mirrorFoldersSchema = z.array(folderSchema);

const mirrorResultSchema = z.object({
  dir: z.string(),
  added: z.number(),
  updated: z.number(),
  unchanged: z.number(),
  removed: z.number().describe("Notes of deleted conversations, which the person had never edited"),
  moved: z.number().describe("Notes that were found under another name or in another folder"),
  files: z.number().describe("Images and artifacts written"),
  failed: z.array(z.object({ path: z.string(), reason: z.string() })).describe("The next run tries these again"),
});
export type MirrorResult = z.infer<typeof mirrorResultSchema>;

const keptMirrorSchema = folderSchema.extend({
  /** When it was last brought up to date since the app started. */
  updated_at: z.iso.datetime().optional(),
  /** Why the latest attempt left it out of date. */
  error: failureSchema.optional(),
});
export type KeptMirror = z.infer<typeof keptMirrorSchema>;

export const mirrorMethods = {
  mirror: method({
    summary: "Bring a folder of Markdown notes up to date with the archive, keeping what the person wrote in them",
    effect: "act",
    params: z.strictObject({
      dir: pathParam,
      target: z.string().optional().describe("Only this target's conversations"),
      keep: z.boolean().default(false).describe("Go on doing so whenever the app runs"),
    }),
    result: mirrorResultSchema,
    risks: ({ dir, keep }) => [{ kind: "write_file", path: dir }, ...(keep ? [{ kind: "config" } as const] : [])],
  }),
  "mirror.stop": method({
    summary: "Stop keeping a notes folder current. Its notes stay",
    effect: "act",
    params: z.strictObject({ dir: pathParam }),
    result: empty,
    risks: () => [{ kind: "config" }],
  }),
  "mirror.list": method({
    summary: "List the notes folders that are kept current",
    effect: "read",
    params: empty,
    result: z.array(keptMirrorSchema),
  }),
};
