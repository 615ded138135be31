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
import { TextDeltas } from "../shared/text-deltas";
import { isChunked, joinChunks } from "./chunks";
import { appClosed, interrupted, notResponding, notStarted, type Disconnection } from "./connection-lost";
import { PromptProgress } from "./prompt-progress";
import { requestLine } from "./request-line";
import { Watchdog } from "./watchdog";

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
  texts: TextDeltas;
  prompt?: PromptProgress;
  /** Errors without an id that arrived while this call was waiting, any of which may be its own. */
  suspectedOf: Set<BridgeError>;
  resolve: (result: unknown) => void;
  reject: (error: BridgeError) => void;
}

export interface Transport {
  input: Readable;
  output: Writable;
  close: () => void;
  /** Lets go of a peer that has stopped answering, where `close` would wait for it. */
  destroy?: () => void;
}

export function isPlan(result: unknown): result is Plan {
  return typeof result === "object" && result !== null && "planned_actions" in result;
}

/**
 * A connection to the app. A failed call rejects with a BridgeError. If the app closes or stops answering, `ask` and
 * `send` still resolve, with a reply for each target that says whether the prompt may have been sent.
 */
export class Client {
  /** Resolves when the connection has ended, from either side. */
  readonly closed: Promise<void>;
  /** What the app sends unasked: `event`, `trace` and `dropped`. */
  readonly notifications = new Emitter<{ method: string; params: unknown }>();
  private readonly pending = new Map<number, Pending>();
  private readonly env: Record<string, string | undefined>;
  private latestId = 0;
  private subscriptions = 0;
  private disconnection?: Disconnection;
  private markClosed = () => {};
  private pid?: number;
  /** Whether the app reports each press of Send beforehand, and all of its reports have reached us. */
  private reportsSending = false;
  /** Whether the app can send a growing reply as changes. Callers are given the whole text either way. */
  private offersDeltas = false;
  private readonly watchdog = new Watchdog({
    // With this many calls running, a ping would only queue behind them.
    isWaiting: () => this.pending.size + this.subscriptions > 0 && this.pending.size < limits.runningCalls,
    ping: () => this.write({ id: ++this.latestId, method: "health" }),
    giveUp: (seconds) => {
      this.disconnect(notResponding(seconds, this.pid));
      (this.transport.destroy ?? this.transport.close)();
    },
  });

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
    this.closed = new Promise((resolve) => (this.markClosed = resolve));
    transport.input.on("data", (chunk: Buffer) => {
      this.watchdog.reset();
      lines.push(chunk);
    });
    const broken = () => {
      // Reports that were on their way are lost with the stream.
      this.reportsSending = false;
      this.disconnect(appClosed);
    };
    transport.input.on("close", () => this.disconnect(appClosed)).on("error", broken);
    transport.output.on("error", broken);
  }

  /** Why the connection has ended, once it has. */
  get failure(): BridgeError | undefined {
    return this.disconnection && interrupted(this.disconnection);
  }

  /**
   * For `connect`: waits for a sign of life. A suspended app still accepts connections, and would carry out a request
   * that was left in its socket whenever it is resumed, long after the caller had been told that it failed.
   */
  async handshake({
    seconds,
    pid,
    relayed,
  }: { seconds?: number; pid?: number; relayed?: boolean } = {}): Promise<void> {
    const usual = this.watchdog.limitSeconds;
    this.watchdog.limitSeconds = seconds ?? usual;
    this.pid = pid;
    try {
      const health = await this.call("health", {});
      this.pid = health.pid;
      this.offersDeltas = Boolean(health.capabilities?.includes("deltas"));
      // A relay can close while the app goes on, and a socket that was named may be one.
      const direct = !relayed && !this.env.AI_CLI_BRIDGE_SOCKET;
      this.reportsSending = direct && Boolean(health.capabilities?.includes("sending"));
    } catch (error) {
      throw this.disconnection ? notStarted(this.disconnection) : error;
    } finally {
      this.watchdog.limitSeconds = usual;
    }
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
    let deliver = (notice: Notice): void => void early.push(notice);
    const stop = this.notifications.on(({ method, params }) => method === "event" && deliver(params as Notice));
    const { subscription } = await this.call("subscribe", { ...params, ...this.deltas }).catch((error: unknown) => {
      stop();
      throw error;
    });
    const texts = new TextDeltas();
    deliver = (notice) => {
      if (notice.subscription !== subscription) return;
      const event = notice.event.type === "reply_text" ? texts.unpack(notice.event) : notice.event;
      if (event) listener(event);
    };
    early.splice(0).forEach(deliver);
    this.subscriptions++;
    let active = true;
    return async () => {
      if (active) this.subscriptions--;
      active = false;
      stop();
      // It may have ended by itself, or with the connection.
      await this.call("unsubscribe", { subscription }).catch(() => {});
    };
  }

  /** Calls any method by name, without types. */
  async request(method: string, params: object, options: CallOptions & { dryRun?: boolean } = {}): Promise<unknown> {
    if (this.disconnection) throw notStarted(this.disconnection);
    if (options.signal?.aborted) throw cancelled();
    const id = ++this.latestId;
    const cancel = () => this.write({ method: "cancel", params: { id } });
    options.signal?.addEventListener("abort", cancel);
    try {
      const chunks: Buffer[] = [];
      const result = await new Promise((resolve, reject) => {
        const dry_run = options.dryRun || (params as { _meta?: { dry_run?: boolean } })._meta?.dry_run;
        const prompt =
          (method === "ask" || method === "send") && !dry_run ? new PromptProgress(method, params) : undefined;
        this.pending.set(id, {
          ...options,
          chunks,
          texts: new TextDeltas(),
          prompt,
          suspectedOf: new Set(),
          resolve,
          reject,
        });
        const _meta = { env: this.env, progress: Boolean(options.onProgress ?? prompt), chunks: true, dry_run };
        this.write({ id, method, params: { ...params, _meta: { ..._meta, ...this.deltas } } });
      });
      return isChunked(result) ? await joinChunks(chunks, result) : result;
    } finally {
      this.pending.delete(id);
      options.signal?.removeEventListener("abort", cancel);
    }
  }

  close(): void {
    this.reportsSending = false;
    this.transport.close();
  }

  /** An earlier app refuses a parameter that it doesn't know. */
  private get deltas(): { deltas?: true } {
    return this.offersDeltas ? { deltas: true } : {};
  }

  private write(message: object): void {
    this.transport.output.write(requestLine(message));
  }

  private disconnect(disconnection: Disconnection): void {
    if (this.disconnection) return;
    this.disconnection = disconnection;
    this.watchdog.stop();
    // An app that is only suspended may still press Send when it is resumed.
    const reliable = this.reportsSending && disconnection === appClosed;
    for (const { prompt, resolve, reject } of this.pending.values()) {
      if (prompt) resolve(prompt.resultAfter(disconnection, reliable));
      else reject(interrupted(disconnection));
    }
    this.pending.clear();
    this.markClosed();
  }

  private receive({ id, result, error, method, params }: Message): void {
    if (method === "dropped") this.reportsSending = false;
    if (method && method !== "progress" && method !== "chunk") return this.notifications.emit({ method, params });
    const failure = error && new BridgeError(error.data?.code ?? "E000", error.message, error.data?.details);
    const callId = params?.id ?? id;
    const call = callId == null ? undefined : this.pending.get(callId);
    call?.suspectedOf.clear();
    if (method === "progress" && params) {
      const update = params.update.type === "text" ? call?.texts.unpack(params.update) : params.update;
      if (update) call?.prompt?.record(update);
      if (update) call?.onProgress?.(update);
    } else if (method === "chunk" && params) call?.chunks.push(Buffer.from(params.data, "base64"));
    else if (callId != null) {
      this.pending.delete(callId);
      if (failure) call?.reject(failure);
      else call?.resolve(result);
    } else if (failure) for (const { suspectedOf } of this.pending.values()) suspectedOf.add(failure);
    this.rejectUnreadable();
  }

  /**
   * The app answers a request that it can't read with an error that has no id. Whose it is becomes clear once the app
   * has answered, or reported on, every other call that was waiting at the time.
   */
  private rejectUnreadable(): void {
    const suspects = [...this.pending].filter(([, call]) => call.suspectedOf.size > 0);
    const errors = [...new Set(suspects.flatMap(([, call]) => [...call.suspectedOf]))];
    if (suspects.length > errors.length) return;
    for (const [index, error] of errors.entries()) {
      const [id, call] = suspects[index] ?? [];
      if (id !== undefined) this.pending.delete(id);
      call?.reject(error);
    }
  }
}
