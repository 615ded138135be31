import type { Readable, Writable } from "node:stream";
import { createJSONRPCErrorResponse, JSONRPCErrorCode, type JSONRPCID } from "json-rpc-2.0";
import { z } from "zod";
import { LineReader } from "../../node/line-reader";
import { BridgeError, callerGone, cancelled, errorCodes, toBridgeError } from "../../shared/errors";
import type { Progress } from "../../shared/events";
import { nestsDeeperThan } from "../../shared/json-depth";
import { limits } from "../../shared/limits";
import { TextDeltas } from "../../shared/text-deltas";
import { RequestError, type Connection, type Dispatch } from "./dispatch";
import { Outbox } from "./outbox";

export interface StreamOptions {
  input: Readable;
  output: Writable;
  dispatch: Dispatch;
  name: string;
  /** The peer may stop writing and still wait for its answers. */
  halfOpen?: boolean;
}

const idSchema = z.union([z.string(), z.number(), z.null()]);
const requestSchema = z.object({
  jsonrpc: z.literal("2.0"),
  method: z.string(),
  params: z.union([z.record(z.string(), z.unknown()), z.array(z.unknown())]).optional(),
  id: idSchema.optional(),
});
const withId = z.object({ id: idSchema });
const withDelivery = z.object({
  _meta: z.object({ progress: z.boolean(), chunks: z.boolean(), deltas: z.boolean() }).partial(),
});
const requestErrorNumbers = { method: JSONRPCErrorCode.MethodNotFound, params: JSONRPCErrorCode.InvalidParams };
const applicationError = -32000;

function failure(id: JSONRPCID, error: BridgeError, number?: number): string {
  number ??= error instanceof RequestError ? requestErrorNumbers[error.kind] : applicationError;
  const { message, ...data } = error.toJSON();
  const response = createJSONRPCErrorResponse(id, number, message, { ...data, retry: errorCodes[error.code].retry });
  return JSON.stringify(response);
}

const malformed = (message: string, id: JSONRPCID = null, number = JSONRPCErrorCode.InvalidRequest) =>
  failure(id, new BridgeError("E014", message), number);

/** A line's message, or the response that refuses it. */
function read(line: string): { message: unknown } | { refusal: string } {
  if (nestsDeeperThan(line, limits.jsonDepth))
    return { refusal: malformed(`The message nests deeper than ${limits.jsonDepth} levels.`) };
  try {
    const message: unknown = JSON.parse(line);
    if (!Array.isArray(message) || message.length <= limits.batchCalls) return { message };
    return { refusal: malformed(`A batch holds at most ${limits.batchCalls} calls. Send it in parts.`) };
  } catch {
    return {
      refusal: malformed("The line is not JSON. Send one JSON value a line.", null, JSONRPCErrorCode.ParseError),
    };
  }
}

/** The key under which a newer progress update replaces an unsent one: a target's text, or a job's state. */
function subjectOf(update: Progress): string | undefined {
  return update.type === "text" ? `text ${update.target}` : update.type === "job" ? `job ${update.job.id}` : undefined;
}

/** Serves newline-delimited JSON-RPC 2.0 to one peer. Resolves once the peer has gone and its calls have ended. */
export async function serveStream({ input, output, dispatch, name, halfOpen }: StreamOptions): Promise<void> {
  const gone = new AbortController();
  const running = new Map<AbortController, JSONRPCID | undefined>();
  const waiting: string[] = [];
  const answers = new Set<Promise<void>>();
  const outbox = new Outbox(output, () => queueMicrotask(proceed));
  const connection: Connection = {
    name,
    closed: gone.signal,
    notify: outbox.notify,
    deliver: outbox.deliver,
    cancel: (id) => {
      const calls = [...running].filter(([, own]) => own === id);
      for (const [controller] of calls) controller.abort(cancelled());
      return calls.length > 0;
    },
  };

  async function answer(message: unknown): Promise<string | undefined> {
    const request = requestSchema.safeParse(message);
    if (!request.success) {
      const advice = 'Not a JSON-RPC 2.0 request. Send {"jsonrpc":"2.0","id":1,"method":"…"}.';
      return malformed(advice, withId.safeParse(message).data?.id);
    }
    const { id, method, params } = request.data;
    const controller = new AbortController();
    running.set(controller, id);
    const wants = withDelivery.safeParse(params).data?._meta;
    const deltas = wants?.deltas && new TextDeltas();
    const progress = (update: Progress) => {
      const subject = subjectOf(update);
      const notice = deltas && update.type === "text" ? () => ({ id, update: deltas.pack(update) }) : { id, update };
      if (wants?.progress) outbox.notify("progress", notice, subject && `${JSON.stringify(id)} ${subject}`);
    };
    try {
      const result = await dispatch({ method, params, connection, signal: controller.signal, progress });
      if (id === undefined) return undefined;
      const json = JSON.stringify(result ?? null);
      return `{"jsonrpc":"2.0","id":${JSON.stringify(id)},"result":${wants?.chunks ? outbox.chunk(id, json) : json}}`;
    } catch (error) {
      return id === undefined ? undefined : failure(id, toBridgeError(error));
    } finally {
      running.delete(controller);
    }
  }

  async function answerLine(line: string): Promise<void> {
    const parsed = read(line);
    if ("refusal" in parsed) return outbox.send(parsed.refusal);
    const batch = Array.isArray(parsed.message) && parsed.message.length > 0 ? parsed.message : undefined;
    const responses = (await Promise.all((batch ?? [parsed.message]).map(answer))).filter(Boolean).join(",");
    if (responses) await outbox.send(batch ? `[${responses}]` : responses);
  }

  /** Starts the requests that there is room for, and reads no more while any are left. */
  function proceed(): void {
    while (running.size < limits.runningCalls && !outbox.backedUp) {
      const line = waiting.shift();
      if (line === undefined) return void input.resume();
      const done = answerLine(line).finally(() => {
        answers.delete(done);
        proceed();
      });
      answers.add(done);
    }
    if (waiting.length > 0) input.pause();
  }

  function leave(): void {
    waiting.length = 0;
    gone.abort(callerGone());
    for (const controller of running.keys()) controller.abort(callerGone());
  }

  const lines = new LineReader(limits.socketMessageBytes, {
    line: (line) => {
      if (!gone.signal.aborted) waiting.push(line);
      proceed();
    },
    overflow: () =>
      void outbox.send(malformed(`The message is over ${limits.socketMessageBytes / 2 ** 20} MB. Send less at once.`)),
  });
  // A half-closed or paused socket reports no disconnect. An empty write does, by failing if the peer has gone.
  const probe = () => output.writable && output.writableLength === 0 && output.write("");
  const probing = setInterval(() => (input.readableEnded || input.isPaused()) && probe(), 1000).unref();
  output.on("error", leave).on("close", leave);
  input.on("data", (chunk: Buffer) => lines.push(chunk));
  await new Promise((resolve) => input.on("end", resolve).on("close", resolve).on("error", resolve));
  lines.endLine();

  if (halfOpen) probe();
  else leave();
  while (answers.size > 0 || waiting.length > 0) await Promise.all([...answers, outbox.emptied()]);
  clearInterval(probing);
  leave();
}
