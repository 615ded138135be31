import type { CallToolResult, McpServer, ServerContext, ToolAnnotations } from "@modelcontextprotocol/server";
import { z } from "zod";
import { BridgeError, errorCodes, type CallOptions, type Failure, type Progress } from "../../client";
import { toBridgeError } from "../../shared/errors";
import { failureSchema } from "../../shared/methods/method";
import { DryRunPlan } from "../outcomes";
import { saveImage, type Image } from "./image-files";
import { portableSchema } from "./portable-schema";

export interface ToolResult<Data> {
  data: Data;
  /** For a client that shows the model no structured content. By default, the data as JSON. */
  text?: string;
  /** A tool that returns any has `imageFilesField` as `images` in its output. */
  images?: Image[];
  /** The tool failed, though it has data to show. */
  failure?: Failure;
}

interface Tool<Input extends z.ZodObject, Output extends z.ZodObject> {
  title: string;
  description: string;
  annotations: ToolAnnotations;
  input: Input;
  output: Output;
  run: (params: z.output<Input>, call: Required<CallOptions>) => Promise<ToolResult<z.output<Output>>>;
}

export const readOnlyHints = { readOnlyHint: true, destructiveHint: false, idempotentHint: true };

const heartbeatMs = 5000;
const textEveryMs = 500;
/** Images past these limits are given only as files. */
const maxImageBlocks = 4;
const maxImageCharacters = 5_000_000;
const otherOutcomes = {
  error: failureSchema.extend({ code: z.string(), retry: z.boolean() }).optional(),
  dry_run: z.boolean().optional(),
  planned_actions: z.array(z.record(z.string(), z.unknown())).optional().describe("In a dry run, what was not done"),
};

function progressMessage(update: Progress): string {
  if (update.type === "sending") return `Sending the prompt to ${update.target}`;
  if (update.type === "sent") return `${update.target} has the prompt`;
  if (update.type === "text") return `${update.target} is replying: ${update.text.length} characters`;
  if (update.type === "reply") return `${update.reply.target} has finished`;
  if (update.type === "job" && update.job.kind === "round") return `${update.job.title}: job ${update.job.id}`;
  if (update.type === "job") return `${update.job.title}: ${update.job.done} of ${update.job.total ?? "?"}`;
  if (update.type === "flow_step") return `Line ${update.step.line}: ${update.step.verb} ${update.step.status}`;
  return update.type === "print" ? update.text : update.message;
}

/** Forwards progress, and sends a heartbeat when there is none, because MCP clients time out on a silent call. */
function progressReporter({ mcpReq }: ServerContext) {
  const progressToken = mcpReq._meta?.progressToken;
  let [progress, lastAt, stopped] = [0, 0, progressToken === undefined];
  const notify = (message: string) => {
    if (stopped || mcpReq.signal.aborted) return;
    lastAt = Date.now();
    const params = { progressToken, progress: ++progress, message };
    mcpReq.notify({ method: "notifications/progress", params }).catch(() => {});
  };
  const heartbeat = setInterval(() => Date.now() - lastAt >= heartbeatMs / 2 && notify("Still working"), heartbeatMs);
  return {
    onProgress: (update: Progress) => {
      if (update.type !== "text" || Date.now() - lastAt >= textEveryMs) notify(progressMessage(update));
    },
    stop: () => {
      stopped = true;
      clearInterval(heartbeat);
    },
  };
}

function toResult({ data, text, images = [], failure }: ToolResult<object>): CallToolResult {
  const error = failure && { ...failure, retry: errorCodes[failure.code].retry };
  const details = failure?.details && JSON.stringify(failure.details);
  const body = text ?? (failure ? details : JSON.stringify(data));
  const heading = failure && `${failure.code} ${failure.message}`;
  const shown = images.filter((image) => image.data.length <= maxImageCharacters).slice(0, maxImageBlocks);
  const files = images.map(saveImage);
  const rest = shown.length < images.length && `Not every picture is shown. All are files: ${JSON.stringify(files)}`;
  return {
    content: [
      { type: "text", text: [heading, body, rest].filter(Boolean).join("\n\n") },
      ...shown.map((image) => ({ type: "image" as const, mimeType: image.mimeType, data: image.data })),
    ],
    structuredContent: { ...data, ...(files.length > 0 && { images: files }), ...(error && { error }) },
    ...(failure && { isError: true }),
  };
}

export function addTool<Input extends z.ZodObject, Output extends z.ZodObject>(
  server: McpServer,
  name: string,
  { input, output, run, ...about }: Tool<Input, Output>,
): void {
  // The arguments are checked below in place of the SDK, so that a wrong one has our code too.
  const { version, vendor } = input["~standard"];
  const portable = () => portableSchema(z.toJSONSchema(input, { io: "input" }));
  const jsonSchema = { input: portable, output: portable };
  const inputSchema = { "~standard": { version, vendor, jsonSchema, validate: (value: unknown) => ({ value }) } };
  const outputSchema = output.partial().extend(otherOutcomes);
  server.registerTool(name, { ...about, inputSchema, outputSchema }, async (given, context) => {
    const { onProgress, stop } = progressReporter(context);
    try {
      const parsed = input.safeParse(given ?? {});
      if (!parsed.success) {
        const problems = parsed.error.issues.map(({ path, message }) => `${path.join(".") || "arguments"}: ${message}`);
        throw new BridgeError("E014", `Bad arguments for ${name} (${problems.join("; ")}). Correct them and retry.`);
      }
      return toResult(await run(parsed.data, { signal: context.mcpReq.signal, onProgress }));
    } catch (error) {
      return toResult(
        error instanceof DryRunPlan ? { data: error.plan } : { data: {}, failure: toBridgeError(error).toJSON() },
      );
    } finally {
      stop();
    }
  });
}
