import { z } from "zod";
import { modes } from "../modes";
import { empty, method, pathParam, targetParam } from "./method";

export const protocolVersion = 1;

/** What any call may carry as `params._meta`. It is strict, so that a misspelt dry run does not act. */
export const metaSchema = z.strictObject({
  env: z.record(z.string(), z.string()).optional().describe("The caller's AI_CLI_BRIDGE_ overrides"),
  dry_run: z.boolean().optional().describe("Return `planned_actions` in place of acting"),
  progress: z.boolean().optional().describe("Send `progress` notifications while the call runs"),
  deltas: z.boolean().optional().describe("Send `text` progress as changes: `keep` so much of the last, then `text`"),
  chunks: z.boolean().optional().describe("Send a large result as `chunk` notifications, with a checksum"),
});

export const planSchema = z.object({
  dry_run: z.literal(true),
  planned_actions: z.array(
    z.object({
      method: z.string(),
      summary: z.string(),
      params: z.unknown(),
      targets: z.array(z.string()),
      decision: z.enum(["allow", "ask", "deny"]).describe("What the connection's mode would make of it"),
      reasons: z.array(z.string()).optional(),
    }),
  ),
});
/** What an acting method returns in a dry run, in place of its result. */
export type Plan = z.infer<typeof planSchema>;

const topics = ["panes", "replies", "blocks", "jobs", "snapshots", "console", "network"] as const;

export const protocolMethods = {
  hello: method({
    summary: "Name the connection and choose its mode. Once a call has been made, the mode can only tighten",
    effect: "read",
    params: z.strictObject({
      client: z.string().max(200).optional().describe("The name that approvals and the audit log show"),
      protocol: z.int().min(1).optional().describe("The protocol version that the client needs"),
      mode: z.enum(modes).optional().describe("Without it, `standard`"),
      allow_read: z
        .array(pathParam)
        .optional()
        .describe("Folders that `safe` mode reads without approval. Only in the first call"),
      trace: z.boolean().optional().describe("Send a `trace` notification for each call"),
      trace_screenshots: z
        .boolean()
        .optional()
        .describe("Give the trace of a screenshot, or of a call that acts in a pane, a base64 `png`"),
    }),
    result: z.object({
      protocol: z.number(),
      version: z.string(),
      mode: z.enum(modes),
      dry_run: z.boolean().describe("Whether the whole app is in a dry run"),
      capabilities: z.array(z.string()),
      export_folder: z.string().describe("Where `safe` mode may write without approval"),
      limits: z.record(z.string(), z.number()),
    }),
  }),
  health: method({
    summary: "Answer at once, without touching a pane or the archive",
    effect: "read",
    params: empty,
    result: z.object({
      ok: z.literal(true),
      pid: z.number(),
      version: z.string(),
      uptime_s: z.number(),
      memory_mb: z.number().describe("The main process's resident memory"),
      dry_run: z.boolean(),
      capabilities: z.array(z.string()).optional().describe("As in `hello`. Earlier versions leave it out"),
    }),
  }),
  "rpc.discover": method({
    summary: "Describe every method as an OpenRPC document",
    effect: "read",
    params: empty,
    result: z.looseObject({ openrpc: z.string(), methods: z.array(z.looseObject({ name: z.string() })) }),
  }),
  cancel: method({
    summary: "Cancel one of this connection's calls. That call still answers, with what it had by then",
    effect: "read",
    params: z.strictObject({ id: z.union([z.string(), z.number()]) }),
    result: z.object({ cancelled: z.boolean() }),
  }),
  subscribe: method({
    summary: "Receive `event` notifications until `unsubscribe` or the end of the connection",
    effect: "read",
    params: z.strictObject({
      topics: z.array(z.enum(topics)).min(1).default(["panes", "replies", "blocks"]),
      target: targetParam.describe(
        "Only this target's events. Without it: every target, and the current one's snapshots",
      ),
      deltas: z
        .boolean()
        .default(false)
        .describe("Send `reply_text` as changes: `keep` so much of the last, then `text`"),
      interval_ms: z.int().min(50).max(3_600_000).default(1000).describe("The pause between diffs"),
    }),
    result: z.object({ subscription: z.string() }),
  }),
  unsubscribe: method({
    summary: "End a subscription",
    effect: "read",
    params: z.strictObject({ subscription: z.string() }),
    result: empty,
  }),
};
