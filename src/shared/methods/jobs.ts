import { z } from "zod";
import { empty, failureSchema, method } from "./method";

const jobSchema = z.object({
  id: z.string(),
  kind: z.enum(["import", "export", "sync", "batch", "flow"]),
  title: z.string(),
  state: z.enum(["running", "done", "failed", "cancelled"]),
  started_at: z.iso.datetime(),
  /** How many conversations, rows or steps are finished. */
  done: z.number(),
  total: z.number().optional(),
  /** From 0 to 1, where it is known. */
  fraction: z.number().optional(),
  seconds_left: z.number().optional(),
  /** The file or folder that the job writes. */
  path: z.string().optional(),
  summary: z.string().optional(),
  error: failureSchema.optional(),
});
export type Job = z.infer<typeof jobSchema>;

export const jobMethods = {
  "jobs.list": method({
    summary: "List the running and recent imports, exports, syncs, batches and flows",
    effect: "read",
    params: empty,
    result: z.array(jobSchema),
  }),
  "jobs.cancel": method({
    summary: "Cancel a running job; what it has finished stays",
    effect: "act",
    params: z.strictObject({ id: z.string() }),
    result: empty,
  }),
};
