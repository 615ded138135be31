import { z } from "zod";
import { BridgeError, toBridgeError } from "../../shared/errors";
import { isMethodName, methods, type MethodName } from "../../shared/methods";
import { chatMethods } from "../../shared/methods/chat";
import type { Method } from "../../shared/methods/method";
import { observeMethods } from "../../shared/methods/observe";
import { metaSchema, protocolMethods, type Plan } from "../../shared/methods/protocol";
import { wantsDryRun } from "../../shared/modes";
import { connectionState, type ConnectedCaller, type Connection } from "../policy/connection";
import { windowlessContext, type PolicyContext } from "../policy/context";
import { Guard } from "../policy/guard";
import type { Intent } from "../policy/rules";
import { trace } from "../policy/trace";
import type { OwnPanes } from "../sessions/open-targets";
import { logIfUnexpected } from "../targets/error-log";
import { redact } from "../vault/redaction";
import { connectionHandlers } from "./connection-handlers";
import type { Call, Handler, Handlers } from "./handler";

export type { Connection };

interface Request extends ConnectedCaller {
  method: string;
  params: unknown;
  panes?: OwnPanes;
  /** Runs in place of the method's own handler, under the same checks. The window sends its own rounds this way. */
  handler?: (params: never, call: Call) => unknown;
}

/** Checks a request against the method table and the guard rails, and runs it. Whatever it throws is a BridgeError. */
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

/** What a call passes on to the calls that its handler makes. */
interface CallChain {
  meta: z.infer<typeof metaSchema>;
  depth: number;
  untraced?: boolean;
  planned: Plan["planned_actions"];
}

const withMeta = z.looseObject({ _meta: metaSchema.default({}) });

function parse<Schema extends z.ZodType>(schema: Schema, value: unknown, method: string): z.output<Schema> {
  const parsed = schema.safeParse(value);
  if (parsed.success) return parsed.data;
  const problems = parsed.error.issues.map(({ path, message }) => `${path.join(".") || "params"}: ${message}`);
  throw new RequestError("params", `Bad parameters for ${method} (${problems.join("; ")}). Correct them and retry.`);
}

const fromWindow = ({ name }: Connection) => name === "window";

function isDryRun(method: MethodName, { meta, depth }: CallChain, connection: Connection): boolean {
  if (meta.dry_run) return true;
  // An app started in a dry run still has to show its window and quit, and the window can open and close panes.
  const exempt = ["show", "quit", ...(fromWindow(connection) ? ["load", "close"] : [])];
  if (depth === 0 && exempt.includes(method)) return false;
  return wantsDryRun(process.env) || wantsDryRun(meta.env ?? {});
}

export function createDispatch(given: Partial<Handlers>, app: PolicyContext = windowlessContext()): Dispatch {
  const handlers: Partial<Handlers> = { ...connectionHandlers((name) => name in handlers), ...given };

  async function run(request: Request, parent?: CallChain): Promise<unknown> {
    const { method, connection, signal, progress, panes } = request;
    const context = (panes && app.inPanes?.(panes)) ?? app;
    const own = parent ? undefined : request.handler;
    const handler = isMethodName(method) ? ((own ?? handlers[method]) as Handler<MethodName> | undefined) : undefined;
    if (!isMethodName(method) || !handler) {
      throw new RequestError("method", `There is no method "${method}". List them with rpc.discover.`);
    }
    const definition: Method = methods[method];
    const noParams = Array.isArray(request.params) && request.params.length === 0;
    const { _meta: meta, ...raw } = parse(withMeta, noParams ? {} : (request.params ?? {}), method);
    const params = parse(methods[method].params, raw, method);
    const chain = parent ?? { meta, depth: 0, planned: [] };
    const intent: Intent = { method, params, env: chain.meta.env ?? {} };
    const guard = new Guard(intent, request, context);
    const nested = (
      name: string,
      inner: object,
      { untraced, ...options }: { untraced?: boolean; panes?: OwnPanes } = {},
    ) =>
      run(
        { ...request, ...options, method: name, params: inner },
        { ...chain, depth: chain.depth + 1, untraced: untraced ?? chain.untraced },
      );
    const dryRun = isDryRun(method, chain, connection);
    const onlyPlans = dryRun && definition.effect === "act";
    const call: Call = {
      signal,
      progress,
      connection,
      env: intent.env,
      dryRun,
      dispatch: nested as Call["dispatch"],
      dispatchIn: (own) =>
        ((name, inner, options) => nested(name, inner, { ...options, panes: own })) as Call["dispatch"],
      panes,
      permit: async (risks) => (onlyPlans ? undefined : guard.permit(risks)),
    };
    const state = connectionState(connection);
    // These touch nothing, and `hello` has to take effect before the request on the next line is judged.
    if (method in protocolMethods && method !== "subscribe") return handler(params, call);
    state.mode ??= "standard";

    const plan = async (): Promise<Plan> => {
      if (fromWindow(connection))
        throw new BridgeError("E013", "The app is in a dry run, so nothing was done. Quit it and start it again.");
      const from = chain.planned.push(guard.plan()) - 1;
      // Its handler reads the files that it is given, which a dry run must not do without approval.
      if (definition.plans && chain.planned[from]?.decision === "allow") await handler(params, call);
      return { dry_run: true, planned_actions: chain.planned.slice(from) };
    };
    const perform = async () => {
      await guard.admit();
      const result = await handler(params, call);
      await guard.release();
      // A page may repeat a credential that it was given. Other results, such as a file's text, must stay exact.
      return method in observeMethods || method in chatMethods ? redact(result) : result;
    };

    const time = new Date().toISOString();
    const outcome = await (onlyPlans ? plan() : perform()).then(
      (result) => ({ result }),
      (error: unknown) => ({ error: redact(toBridgeError(error)) }),
    );
    if (state.tracing && !chain.untraced) {
      const entry = { time, method, params: raw, decision: guard.decision, depth: chain.depth, ...outcome };
      const { observe, screenshot } = handlers;
      const quietly = (signal: AbortSignal) => ({ ...call, signal, progress: () => {} });
      await trace(entry, {
        intent,
        call,
        context,
        observe: observe && (async (params, signal) => observe(params, quietly(signal))),
        screenshot: screenshot && (async (params, signal) => screenshot(params, quietly(signal))),
      });
    }
    if (!("error" in outcome)) return outcome.result;
    // A flow or a subscription turns a nested call's error into a result, so it is logged here too.
    logIfUnexpected(outcome.error, method);
    throw outcome.error;
  }

  return (request) =>
    run(request).catch((error: unknown) => {
      logIfUnexpected(error, request.method);
      throw toBridgeError(error);
    });
}
