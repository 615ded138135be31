import { setTimeout as delay } from "node:timers/promises";

/** For clean-up, which has to go on after its operation was aborted. */
export const neverAborts = new AbortController().signal;

/** Settles as the promise does, or rejects with the signal's reason as soon as it aborts. */
export function abortable<Value>(promise: Promise<Value>, signal: AbortSignal): Promise<Value> {
  return new Promise((resolve, reject) => {
    const abort = () => reject(signal.reason as Error);
    if (signal.aborted) abort();
    else signal.addEventListener("abort", abort, { once: true });
    promise.then(resolve, reject).finally(() => signal.removeEventListener("abort", abort));
  });
}

/** Runs work with a signal that aborts with the parent, or with `late()` once the time is up. */
export async function within<Value>(
  ms: number,
  late: () => Error,
  parent: AbortSignal,
  work: (signal: AbortSignal) => Promise<Value>,
): Promise<Value> {
  parent.throwIfAborted();
  const controller = new AbortController();
  const follow = () => controller.abort(parent.reason);
  parent.addEventListener("abort", follow, { once: true });
  const timer = setTimeout(() => controller.abort(late()), ms);
  try {
    return await work(controller.signal);
  } finally {
    clearTimeout(timer);
    parent.removeEventListener("abort", follow);
  }
}

export async function sleep(ms: number, signal: AbortSignal): Promise<void> {
  await delay(ms, undefined, { signal }).catch(() => signal.throwIfAborted());
}

/** Asks again and again until the answer is truthy, and returns it, or nothing once the time is up. */
export async function eventually<Value>(
  ms: number,
  signal: AbortSignal,
  ask: () => Value | Promise<Value>,
): Promise<NonNullable<Exclude<Value, false>> | undefined> {
  const deadline = Date.now() + ms;
  for (let pause = 8; ; pause = Math.min(pause * 1.5, 200)) {
    signal.throwIfAborted();
    const late = Date.now() >= deadline;
    const answer = await ask();
    if (answer) return answer as NonNullable<Exclude<Value, false>>;
    if (late) return undefined;
    await sleep(pause, signal);
  }
}
