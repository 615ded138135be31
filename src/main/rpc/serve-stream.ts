import type { Readable, Writable } from "node:stream";
import {
  createJSONRPCErrorResponse,
  createJSONRPCSuccessResponse,
  JSONRPCErrorCode,
  type JSONRPCID,
  type JSONRPCResponse,
} from "json-rpc-2.0";
import { z } from "zod";
import { LineReader } from "../../node/line-reader";
import { BridgeError, callerGone, cancelled, errorCodes, toBridgeError } from "../../shared/errors";
import type { Progress } from "../../shared/events";
import { nestsDeeperThan } from "../../shared/json-depth";
import { limits } from "../../shared/limits";
import { RequestError, type Connection, type Dispatch } from "./dispatch";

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
const wantsProgress = z.object({ _meta: z.object({ progress: z.literal(true) }) });
const requestErrorNumbers = { method: JSONRPCErrorCode.MethodNotFound, params: JSONRPCErrorCode.InvalidParams };
const applicationError = -32000;

function failure(id: JSONRPCID, error: BridgeError, number?: number): JSONRPCResponse {
  number ??= error instanceof RequestError ? requestErrorNumbers[error.kind] : applicationError;
  const { message, ...data } = error.toJSON();
  return createJSONRPCErrorResponse(id, number, message, { ...data, retry: errorCodes[error.code].retry });
}

const malformed = (message: string, number = JSONRPCErrorCode.InvalidRequest) =>
  failure(null, new BridgeError("E014", message), number);

/** Serves newline-delimited JSON-RPC 2.0 to one peer. Resolves once the peer has gone and its calls have ended. */
export async function serveStream({ input, output, dispatch, name, halfOpen }: StreamOptions): Promise<void> {
  const gone = new AbortController();
  const running = new Map<JSONRPCID, AbortController>();
  const answers = new Set<Promise<void>>();
  const write = (message: unknown) => {
    if (output.writable) output.write(`${JSON.stringify(message)}\n`);
  };
  const connection: Connection = {
    name,
    closed: gone.signal,
    notify: (method, params) => write({ jsonrpc: "2.0", method, params }),
  };

  async function answer(message: unknown): Promise<JSONRPCResponse | undefined> {
    const request = requestSchema.safeParse(message);
    if (!request.success) return malformed('Not a JSON-RPC 2.0 request. Send {"jsonrpc":"2.0","id":1,"method":"…"}.');
    const { id, method, params } = request.data;
    if (method === "cancel") {
      const call = running.get(z.object({ id: idSchema }).safeParse(params).data?.id ?? null);
      call?.abort(cancelled());
      return id === undefined ? undefined : createJSONRPCSuccessResponse(id, { cancelled: Boolean(call) });
    }
    const controller = new AbortController();
    if (id !== undefined) running.set(id, controller);
    const reports = wantsProgress.safeParse(params).success;
    const progress = (update: Progress) => reports && connection.notify("progress", { id, update });
    try {
      const signal = AbortSignal.any([controller.signal, gone.signal]);
      const result = await dispatch({ method, params, connection, signal, progress });
      return id === undefined ? undefined : createJSONRPCSuccessResponse(id, result);
    } catch (error) {
      return id === undefined ? undefined : failure(id, toBridgeError(error));
    } finally {
      if (id !== undefined) running.delete(id);
    }
  }

  async function answerLine(line: string): Promise<void> {
    if (nestsDeeperThan(line, limits.jsonDepth))
      return write(malformed(`The message nests deeper than ${limits.jsonDepth} levels.`));
    let message: unknown;
    try {
      message = JSON.parse(line);
    } catch {
      return write(malformed("The line is not JSON. Send one JSON value a line.", JSONRPCErrorCode.ParseError));
    }
    const batch = Array.isArray(message) && message.length > 0 ? message : undefined;
    const responses = (await Promise.all((batch ?? [message]).map(answer))).filter(Boolean);
    if (responses.length > 0) write(batch ? responses : responses[0]);
  }

  const lines = new LineReader(limits.socketMessageBytes, {
    line: (line) => {
      const done = answerLine(line).finally(() => answers.delete(done));
      answers.add(done);
    },
    overflow: () =>
      write(malformed(`The message is over ${limits.socketMessageBytes / 2 ** 20} MB. Send less at once.`)),
  });
  const leave = () => gone.abort(callerGone());
  output.on("error", leave).on("close", leave);
  input.on("data", (chunk: Buffer) => lines.push(chunk));
  await new Promise((resolve) => input.on("end", resolve).on("close", resolve).on("error", resolve));
  lines.endLine();

  // Only a write tells a peer that has stopped writing from one that has gone.
  const probe = halfOpen ? () => output.writable && output.write("") : leave;
  probe();
  const probing = setInterval(probe, 1000);
  await Promise.all(answers);
  clearInterval(probing);
  leave();
}
