import { Worker } from "node:worker_threads";
import { builtPath } from "../../node/installation";
import type { HomePaths } from "../../node/paths";
import { BridgeError, toBridgeError } from "../../shared/errors";
import type { JobChange } from "../../shared/running-job";
import type { Input, Operation, Output } from "./operations";
import type { FromWorker, ToWorker, WorkerSetup } from "./worker-messages";

interface Listeners {
  onProgress?: (change: JobChange) => void;
  onWarning?: (message: string) => void;
}

interface Pending extends Listeners {
  resolve: (value: unknown) => void;
  reject: (error: BridgeError) => void;
}

interface Running {
  worker: Worker;
  pending: Map<number, Pending>;
  cancel: Int32Array;
  ended: Promise<void>;
}

/** A worker with its own connection. It starts when it is first called, answers in order, and ends when left idle. */
export class ArchiveThread {
  private running?: Running;
  private ending: Promise<unknown> = Promise.resolve();
  private idle?: NodeJS.Timeout;
  private lastId = 0;

  constructor(
    private readonly paths: Pick<HomePaths, "database" | "files">,
    private readonly idleMs: number,
  ) {}

  call<Name extends Operation>(operation: Name, input: Input<Name>, listeners?: Listeners) {
    clearTimeout(this.idle);
    const { worker, pending } = (this.running ??= this.start());
    const id = ++this.lastId;
    return new Promise<Output<Name>>((resolve, reject) => {
      worker.postMessage({ type: "call", id, operation, input } satisfies ToWorker);
      pending.set(id, { resolve: resolve as Pending["resolve"], reject, ...listeners });
    });
  }

  /** Starts the worker ahead of a call that is sure to come. It opens the database only for that call. */
  warmUp(): void {
    if (this.running) return;
    this.running = this.start();
    clearTimeout(this.idle);
    this.idle = setTimeout(() => void this.end(), this.idleMs).unref();
  }

  /** Asks a job to stop where it safely can. */
  cancel(): void {
    if (this.running) Atomics.store(this.running.cancel, 0, 1);
  }

  /** Resolves once the calls made so far are answered and the connection is closed. */
  async end(): Promise<void> {
    clearTimeout(this.idle);
    this.running?.worker.postMessage({ type: "close" } satisfies ToWorker);
    this.ending = Promise.all([this.ending, this.running?.ended]).then(() => undefined);
    this.running = undefined;
    await this.ending;
  }

  private start(): Running {
    const cancel = new Int32Array(new SharedArrayBuffer(4));
    const worker = new Worker(builtPath("main", "archive-worker.cjs"), {
      workerData: { database: this.paths.database, files: this.paths.files, cancel } satisfies WorkerSetup,
    });
    const pending = new Map<number, Pending>();
    let fault: unknown = new Error("the archive's worker ended early");
    worker.on("error", (error) => (fault = error));
    worker.on("message", (message: FromWorker) => {
      const call = pending.get(message.id);
      if (message.type === "progress") return call?.onProgress?.(message.change);
      if (message.type === "warning") return call?.onWarning?.(message.warning);
      pending.delete(message.id);
      if (message.type === "result") call?.resolve(message.value);
      else call?.reject(Object.assign(BridgeError.from(message.failure), { cause: message.stack }));
      if (pending.size > 0 || this.running?.worker !== worker) return;
      this.idle = setTimeout(() => void this.end(), this.idleMs).unref();
    });
    const ended = new Promise<void>((resolve) => {
      worker.once("exit", () => {
        if (this.running?.worker === worker) this.running = undefined;
        for (const call of pending.values()) call.reject(toBridgeError(fault));
        resolve();
      });
    });
    return { worker, pending, cancel, ended };
  }
}
