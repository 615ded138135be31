import type { Ids } from "./fields";

/**
 * What an event says about the reply, apart from its text.
 * - `finish`: it has ended. `final` marks an event that ends the whole stream, as opposed to one message in it.
 * - `promise`: a reason for stopping is still to come, as with `"finish_reason": null`.
 * - `unfinished`: this event is not the last, as with `"done": false`.
 * - `unexplained`: the model has stopped and the site doesn't know why.
 * - `start`: something has begun, which suggests that its end will be announced.
 * - `retry`: the model has failed, and the site is about to ask it again.
 * - `continues`: the model has stopped only to call a tool.
 */
export type Meaning =
  | { kind: "finish"; name: string; final: boolean }
  | { kind: "error"; words: string; status?: number }
  | { kind: "retry"; words: string; status?: number }
  | { kind: Hint | "unexplained" | "continues" | "limit" };

/** These imply that a finish sign will come. */
export type Hint = "promise" | "unfinished" | "start";

export type Sign = Meaning & { ids: Ids; order: number; at: number };

/** The name of the finish sign that gives the model's reason for stopping, under whichever key. */
export const stopReason = "reason";

const ends = /(?:^|_)(?:done|end|ended|stop|finish|finished|complete|completed|final|idle|eos)(?:_successfully)?$/;
const starts = /(?:^|_)(?:start|started|begin|in_progress)$/;
const failures = /(?:^|_)(?:error|errored|failed|failure|exception)$/;
const retries = /(?:^|_)retry(?:ing)?$/;
/** Names for a part of the reply or for side work. An event that ends or fails one of these doesn't end the reply. */
const parts =
  /(?:^|_)(?:block|part|step|text|tool|tools|function|call|item|node|chain|reasoning|thinking|thought|search|title|tags|upload|file|image|audio|typing|presence|ping|heartbeat|moderation|citations?|sources?|suggestions?|sync|lsp|mcp)(?:_|$)/;
const reasonKeys = /^(?:finish|(?:finish|stop|done)_(?:reason|type|details)|incomplete_details)$/;
const finishFlags = /^(?:is_)?(?:done|finished|final|complete|completed|end|stop|last|end_turn)$/;
const lengthLimit = /^(?:length|limit|max_(?:output_)?tokens|model_length|model_context_window_exceeded)$/;
const usageLimit = /(?<![\w.])429\b|rate.?limit|quota|too.many.requests|usage.(?:limit|cap)|resource.exhausted/i;

export const snakeCase = (name: string) =>
  /^[a-z_]*$/.test(name)
    ? name
    : name
        .replace(/([a-z])([A-Z])/g, "$1_$2")
        .replace(/[^a-z\d]+/gi, "_")
        .toLowerCase();

export const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** Whether a name in snake case is about a part of the reply, or about something beside it. */
export const namesPart = (name: string) => parts.test(name);

/** What an event's name, type or status says. `holder` is the value that it describes. */
export function meaningOfName(name: string, holder: unknown, final: boolean): Meaning | undefined {
  if (namesPart(name)) return undefined;
  if (failures.test(name)) return errorIn(holder);
  if (retries.test(name) && messageIn(holder) !== undefined) return { ...errorIn(holder), kind: "retry" };
  if (ends.test(name)) return { kind: "finish", name, final };
  return starts.test(name) ? { kind: "start" } : undefined;
}

/** What one field of an object says. `key` is in snake case. */
export function meaningOfField(key: string, value: unknown, holder: unknown, final: boolean): Meaning | undefined {
  if (reasonKeys.test(key) && typeof value !== "boolean") return meaningOfReason(value);
  if (finishFlags.test(key) && typeof value === "boolean")
    return value ? { kind: "finish", name: key, final } : { kind: "unfinished" };
  if (key === "success" && value === false && final) return errorIn(holder);
  if (!/^(?:is_|has_)?error(?:s|_message|_text)?$/.test(key)) return undefined;
  if (value === true) return errorIn(holder);
  return messageIn(value) === undefined ? undefined : errorIn(value, holder);
}

function meaningOfReason(value: unknown): Meaning | undefined {
  const given = isRecord(value) ? (value.type ?? value.reason ?? value.unified) : value;
  if (given === null || given === "") return { kind: "promise" };
  if (typeof given !== "string") return undefined;
  const reason = snakeCase(given);
  if (/^(?:null|none)$|unspecified/.test(reason)) return { kind: "promise" };
  if (/^(?:unknown|other)$/.test(reason)) return { kind: "unexplained" };
  if (lengthLimit.test(reason)) return { kind: "limit" };
  if (/tool|function|pause/.test(reason)) return { kind: "continues" };
  if (/error|filter|safety|recitation|abort|cancel|interrupt/.test(reason)) return { kind: "error", words: given };
  return { kind: "finish", name: stopReason, final: false };
}

function errorIn(value: unknown, context = value): Meaning & { kind: "error" } {
  const words = (messageIn(value) ?? "an error with no message").replace(/\s+/g, " ").trim().slice(0, 300);
  const described = JSON.stringify(context ?? "", (key, field: unknown) =>
    /id$|headers|usage|tokens/i.test(key) ? undefined : field,
  );
  return { kind: "error", words, status: usageLimit.test(described) ? 429 : undefined };
}

const messageKeys = ["message", "error", "errorText", "error_message", "detail", "content", "text", "output", "data"];

function messageIn(value: unknown, depth = 0): string | undefined {
  if (typeof value === "string") return /^\s*(?:none|null|ok|success|0)?\s*$/i.test(value) ? undefined : value;
  if (depth > 4) return undefined;
  const inner = isRecord(value) ? [...messageKeys, "properties", "payload", "msg"].map((key) => value[key]) : value;
  if (!Array.isArray(inner)) return undefined;
  return inner.map((field) => messageIn(field, depth + 1)).find((words) => words !== undefined);
}
