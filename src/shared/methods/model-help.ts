import { z } from "zod";
import { limits } from "../limits";
import { encodingParam, method, pathParam } from "./method";
import { elementSchema, locatorSchema } from "./observe";

// None of these asks a model. Each gives a prompt or reads a reply, so that the caller can show what it is about to send.
const reply = z.string().max(limits.promptCharacters).describe("The model's reply to the prompt");
const prompt = z.object({ prompt: z.string() });

const drafting = z.strictObject({
  description: z.string().trim().min(1).max(10_000).describe("What the flow should do"),
  target: z.string().describe("The target whose page the flow works on"),
});

const flowFile = z.strictObject({ file: pathParam, encoding: encodingParam });
const failedStep = flowFile.extend({ line: z.int().min(1) });
const failure = failedStep.extend({
  candidates: z.array(elementSchema).min(1).max(50).describe("From the details of the step's error"),
});

const repairSchema = z.object({
  time: z.iso.datetime(),
  line: z.number(),
  /** The target whose model proposed it. */
  helper: z.string(),
  diff: z.string(),
  undone_at: z.iso.datetime().optional(),
});
export type FlowRepair = z.infer<typeof repairSchema>;
export const flowRepairsSchema = z.array(repairSchema);

const reads = ({ file }: { file: string }) => [{ kind: "read_file" as const, path: file }];
const writes = ({ file }: { file: string }) => [...reads({ file }), { kind: "write_file" as const, path: file }];

export const modelHelpMethods = {
  "draft.prompt": method({
    summary: "Return the prompt that asks a model for a flow, with a snapshot of a target's page",
    effect: "act",
    params: drafting,
    result: prompt,
  }),
  "draft.check": method({
    summary: "Take a flow from a model's reply, and check it and each of its elements against the page",
    effect: "read",
    params: drafting.extend({ reply }),
    result: z.object({
      yaml: z.string(),
      steps: z.number(),
      elements: z.number().describe("How many were found on the page"),
      unconfirmed: z.array(z.string()).describe("Elements that are not there now, but may be when their step runs"),
    }),
  }),
  "flow_repair.prompt": method({
    summary: "Return the prompt that asks a model which candidate a failed step meant",
    effect: "read",
    params: failure,
    result: prompt,
    risks: reads,
  }),
  "flow_repair.propose": method({
    summary: "Turn a model's reply into hints that name one of a failed step's candidates, and return the diff",
    effect: "read",
    params: failure.extend({ target: z.string().describe("The target on which the step failed"), reply }),
    result: z.object({ hints: locatorSchema, diff: z.string(), digest: z.string().describe("Of the file as it is") }),
    risks: reads,
  }),
  "flow_repair.apply": method({
    summary: "Give a step the hints that were proposed, and record the change",
    effect: "act",
    params: failedStep.extend({ hints: locatorSchema, digest: z.string(), helper: z.string() }),
    result: repairSchema,
    risks: writes,
  }),
  "flow_repair.undo": method({
    summary: "Take back a flow's latest repair",
    effect: "act",
    params: flowFile,
    result: repairSchema,
    risks: writes,
  }),
  "flow_repair.list": method({
    summary: "List a flow's repairs, the oldest first",
    effect: "read",
    params: z.strictObject({ file: pathParam }),
    result: flowRepairsSchema,
    risks: reads,
  }),
};
