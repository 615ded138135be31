import { z } from "zod";
import { limits } from "../limits";
import { encodingParam, failureSchema, method, pathParam, targetParam } from "./method";

const stepResultSchema = z.object({
  /** Its place among the steps that the run has begun, from 0. */
  index: z.number(),
  line: z.number(),
  verb: z.string(),
  /** How many of `for_each`, `if` and `retry` it is inside. */
  depth: z.number(),
  /** Which item or try of the nearest `for_each` or `retry` around it, from 1. */
  pass: z.number().optional(),
  status: z.enum(["running", "passed", "failed"]),
  elapsed_ms: z.number(),
  /** How many items a `for_each` had, whether an `if` held, and what a `print` printed. */
  items: z.number().optional(),
  holds: z.boolean().optional(),
  output: z.string().optional(),
  error: failureSchema.optional(),
  /** A name for `run.screenshot`. */
  screenshot: z.string().optional(),
});
export type StepResult = z.infer<typeof stepResultSchema>;

const flowResultSchema = z.object({
  file: z.string(),
  name: z.string(),
  /** Only `run.show` gives `running`. */
  status: z.enum(["passed", "failed", "skipped", "running"]),
  steps: z.number(),
  steps_done: z.number(),
  elapsed_ms: z.number(),
  variables: z.record(z.string(), z.unknown()),
  step_results: z.array(stepResultSchema),
  /** What its `print` steps printed. */
  printed: z.array(z.string()),
  /** The files that it saved. */
  files: z.array(z.string()),
  /** In a replayed trace, where the page or a result was not as recorded. */
  differences: z.array(z.object({ line: z.number(), message: z.string() })),
  /** Its message names the file and line. */
  error: failureSchema.optional(),
  screenshot: z.string().optional(),
});
export type FlowResult = z.infer<typeof flowResultSchema>;

export const workersParam = z
  .int()
  .min(1)
  .max(limits.flowWorkers)
  .optional()
  .describe("Run so many flows at once, each in background panes of its own");
export const varsParam = z.record(z.string(), z.union([z.string(), z.array(z.unknown())])).default({});
const jobId = z.string().regex(/^[\w-]+$/, "must be a job's id");

export const flowMethods = {
  run: method({
    summary: "Run flows, or replay traces, after checking them all",
    effect: "act",
    plans: true,
    params: z.strictObject({
      files: z.array(pathParam).describe("Flows (.yaml), traces (.jsonl), or folders of flows"),
      out: pathParam.describe("The folder that holds whatever the flows save"),
      target: z.string().optional().describe("In place of the target at the top of each flow"),
      fallback_target: z.string().optional().describe("For a flow that names no target"),
      vars: varsParam,
      bail: z.boolean().default(false).describe("Stop at the first flow that fails"),
      check: z.boolean().default(false).describe("Only check the files"),
      encoding: encodingParam,
      workers: workersParam,
      last_failed: z.boolean().default(false).describe("Only those that didn't pass in their latest run"),
      cwd: pathParam
        .optional()
        .describe("With `last_failed` and no files, the failures of runs with this `cwd` are run"),
      junit: pathParam.optional().describe("A file for a JUnit XML report"),
      report: pathParam.optional().describe("A file for an HTML report with each step and its screenshot"),
      screenshots: z.boolean().default(false).describe("Keep a screenshot of each step that uses a pane"),
    }),
    result: z.object({
      passed: z.number(),
      failed: z.number(),
      skipped: z.number(),
      flows: z.array(flowResultSchema),
      /** For `run.show`. */
      job_id: z.string().optional(),
    }),
    risks: ({ files, out, check, junit, report }) => [
      ...files.map((path) => ({ kind: "read_file" as const, path })),
      ...(check ? [] : [out, junit, report]).flatMap((path) => (path ? { kind: "write_file" as const, path } : [])),
    ],
  }),
  "run.show": method({
    summary: "Return the flows of a recent or running job with each step's result, but without their variables",
    effect: "read",
    params: z.strictObject({ id: jobId }),
    result: z.object({ flows: z.array(flowResultSchema) }),
  }),
  "run.screenshot": method({
    summary: "Return the screenshot that a step's result names, as a base64 PNG",
    effect: "read",
    params: z.strictObject({ id: jobId, name: z.string().regex(/^[\d-]+\.png$/, "must be a step's screenshot") }),
    result: z.object({ data: z.string() }),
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
