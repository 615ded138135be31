import { z } from "zod";
import type { Env } from "../../node/paths";
import { BridgeError, toBridgeError } from "../../shared/errors";
import { isMethodName, methods, type MethodName } from "../../shared/methods";
import type { Call, Connection, Handler, Handlers } from "./handler";

export type { Connection };

export interface Request extends Pick<Call, "signal" | "progress"> {
  method: string;
  params: unknown;
  connection: Connection;
}

/** Checks a request against the method table and runs it. Whatever it throws is a BridgeError. */
export type Dispatch = (request: Request) => Promise<unknown>;

/** The request itself is wrong, which JSON-RPC has numbers of its own for. */
export class RequestError extends BridgeError {
  constructor(
    readonly kind: "method" | "params",
    message: string,
  ) {
    super("E014", message);
  }
}

const withMeta = z.looseObject({
  _meta: z.object({ env: z.record(z.string(), z.string()).optional(), dry_run: z.boolean().optional() }).optional(),
});

function parse<Schema extends z.ZodType>(schema: Schema, value: unknown, method: string): z.output<Schema> {
  const parsed = schema.safeParse(value);
  if (parsed.success) return parsed.data;
  const problems = parsed.error.issues.map(({ path, message }) => `${path.join(".") || "params"}: ${message}`);
  throw new RequestError("params", `Bad parameters for ${method} (${problems.join("; ")}). Correct them and retry.`);
}

export function createDispatch(handlers: Partial<Handlers>): Dispatch {
  const dispatch: Dispatch = async ({ method, params, signal, progress, connection }) => {
    const handler = isMethodName(method) ? (handlers[method] as Handler<MethodName> | undefined) : undefined;
    if (!isMethodName(method) || !handler) {
      throw new RequestError("method", `There is no method "${method}". List them with rpc.discover.`);
    }
    const { _meta: meta, ...rest } = parse(withMeta, params ?? {}, method);
    const parsed = parse(methods[method].params, rest, method);
    const env: Env = meta?.env ?? {};
    const nested = (name: string, inner: object, options?: object) =>
      dispatch({ method: name, params: { ...inner, _meta: meta }, connection, signal, progress, ...options });
    try {
      return await handler(parsed, { signal, env, progress, connection, dispatch: nested as Call["dispatch"] });
    } catch (error) {
      throw toBridgeError(error);
    }
  };
  return dispatch;
}
