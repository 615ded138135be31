import { z } from "zod";
import { hostSchema } from "../config";
import { labelParam, method, targetParam } from "./method";

const selectors = z.record(z.string(), z.array(z.string()));

export const repairSchema = z.object({ part: z.string(), from: z.array(z.string()), to: z.array(z.string()) });
export type Repair = z.infer<typeof repairSchema>;

export const meaningMethods = {
  add: method({
    summary: "Add a chat site by its address. It finds the composer, sends nothing, and learns from the first prompt",
    effect: "act",
    params: z.strictObject({
      target: z.string(),
      url: z.string(),
      host: hostSchema.exclude(["app"]).optional(),
      label: labelParam,
    }),
    result: z.object({ name: z.string(), config_path: z.string(), selectors }),
    risks: ({ url }) => [{ kind: "config" }, { kind: "navigate", url }],
  }),
  teach: method({
    summary: "Have the person point at the composer, Send, a prompt and a reply in the pane, and save the selectors",
    effect: "act",
    params: z.strictObject({ target: targetParam }),
    result: z.object({ target: z.string(), saved: z.boolean(), config_path: z.string(), selectors }),
    risks: () => [{ kind: "config" }],
  }),
  "doctor.repair": method({
    summary: "Write the selectors that fallbacks have found into the config, or undo the latest repair",
    effect: "act",
    params: z.strictObject({ target: targetParam, undo: z.boolean().default(false) }),
    result: z.object({
      target: z.string(),
      changes: z.array(repairSchema),
      config_path: z.string(),
      record_path: z.string(),
    }),
    risks: () => [{ kind: "config" }],
  }),
  "doctor.report": method({
    summary: "Write the page's structure to logs/, with all text, addresses and ids removed, for a bug report",
    effect: "act",
    params: z.strictObject({ target: targetParam }),
    result: z.object({ target: z.string(), path: z.string() }),
  }),
};
