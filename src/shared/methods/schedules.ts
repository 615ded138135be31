import { z } from "zod";
import { varsParam } from "./flows";
import { flowName } from "./library";
import { empty, failureSchema, method, pathParam, type Risk } from "./method";

export const scheduleSchema = z.object({
  name: z.string(),
  cron: z.string(),
  timezone: z.string().optional(),
  flow: z.string().optional(),
  template: z.string().optional(),
  targets: z.array(z.string()),
  out: z.string().optional(),
  paused: z.boolean(),
  /** It is in the past if the time was missed, and the run is then made up for once. */
  next_at: z.iso.datetime().optional(),
  last: z
    .object({
      /** A run that the app's end cut short is `interrupted` until the app starts again. */
      state: z.enum(["running", "interrupted", "passed", "failed"]),
      started_at: z.iso.datetime(),
      ended_at: z.iso.datetime().optional(),
      job_id: z.string().optional(),
      error: failureSchema.optional(),
    })
    .optional(),
});
export type Schedule = z.infer<typeof scheduleSchema>;

const named = z.strictObject({ name: flowName });

export const scheduleMethods = {
  "schedules.list": method({
    summary: "List the schedules, each with its next time and its last run",
    effect: "read",
    params: empty,
    result: z.array(scheduleSchema),
  }),
  "schedules.add": method({
    summary: "Run a flow or a template at cron times, in background panes, while the app runs",
    effect: "act",
    params: z.strictObject({
      cron: z.string().trim().describe("Five fields, or six with seconds first, or a word such as @daily"),
      timezone: z.string().optional().describe("Such as Europe/Paris; by default the computer's"),
      name: flowName.optional().describe("By default that of the flow's file, or of the template"),
      flow: pathParam.optional(),
      template: z.string().optional().describe("In place of a flow"),
      prompt: z.string().default("").describe("The template's `{{input}}`"),
      targets: z.array(z.string()).default([]).describe("In place of those that the flow or the template names"),
      vars: varsParam,
      out: pathParam.optional().describe("The folder for what the flow saves; by default one in the export folder"),
      replace: z.boolean().default(false).describe("Replace a schedule of the same name"),
    }),
    result: scheduleSchema,
    risks: ({ flow }): Risk[] => [{ kind: "config" }, ...(flow ? [{ kind: "read_file" as const, path: flow }] : [])],
  }),
  "schedules.pause": method({
    summary: "Pause or resume a schedule. The times that pass meanwhile are not made up for",
    effect: "act",
    params: named.extend({ paused: z.boolean().default(true) }),
    result: scheduleSchema,
  }),
  "schedules.run": method({
    summary: "Run a schedule now, and return once the run has ended",
    effect: "act",
    params: named,
    result: scheduleSchema,
  }),
  "schedules.delete": method({
    summary: "Delete a schedule, and stop its run if there is one",
    effect: "act",
    params: named,
    result: empty,
  }),
};
