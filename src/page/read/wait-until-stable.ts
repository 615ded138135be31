/** The first value that stays the same for `quietMs`, or nothing by the deadline. */
export async function waitUntilStable<Value>(read: () => Value | undefined, quietMs: number, limitMs: number) {
  const start = performance.now();
  let [last, since] = [read(), start];
  for (let now = start; now - start < limitMs; now = performance.now()) {
    if (last !== undefined && now - since >= quietMs) return last;
    await new Promise((resolve) => setTimeout(resolve, 20));
    const value = read();
    if (value !== last) [last, since] = [value, performance.now()];
  }
  return undefined;
}
