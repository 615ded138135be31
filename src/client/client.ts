import type { Readable, Writable } from "node:stream";
import { Emitter } from "../node/emitter";
import { LineReader } from "../node/line-reader";
import type { Env } from "../node/paths";
import { BridgeError, cancelled, type Failure } from "../shared/errors";
import type { Progress } from "../shared/events";
import { limits } from "../shared/limits";
import type { MethodName, Params, Result } from "../shared/methods";
import type { Plan } from "../shared/methods/protocol";
import type { StreamEvent } from "../shared/streams";
import { isChunked, joinChunks } from "./chunks";

export interface CallOptions {
  /** Aborting cancels the call. It still settles, with what the app had by then. */
  signal?: AbortSignal;
  onProgress?: (update: Progress) => void;
}

interface Message {
  id?: number | null;
  result?: unknown;
  error?: { message: string; data?: Omit<Failure, "message"> };
  method?: string;
  params?: { id: number; update: Progress; data: string };
}

interface Pending extends CallOptions {
  chunks: Buffer[];
  resolve: (result: unknown) => void;
  reject: (error: BridgeError) => void;
}

export interface Transport {
  input: Readable;
  output: Writable;
  close: () => void;
}

export function isPlan(result: unknown): result is Plan {
  return typeof result === "object" && result !== null && "planned_actions" in result;
}

/** A connection to the app. A failed call rejects with a BridgeError. */
export class Client {
  /** Resolves when the connection has ended, from either side. */
  readonly closed: Promise<void>;
  /** What the app sends unasked: `event`, `trace` and `dropped`. */
  readonly notifications = new Emitter<{ method: string; params: unknown }>();
  private readonly pending = new Map<number, Pending>();
  private readonly env: Record<string, string | undefined>;
  private latestId = 0;
  private ended?: BridgeError;

  constructor(
    private readonly transport: Transport,
    env: Env,
  ) {
    this.env = Object.fromEntries(
      Object.entries(env).filter(([name]) => /^(AI_CLI_BRIDGE_|(WAYLAND_)?DISPLAY$)/.test(name)),
    );
    const lines = new LineReader(Infinity, {
      line: (line) => this.receive(JSON.parse(line) as Message),
      overflow: () => {},
    });
    transport.input.on("data", (chunk: Buffer) => lines.push(chunk));
    this.closed = new Promise((resolve) => {
      const end = () => {
        this.ended = new BridgeError(
          "app_closed",
          "The app closed before it answered. Run the command again; nothing is resent by itself.",
        );
        for (const { reject } of this.pending.values()) reject(this.ended);
        this.pending.clear();
        resolve();
      };
      transport.input.on("close", end).on("error", end);
      transport.output.on("error", end);
    });
  }

  async call<Name extends MethodName>(
    method: Name,
    params: Params<Name>,
    options?: CallOptions,
  ): Promise<Result<Name>> {
    const result = await this.request(method, params, options);
    if (!isPlan(result)) return result as Result<Name>;
    throw new BridgeError("E013", `This is a dry run, so ${method} did nothing. Unset AI_CLI_BRIDGE_DRY_RUN.`, result);
  }

  /** Asks what an acting method would do, and does nothing. A method that only reads is simply run. */
  async plan<Name extends MethodName>(method: Name, params: Params<Name>): Promise<Plan["planned_actions"]> {
    const result = await this.request(method, params, { dryRun: true });
    return isPlan(result) ? result.planned_actions : [];
  }

  /** Resolves with the function that ends the subscription. */
  async subscribe(params: Params<"subscribe">, listener: (event: StreamEvent) => void): Promise<() => Promise<void>> {
    type Notice = { subscription: string; event: StreamEvent };
    // The first events can arrive in one read with the answer that names them.
    const early: Notice[] = [];
    let hear = (notice: Notice): void => void early.push(notice);
    const stop = this.notifications.on(({ method, params }) => method === "event" && hear(params as Notice));
    const { subscription } = await this.call("subscribe", params).catch((error: unknown) => {
      stop();
      throw error;
    });
    hear = (notice) => {
      if (notice.subscription === subscription) listener(notice.event);
    };
    early.splice(0).forEach(hear);
    return async () => {
      stop();
      // It may have ended by itself, or with the connection.
      await this.call("unsubscribe", { subscription }).catch(() => {});
    };
  }

  /** Calls any method by name, without types. */
  async request(method: string, params: object, options: CallOptions & { dryRun?: boolean } = {}): Promise<unknown> {
    if (this.ended) throw this.ended;
    if (options.signal?.aborted) throw cancelled();
    const id = ++this.latestId;
    const cancel = () => this.write({ method: "cancel", params: { id } });
    options.signal?.addEventListener("abort", cancel);
    try {
      const chunks: Buffer[] = [];
      const result = await new Promise((resolve, reject) => {
        this.pending.set(id, { ...options, chunks, resolve, reject });
        const dry_run = options.dryRun || (params as { _meta?: { dry_run?: boolean } })._meta?.dry_run;
        const _meta = { env: this.env, progress: Boolean(options.onProgress), chunks: true, dry_run };
        this.write({ id, method, params: { ...params, _meta } });
      });
      return isChunked(result) ? await joinChunks(chunks, result) : result;
    } finally {
      this.pending.delete(id);
      options.signal?.removeEventListener("abort", cancel);
    }
  }

  close(): void {
    this.transport.close();
  }

  private write(message: object): void {
    let line: string;
    try {
      line = JSON.stringify({ jsonrpc: "2.0", ...message });
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
      throw new BridgeError(
        "E014",
        `The parameters are too large, or nest deeper than ${limits.jsonDepth} levels. Send less.`,
      );
    }
    this.transport.output.write(`${line}\n`);
  }

  private receive({ id, result, error, method, params }: Message): void {
    if (method === "progress" && params) return this.pending.get(params.id)?.onProgress?.(params.update);
    if (method === "chunk" && params)
      return void this.pending.get(params.id)?.chunks.push(Buffer.from(params.data, "base64"));
    if (method) return this.notifications.emit({ method, params });
    // The app can't name a request that it couldn't read, which is the one written last.
    const call = id === undefined ? undefined : this.pending.get(id ?? this.latestId);
    if (error) call?.reject(new BridgeError(error.data?.code ?? "E000", error.message, error.data?.details));
    else call?.resolve(result);
  }
}
