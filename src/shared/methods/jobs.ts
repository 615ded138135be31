import { z } from "zod";
import { exclusionReasons } from "../exclusion";
import { replySchema } from "./chat";
import { empty, failureSchema, method, sessionName } from "./method";

/** Something that a job left undone: a row, a conversation, a file or a flow. */
const jobNoteSchema = z.object({
  kind: z.enum(["skipped", "unwritten", "failed", "partial", "unsure"]),
  name: z.string().optional(),
  row: z.number().optional(),
  target: z.string().optional(),
  url: z.string().optional(),
  /** Why a conversation is kept out of the archive. It then has no name here, since jobs are stored there. */
  excluded: z.enum(exclusionReasons).optional(),
  error: failureSchema.optional(),
});
export type JobNote = z.infer<typeof jobNoteSchema>;

export const jobSchema = z.object({
  id: z.string(),
  kind: z.enum(["import", "export", "sync", "batch", "flow", "round"]),
  /** Set where an `export` job is a mirror or a backup. */
  writes: z.enum(["mirror", "backup"]).optional(),
  title: z.string(),
  state: z.enum(["running", "done", "failed", "cancelled"]),
  started_at: z.iso.datetime(),
  ended_at: z.iso.datetime().optional(),
  /** A round's targets, its session, and the first words of its prompt. */
  targets: z.array(z.string()).optional(),
  session: z.string().optional(),
  prompt: z.string().optional(),
  /** How the person began a round in the window. A round of a script or an agent has none. */
  origin: z.enum(["composer", "pane", "second_opinion", "merge"]).optional(),
  /** The targets whose replies a second opinion or a merge is about. */
  about: z.array(z.string()).optional(),
  /** The round whose prompt this one sends again. */
  retry_of: z.string().optional(),
  /** How many conversations, rows or steps are finished. */
  done: z.number(),
  total: z.number().optional(),
  /** From 0 to 1, where it is known. */
  fraction: z.number().optional(),
  seconds_left: z.number().optional(),
  /** The file or folder that the job writes. */
  path: z.string().optional(),
  summary: z.string().optional(),
  /** The summary's figures, such as `added` and `skipped`. */
  counts: z.record(z.string(), z.number()).optional(),
  /** The first hundred things that it left undone, and why. */
  notes: z.array(jobNoteSchema).optional(),
  /** The call that goes on where this job stopped, without repeating what it finished. */
  resume: z
    .object({ method: z.enum(["import", "export", "sync", "batch"]), params: z.record(z.string(), z.unknown()) })
    .optional(),
  error: failureSchema.optional(),
});
export type Job = z.infer<typeof jobSchema>;

const which = z.strictObject({
  id: z.string().trim().optional(),
  session: sessionName.optional().describe("In place of an id"),
});

export const jobMethods = {
  "jobs.list": method({
    summary: "List the running and recent rounds, imports, exports, syncs, batches and flows, the newest first",
    effect: "read",
    params: z.strictObject({
      limit: z.int().min(0).default(50).describe("0 lists all; running jobs are always listed"),
    }),
    result: z.array(jobSchema),
  }),
  "jobs.wait": method({
    summary: "Wait for a job, or a session's latest round. A reply that was lost sight of is looked up, never resent",
    effect: "read",
    params: which.extend({
      targets: z.array(z.string()).default([]).describe("Only a round's replies from these"),
      timeout: z.number().min(0).max(86_400).optional().describe("Seconds to wait; the job goes on afterwards"),
      stream: z.boolean().default(false),
    }),
    result: z.object({
      job: jobSchema,
      replies: z.array(replySchema).describe("A round's, as `ask` returns them. One in progress has a time-out error"),
      /** The app is closed, and could look a reply up if it were running. */
      needs_app: z.boolean().optional(),
    }),
  }),
  "jobs.stop": method({
    summary: "Stop a job, or a session's running rounds, and wait until it has ended",
    effect: "act",
    params: which.extend({
      unsent_only: z.boolean().default(false).describe("Withdraw a round's unsent prompts, and let its replies go on"),
    }),
    result: z.object({ stopped: z.boolean(), jobs: z.array(jobSchema) }),
    risks: () => [],
  }),
  "jobs.cancel": method({
    summary: "Cancel a running job; what it has finished stays",
    effect: "act",
    params: z.strictObject({ id: z.string() }),
    result: empty,
  }),
};
