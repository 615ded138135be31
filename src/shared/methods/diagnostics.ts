import { z } from "zod";
import { method, targetParam } from "./method";
import { paneInfoSchema } from "./panes";

const checkSchema = z.object({
  name: z.string(),
  status: z.enum(["ok", "warning", "error"]),
  message: z.string(),
});
export type Check = z.infer<typeof checkSchema>;

const selectorReportSchema = z.object({
  part: z.string(),
  state: z.enum(["matching", "fallback", "missing", "not_expected"]),
  selectors: z.array(z.string()),
  matches: z.number(),
  /** From 0 to 1: how sure the fallback is, or for a missing part, its best candidate. */
  score: z.number().optional(),
  /** The selector that `doctor.repair` would write. */
  fix: z.string().optional(),
  candidates: z.array(z.object({ selector: z.string(), score: z.number() })),
});
export type SelectorReport = z.infer<typeof selectorReportSchema>;

const paneStatusSchema = paneInfoSchema.extend({
  healthy: z.boolean(),
  profile_path: z.string(),
  conversation_url: z.string(),
  last_auth: z.iso.datetime().nullable(),
  last_doctor: z.iso.datetime().nullable(),
  lock: z.enum(["held", "missing"]),
  session_duration: z.iso.duration(),
  /** The time that the page script has spent watching this page, and the number of updates that it looked at. */
  page_script: z.object({ ms: z.number(), updates: z.number() }),
});
export type PaneStatus = z.infer<typeof paneStatusSchema>;

export const diagnosticMethods = {
  status: method({
    summary: "Report on the app and its open panes",
    effect: "read",
    params: z.strictObject({ target: targetParam, disk_usage: z.boolean().default(false) }),
    /** The current target's fields, if there is one, are repeated at the top level. */
    result: paneStatusSchema.partial().extend({
      active: z.boolean(),
      ai_target: z.string().nullable(),
      pid: z.number(),
      socket: z.string(),
      targets: z.array(paneStatusSchema),
      disk_usage_mb: z.record(z.enum(["config", "data", "cache", "logs"]), z.number()).optional(),
      warnings: z.array(z.string()),
    }),
  }),
  doctor: method({
    summary: "Check an open target's config, profile, lock, page and selectors",
    effect: "read",
    params: z.strictObject({ target: targetParam }),
    result: z.object({
      target: z.string(),
      ok: z.boolean(),
      checks: z.array(checkSchema),
      selectors: z.array(selectorReportSchema),
    }),
  }),
  "doctor.startup": method({
    summary: "Check the runtime, the display, the folders' permissions and every config",
    effect: "read",
    params: z.strictObject({ target: z.string().optional() }),
    result: z.object({ ok: z.boolean(), checks: z.array(checkSchema) }),
  }),
};
