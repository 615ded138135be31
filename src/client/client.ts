import type { Readable, Writable } from "node:stream";
import { LineReader } from "../node/line-reader";
import type { Env } from "../node/paths";
import { BridgeError, cancelled, type Failure } from "../shared/errors";
import type { Progress } from "../shared/events";
import type { MethodName, Params, Result } from "../shared/methods";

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
  params?: { id: number; update: Progress };
}

interface Pending extends CallOptions {
  resolve: (result: unknown) => void;
  reject: (error: BridgeError) => void;
}

export interface Transport {
  input: Readable;
  output: Writable;
  close: () => void;
}

/** A connection to the app. A failed call rejects with a BridgeError. */
export class Client {
  /** Resolves when the connection has ended, from either side. */
  readonly closed: Promise<void>;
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
          "E002",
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

  call<Name extends MethodName>(method: Name, params: Params<Name>, options?: CallOptions): Promise<Result<Name>> {
    return this.request(method, params, options) as Promise<Result<Name>>;
  }

  /** Calls any method by name, without types. */
  async request(method: string, params: object, options: CallOptions & { dryRun?: boolean } = {}): Promise<unknown> {
    if (this.ended) throw this.ended;
    if (options.signal?.aborted) throw cancelled();
    const id = ++this.latestId;
    const cancel = () => this.write({ method: "cancel", params: { id } });
    options.signal?.addEventListener("abort", cancel);
    try {
      return await new Promise((resolve, reject) => {
        this.pending.set(id, { ...options, resolve, reject });
        const _meta = { env: this.env, progress: Boolean(options.onProgress), dry_run: options.dryRun };
        this.write({ id, method, params: { ...params, _meta } });
      });
    } finally {
      this.pending.delete(id);
      options.signal?.removeEventListener("abort", cancel);
    }
  }

  close(): void {
    this.transport.close();
  }

  private write(message: object): void {
    this.transport.output.write(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`);
  }

  private receive({ id, result, error, method, params }: Message): void {
    if (method === "progress" && params) return this.pending.get(params.id)?.onProgress?.(params.update);
    // The app can't name a request that it couldn't read, which is the one written last.
    const call = id === undefined ? undefined : this.pending.get(id ?? this.latestId);
    if (error) call?.reject(new BridgeError(error.data?.code ?? "E000", error.message, error.data?.details));
    else call?.resolve(result);
  }
}
