import { z } from "zod";
import { exclusionReasons } from "../exclusion";
import { restoreDeletedParam } from "./archive";
import { method, targetParam } from "./method";
import { paneInfoSchema } from "./panes";

const syncResultSchema = z.object({
  target: z.string(),
  /** How many conversations the sidebar listed. */
  found: z.number(),
  archived: z.number(),
  /** Of those archived, how many were held already and had gained turns. */
  grown: z.number(),
  /** Conversations that were already complete in the archive. */
  skipped: z.number(),
  /** Conversations that could not be read, or only in part. The next sync tries them again. */
  failed: z.array(z.object({ title: z.string(), url: z.string(), reason: z.string() })),
  /** Of those archived, the ones that stay partial though all that the site shows was read, as after a stopped reply. */
  partial: z.array(z.object({ title: z.string(), url: z.string() })).optional(),
  /** Conversations that were not read because they were deleted, or have turns made while history was off. */
  excluded: z.array(z.object({ title: z.string(), url: z.string(), reason: z.enum(exclusionReasons) })).optional(),
  /** Why the sidebar may hold more than was found. */
  list_cut: z.string().optional(),
});
export type SyncResult = z.infer<typeof syncResultSchema>;

export const syncMethods = {
  sync: method({
    summary: "Archive each conversation in a site's sidebar, in a second pane, skipping those already held",
    effect: "act",
    params: z.strictObject({
      target: targetParam,
      limit: z.int().min(0).default(0).describe("Look at only this many, from the top of the sidebar; 0 for all"),
      refresh: z.boolean().default(false).describe("Also read those already held, for turns added elsewhere"),
      all: z.boolean().default(false).describe("Also read those already held that may have grown elsewhere"),
      restore_deleted: restoreDeletedParam,
    }),
    result: syncResultSchema,
  }),
  "sync.targets": method({
    summary: "List the targets to sync: those named, or else all that are in use and keep a history",
    effect: "read",
    params: z.strictObject({ targets: z.array(z.string()).default([]).describe("Targets, groups or `all`") }),
    result: z.array(z.string()),
  }),
  sign_in: method({
    summary:
      "Start the installed browser with nothing attached for the person to sign in, and once they close it, " +
      "open the target there and keep it on the browser host",
    effect: "act",
    params: z.strictObject({ target: targetParam }),
    result: paneInfoSchema,
    risks: () => [{ kind: "config" }],
  }),
};
