import { setTimeout } from "node:timers/promises";

/** Resolves to the first truthy value that `read` gives. */
export async function until<T>(read: () => T | Promise<T>, what: string, timeoutMs = 45_000): Promise<NonNullable<T>> {
  for (const deadline = Date.now() + timeoutMs; Date.now() < deadline; await setTimeout(20)) {
    const value = await read();
    if (value) return value;
  }
  throw new Error(`Gave up waiting for ${what}`);
}

/** A promise that the test resolves, for a reply to wait at: `{ until: gate.opened }`. */
export function gate() {
  let open = () => {};
  const opened = new Promise<void>((resolve) => (open = resolve));
  return { opened, open };
}
