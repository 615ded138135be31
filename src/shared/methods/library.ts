import { z } from "zod";
import { empty, method } from "./method";

/** A name that every file system takes. */
export const flowName = z
  .string()
  .trim()
  .normalize()
  .min(1)
  .max(80)
  .regex(/^(?!\.)[^\p{Cc}<>:"/\\|?*]*$/u, 'must not begin with a dot, or hold any of < > : " / \\ | ? *');

const named = z.strictObject({ name: flowName.describe("The file's name in the home's flows folder, without .yaml") });
const source = z.string().max(1_000_000);
const version = z.string().describe("Tells one text of a flow from another");

const outlineSchema = z.object({
  problems: z.array(z.object({ line: z.number(), message: z.string() })),
  /** The variables that a run has to be given. */
  inputs: z.array(z.string()),
  credentials: z.array(z.string()),
  /** It names no target, so a run has to be given one. */
  needs_target: z.boolean(),
});
export type FlowOutline = z.infer<typeof outlineSchema>;

const savedFlowSchema = outlineSchema.extend({
  name: z.string(),
  path: z.string(),
  /** Where the window's runs of it save their files. */
  out: z.string(),
  description: z.string().optional(),
  /** The places where the person has allowed it to run by itself. */
  allowed_at: z.array(z.object({ target: z.string(), origin: z.string() })),
});
export type SavedFlow = z.infer<typeof savedFlowSchema>;

const keySchema = z.object({ key: z.string(), description: z.string().optional(), values: z.array(z.string()) });
const vocabularySchema = z.object({
  head: z.array(keySchema),
  /** For each step, its own key and then its options. */
  steps: z.array(z.array(keySchema)),
  /** The keys inside a key such as `trigger` or `element`. */
  inside: z.record(z.string(), z.array(keySchema)),
});
export type FlowVocabulary = z.infer<typeof vocabularySchema>;

/** A flow whose trigger fits what a pane shows. */
export interface FlowOffer {
  flow: string;
  version: string;
  target: string;
  origin: string;
  /** It needs no input, so it could run by itself. */
  self_contained: boolean;
}

/** The flows in the home's `flows` folder, which the window lists and panes offer. */
export const libraryMethods = {
  "flows.list": method({
    summary: "List the saved flows",
    effect: "read",
    params: empty,
    result: z.array(savedFlowSchema),
  }),
  "flows.read": method({
    summary: "Return a saved flow's text",
    effect: "read",
    params: named,
    result: z.object({ text: z.string(), version }),
  }),
  "flows.check": method({
    summary: "Check a flow's text as if it were saved under this name, and say what a run of it needs",
    effect: "read",
    params: named.extend({ text: source }),
    result: outlineSchema,
  }),
  "flows.save": method({
    summary: "Save a flow, faulty or not",
    effect: "act",
    params: named.extend({
      text: source,
      replaces: version.optional().describe("The version that was read. Without it, the flow must be new"),
    }),
    result: z.object({ version }),
  }),
  "flows.delete": method({ summary: "Delete a saved flow", effect: "act", params: named, result: empty }),
  "flows.runs": method({
    summary: "List a saved flow's recent runs, the newest first. `run.show` has their steps",
    effect: "read",
    params: named,
    result: z.array(
      z.object({
        job_id: z.string(),
        started_at: z.iso.datetime(),
        state: z.enum(["running", "passed", "failed", "stopped"]),
        elapsed_ms: z.number(),
      }),
    ),
  }),
  "flows.vocabulary": method({
    summary: "List the keys that a flow can have, for an editor's completion",
    effect: "read",
    params: empty,
    result: vocabularySchema,
  }),
};
