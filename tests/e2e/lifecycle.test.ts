import { execFileSync } from "node:child_process";
import { constants, existsSync, mkdirSync, readdirSync, readFileSync, utimesSync, writeFileSync } from "node:fs";
import { open as openFile } from "node:fs/promises";
import { describe, expect, test as base } from "vitest";
import { Bridge, isAlive, until } from "../support";
import { expectFailure } from "../support/expect-failure";

const test = base.extend<{ bridge: Bridge }>({
  // oxlint-disable-next-line no-empty-pattern -- vitest reads the pattern to learn what a fixture needs
  bridge: async ({}, use) => {
    const bridge = new Bridge();
    await use(bridge);
    await bridge.dispose();
  },
});

test("ten commands at once start one app, and each exits and closes its pipes", async ({ bridge }) => {
  const { run, site } = await bridge.target();
  const prompts = Array.from({ length: 10 }, (_, index) => `Prompt ${index}`);
  const results = await Promise.all(prompts.map((prompt) => run(["ask", prompt])));
  expect(results).toMatchObject(prompts.map((prompt) => ({ code: 0, stdout: `You said: ${prompt}\n` })));
  expect(site.prompts.toSorted()).toEqual(prompts);
  expect(site.openTabs).toBe(1);
  const pid = await bridge.pid();
  await until(() => bridge.processes().every((other) => other === pid), "one app to remain");
});

describe.concurrent("the app", () => {
  test("keeps a sign-in, made in a pop-up, across a restart", async ({ bridge }) => {
    const { name, site, ok, open } = await bridge.target({ signIn: "popup" });
    // `open` waits out a sign-in, so its wait is cut short. The page loads before that, with the usual time for it.
    expectFailure(await bridge.run(["ask", "-t", name, "Too soon"]), "E002", /login|sign in/i);
    const env = { AI_CLI_BRIDGE_TIMEOUT_PAGE_LOAD: "5" };
    expectFailure(await bridge.run(["open", name], { env }), "E002", /login|sign in/i);
    await site.person.signIn();
    await until(async () => (await site.person.sees().catch(() => undefined))?.draft === "", "the chat to load");
    await open();
    await bridge.quit();
    expect(await ok(["ask", "Still me"])).toBe("You said: Still me\n");
  });

  test.for(["SIGTERM", "SIGINT"])(
    "ends on %s and leaves no lock, with a page that hangs",
    async (signal, { bridge }) => {
      const { name, site, open } = await bridge.target();
      await open();
      const { pid, renderer_pid } = await bridge.json(["status"]);
      await site.person.evaluate(() => {
        setTimeout(() => {
          for (;;);
        });
      });
      process.kill(pid, signal);
      await until(() => !isAlive(pid) && !isAlive(renderer_pid), "the app and its page to end");
      expect(existsSync(bridge.path("cache/locks", `${name}.lock`))).toBe(false);
    },
  );

  test.skipIf(process.platform !== "linux")("quits while an export is stuck on the disk", async ({ bridge }) => {
    await bridge.ok(["open", "demo"]);
    const { pid } = await bridge.json(["status"]);
    // Reading a pipe that nobody writes blocks as a dead network drive does.
    mkdirSync(`${bridge.dir}/out`);
    execFileSync("mkfifo", [`${bridge.dir}/out/manifest.json`]);
    const exporting = bridge.start(["export", "--all", "--out", "out"]);
    // Opening it to write succeeds only once the export has it open to read.
    const opened = () => openFile(`${bridge.dir}/out/manifest.json`, constants.O_WRONLY | constants.O_NONBLOCK);
    const pipe = await until(() => opened().catch(() => undefined), "the export to block");
    await bridge.ok(["quit"]);
    expect(isAlive(pid)).toBe(false);
    expect(existsSync(bridge.path("cache/locks/demo.lock"))).toBe(false);
    expect((await exporting.done).code).not.toBe(0);
    await pipe.close();
  });

  test("starts again after being killed, despite its stale lock and socket", async ({ bridge }) => {
    const { open, ok } = await bridge.target();
    await open();
    const { pid } = await bridge.json(["status"]);
    process.kill(pid, "SIGKILL");
    await until(() => !isAlive(pid), "the app to die");
    expectFailure(await bridge.run(["status"]), "E002");
    expect(await ok(["ask", "Back"])).toBe("You said: Back\n");
  });

  test("keeps ten logs, in UTC, with message text only at trace", async ({ bridge }) => {
    mkdirSync(bridge.path("logs"), { recursive: true, mode: 0o700 });
    for (let day = 10; day < 22; day++) {
      const path = bridge.path("logs", `2020-01-${day}.log`);
      writeFileSync(path, "old\n");
      utimesSync(path, day, day);
    }
    const [usual, traced] = [
      await bridge.target({}, { log_level: "debug" }),
      await bridge.target({}, { log_level: "trace" }),
    ];
    for (const [target, prompt] of [
      [usual, "private-words"],
      [traced, "traced-words"],
    ] as const) {
      await target.open();
      await target.ok(["ask", prompt]);
    }
    await bridge.quit();

    const names = readdirSync(bridge.path("logs")).filter((name) => name.endsWith(".log"));
    const text = names.map((name) => readFileSync(bridge.path("logs", name), "utf8")).join("");
    expect(names).toHaveLength(10);
    expect(names).not.toContain("2020-01-10.log");
    expect(text).toMatch(/\d\d:\d\d:\d\d\S* UTC/);
    expect(text).toContain("traced-words");
    expect(text).not.toContain("private-words");
  });
});
