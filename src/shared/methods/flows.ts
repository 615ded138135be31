import { z } from "zod";
import { encodingParam, failureSchema, method, pathParam, targetParam } from "./method";

const flowResultSchema = z.object({
  file: z.string(),
  name: z.string(),
  status: z.enum(["passed", "failed", "skipped"]),
  steps: z.number(),
  steps_done: z.number(),
  elapsed_ms: z.number(),
  variables: z.record(z.string(), z.unknown()),
  /** The files that it saved. */
  files: z.array(z.string()),
  /** In a replayed trace, where the page or a result was not as recorded. */
  differences: z.array(z.object({ line: z.number(), message: z.string() })),
  /** Its message names the file and line. */
  error: failureSchema.optional(),
  screenshot: z.string().optional(),
});
export type FlowResult = z.infer<typeof flowResultSchema>;

export const flowMethods = {
  run: method({
    summary: "Run flows, or replay traces, after checking them all",
    effect: "act",
    plans: true,
    params: z.strictObject({
      files: z.array(pathParam).min(1).describe("Flows (.yaml), traces (.jsonl), or folders of flows"),
      out: pathParam.describe("The folder that holds whatever the flows save"),
      target: z.string().optional().describe("In place of the target at the top of each flow"),
      vars: z.record(z.string(), z.string()).default({}),
      bail: z.boolean().default(false).describe("Stop at the first flow that fails"),
      check: z.boolean().default(false).describe("Only check the files"),
      encoding: encodingParam,
    }),
    result: z.object({
      passed: z.number(),
      failed: z.number(),
      skipped: z.number(),
      flows: z.array(flowResultSchema),
    }),
    risks: ({ files, out, check }) => [
      ...files.map((path) => ({ kind: "read_file" as const, path })),
      ...(check ? [] : [{ kind: "write_file" as const, path: out }]),
    ],
  }),
  record: method({
    summary: "Turn what the person does in a pane into a flow; returns when `record.stop` is called or the pane closes",
    effect: "act",
    params: z.strictObject({
      target: targetParam,
      out: pathParam.optional().describe("A file to keep the flow in, rewritten after each step"),
    }),
    result: z.object({ target: z.string(), steps: z.number(), yaml: z.string(), out: z.string().optional() }),
    risks: ({ out }) => [{ kind: "act" }, ...(out ? [{ kind: "write_file" as const, path: out }] : [])],
  }),
  "record.stop": method({
    summary: "End the recording in a pane",
    effect: "act",
    params: z.strictObject({ target: targetParam }),
    result: z.object({ target: z.string(), stopped: z.boolean() }),
  }),
};
