import { z } from "zod";
import { workersParam } from "./flows";
import { encodingParam, failureSchema, method, pathParam, type Risk } from "./method";

/** `unsure`: the site may have taken the prompt, but no reply to it could be found. */
export const rowStatuses = ["complete", "partial", "failed", "unsure", "pending"] as const;
export type RowStatus = (typeof rowStatuses)[number];

const input = {
  file: pathParam.optional().describe("CSV, TSV, .xlsx, JSON Lines, or plain text with a prompt on each line"),
  stdin: z
    .strictObject({ base64: z.string(), cwd: pathParam })
    .optional()
    .describe("In place of `file`: its bytes, and the folder that attachments are relative to"),
  sheet: z.string().optional().describe("The sheet of an .xlsx file, if several have the columns"),
  flow: pathParam.optional().describe("A flow to run for each row, whose columns fill its variables"),
  template: z.string().optional().describe("A prompt with {{column}} in it, in place of the `prompt` column"),
  template_name: z
    .string()
    .optional()
    .describe("A saved prompt. Columns fill its variables, and `prompt` is its input"),
  params: z.record(z.string(), z.string()).optional().describe("Values for the variables, where a row gives none"),
  encoding: encodingParam,
};

const reads = ({ file, flow }: { file?: string; flow?: string }) =>
  [file, flow].flatMap((path): Risk[] => (path ? [{ kind: "read_file", path }] : []));

export const batchMethods = {
  "batch.check": method({
    summary: "Return the prompts that a batch would send, or with a flow each row's variables",
    effect: "read",
    params: z.strictObject(input),
    result: z.array(z.object({ row: z.number(), prompt: z.string(), attach: z.array(z.string()) })),
    risks: reads,
  }),
  batch: method({
    summary: "Send each row of a file to each target in a fresh conversation, or resume doing so",
    effect: "act",
    params: z.strictObject({
      ...input,
      out: pathParam.describe("The folder for the replies, results.csv and results.jsonl"),
      targets: z.array(z.string()).default([]).describe("Without any, the template's or else the current one"),
      model: z.string().optional().describe("A name in the site's model picker"),
      timeout: z.number().positive().max(86_400).optional().describe("Seconds to wait for each reply"),
      workers: workersParam.describe("With a flow, run so many rows at once"),
      resend: z
        .array(z.enum(["partial", "failed", "unsure", "changed"]))
        .default([])
        .describe("Rows to send again although the site has, or may have, taken them before"),
    }),
    result: z.object({
      out: z.string(),
      /** Rows times targets. */
      total: z.number(),
      /** Prompts that this run sent, or rows for which it ran the flow. */
      sent: z.number(),
      counts: z.record(z.enum(rowStatuses), z.number()),
      /** The targets that stopped early, and why. */
      stopped: z.array(z.object({ target: z.string(), error: failureSchema })),
      /** Why not every row is complete. */
      error: failureSchema.optional(),
    }),
    risks: (params) => [...reads(params), { kind: "write_file", path: params.out }],
  }),
};
