import { z } from "zod";
import { abilities, verifyPrompts } from "../abilities";
import { meaningMethods, repairSchema } from "./meaning";
import { method, targetParam } from "./method";

const findingSchema = z.object({
  ability: z.enum(abilities),
  /** `not_offered`: the site lacks it. `not_proved`: it could not be tried, or the reply showed nothing either way. */
  status: z.enum(["passed", "failed", "not_offered", "not_proved"]),
  message: z.string(),
  /** For a failure, the selectors or config keys to look at. */
  parts: z.array(z.string()),
});
export type Finding = z.infer<typeof findingSchema>;

export const verifiedSchema = z.object({
  time: z.iso.datetime(),
  /** Nothing failed. */
  ok: z.boolean(),
  not_proved: z.array(z.string()),
});

export const verifyMethods = {
  verify: method({
    summary: `Send up to ${verifyPrompts} short prompts to try each of a target's abilities, and record the date`,
    effect: "act",
    params: z.strictObject({ target: targetParam }),
    result: verifiedSchema.extend({
      target: z.string(),
      prompts_sent: z.number(),
      checks: z.array(findingSchema),
      /** What `verify.repair` would write. */
      repairs: z.array(repairSchema),
      /** After a failure, a file without personal text for a bug report. */
      report_path: z.string().optional(),
    }),
  }),
  "verify.repair": method({
    summary: "Write the selectors that the latest `verify` found into the config. `doctor.repair` can undo it",
    effect: "act",
    params: z.strictObject({ target: targetParam }),
    result: meaningMethods["doctor.repair"].result,
    risks: () => [{ kind: "config" }],
  }),
};
