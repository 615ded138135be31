import { afterAll, test as base } from "vitest";
import { Bridge, type Target } from "./bridge";

/** One app for a file's tests. Each makes its targets with `target`, and their panes close when it ends. */
export function sharedApp() {
  const bridge = new Bridge();
  afterAll(() => bridge.dispose());
  const test = base.extend<{ target: Bridge["target"] }>({
    // oxlint-disable-next-line no-empty-pattern -- vitest reads the pattern to learn what a fixture needs
    target: async ({}, use) => {
      const made: Target[] = [];
      await use(async (...args) => made[made.push(await bridge.target(...args)) - 1]);
      await Promise.all(made.map((target) => target.close()));
    },
  });
  return { bridge, test };
}
