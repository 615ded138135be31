import { parentPort, workerData } from "node:worker_threads";
import PQueue from "p-queue";
import { cancelled } from "../../shared/errors";
import { archiveFault } from "./faults";
import { operations, type Work } from "./operations";
import { Database } from "./store/database";
import { FileStore } from "./store/file-store";
import type { Store } from "./store/rows";
import type { FromWorker, ToWorker, WorkerSetup } from "./worker-messages";

const setup = workerData as WorkerSetup;
const send = (message: FromWorker) => parentPort?.postMessage(message);
let store: Store | undefined;

async function handle(message: ToWorker): Promise<void> {
  if (message.type === "close") {
    store?.db.close();
    parentPort?.close();
    return;
  }
  if (store?.db.moved) {
    store.db.close();
    store = undefined;
  }
  const { id, operation, input } = message;
  const work: Work = {
    store: () => (store ??= { db: new Database(setup.database), files: new FileStore(setup.files) }),
    checkCancelled() {
      if (Atomics.load(setup.cancel, 0) === 1) throw cancelled();
    },
    report: (change) => send({ type: "progress", id, change }),
    warn: (warning) => send({ type: "warning", id, warning }),
  };
  try {
    send({ type: "result", id, value: await operations[operation](work, input as never) });
  } catch (error) {
    const stack = error instanceof Error ? error.stack : undefined;
    send({ type: "failure", id, failure: archiveFault(error, setup.database).toJSON(), stack });
  }
}

const queue = new PQueue({ concurrency: 1 });
parentPort?.on("message", (message: ToWorker) => void queue.add(() => handle(message)));
