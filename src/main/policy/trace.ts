import { abortable, within } from "../../node/deadline";
import { cancelled, type BridgeError } from "../../shared/errors";
import { methods, type ParsedParams, type Result } from "../../shared/methods";
import { redact } from "../vault/redaction";
import type { Decision } from "./audit-log";
import { connectionState, type ConnectedCaller } from "./connection";
import { strayUrl, type PolicyContext } from "./context";
import { panesOf, type Intent } from "./rules";

interface TraceRecord {
  time: string;
  method: string;
  params: unknown;
  decision: Decision;
  /** 0 for the caller's own call, 1 for one that its handler made. */
  depth: number;
  result?: unknown;
  error?: BridgeError;
}

interface CallInTrace {
  intent: Intent;
  call: ConnectedCaller;
  context: PolicyContext;
  /** Takes a snapshot without passing through the guard rails, where the process has panes. */
  observe?: (params: ParsedParams<"observe">, signal: AbortSignal) => Promise<Result<"observe">>;
  screenshot?: (params: ParsedParams<"screenshot">, signal: AbortSignal) => Promise<Result<"screenshot">>;
}

const lookMs = 5000;
const secretKey = /pass(word|wd|phrase|code)|^(pass|pw|pwd|pin)$|secret|token/i;

/** Looks at the call's pane, if that is open and the connection may see it. */
async function lookAfter<Seen>(
  { intent, call, context }: CallInTrace,
  look: (target: string, signal: AbortSignal) => Promise<Seen> | undefined,
): Promise<Seen | undefined> {
  try {
    const [target] = panesOf(intent, context);
    if (!target || context.urlOf(target) === undefined) return undefined;
    const seen = await within(lookMs, cancelled, call.signal, (signal) =>
      abortable(Promise.resolve(look(target, signal)), signal),
    );
    return connectionState(call.connection).mode === "safe" && strayUrl(context, target) ? undefined : seen;
  } catch {
    // The call is traced all the same.
    return undefined;
  }
}

async function pictureAfter(traced: CallInTrace, { result, decision }: TraceRecord): Promise<string | undefined> {
  const { method } = traced.intent;
  if (method === "screenshot") return (result as Result<"screenshot"> | undefined)?.data;
  if (methods[method].effect !== "act" || decision === "dry_run") return undefined;
  return (await lookAfter(traced, (target, signal) => traced.screenshot?.({ target, marks: false }, signal)))?.data;
}

/** What an `act` typed, by the kind of field. One that failed or never ran doesn't tell. */
function typedBy({ intent }: CallInTrace, { result, decision }: TraceRecord) {
  const typed = { plain: new Set<string>(), passwords: new Set<string>() };
  if (intent.method !== "act" || !result || decision === "dry_run") return typed;
  methods.act.params.parse(intent.params).steps.forEach((step, index) => {
    const secret = (result as Result<"act">).steps[index]?.secret;
    if (step.action === "type") typed[secret ? "passwords" : "plain"].add(step.text);
  });
  return typed;
}

/** Sends the caller a record of one call, with its pane's snapshot and without passwords. */
export async function trace(record: TraceRecord, traced: CallInTrace): Promise<void> {
  const { connection } = traced.call;
  const { passwords, tracesScreenshots } = connectionState(connection);
  const typed = typedBy(traced, record);
  for (const password of typed.passwords) if (password) passwords.add(password);
  const snapshot = await lookAfter(traced, (target, signal) =>
    traced.observe?.(methods.observe.params.parse({ target, private: true }), signal),
  );
  const png = tracesScreenshots ? await pictureAfter(traced, record) : undefined;

  function censor(this: { action?: unknown }, key: string, value: unknown) {
    if (typeof value !== "string") return value;
    if (value === png) return undefined;
    if (this.action === "type" && key === "text" && !passwords.has(value) && !typed.plain.has(value))
      return "[withheld]";
    if (secretKey.test(key) || (key === "text" && passwords.has(value))) return "[password]";
    // A password of three characters or fewer is not replaced inside other text, where the gaps would reveal it.
    return [...passwords].reduce((text, word) => (word.length > 3 ? text.replaceAll(word, "[password]") : text), value);
  }
  const entry = JSON.parse(JSON.stringify({ type: "call", ...record, snapshot }, censor)) as object;
  await connection.deliver?.("trace", { ...redact(entry), png });
}
