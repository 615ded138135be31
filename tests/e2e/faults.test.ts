import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import Sqlite from "better-sqlite3";
import fc from "fast-check";
import { describe, expect, test as plainTest } from "vitest";
import { writeExport } from "../../bench/archive/corpus.js";
import { Bridge, cliPath, gate, isAlive, plainNode, until, type Target } from "../support";
import { expectFailure } from "../support/expect-failure";
import { sharedApp } from "../support/shared-app";

const { bridge, test } = sharedApp();

const paneOf = async (chat: Target) => (await chat.json(["status"])).targets.find(({ name }) => name === chat.name);

/** Starts an exchange whose reply stops halfway, and waits until the app has that half. */
async function halfway(chat: Target) {
  const rest = gate();
  chat.site.reply([{ whole: "The first half.\n\nAnd" }, { until: rest.opened }, " the rest."]);
  const asking = chat.start(["ask", "Tell me", "--stream"]);
  await until(() => asking.stdout().includes("first half"), "the first half");
  return { done: asking.done, finish: rest.open };
}

describe.concurrent("a pane", { timeout: 240_000 }, () => {
  test.for(["SIGKILL", "SIGSTOP"])(
    "whose process gets %s mid-reply fails alone, and comes back",
    async (signal, { target }) => {
      const [chat, other] = [await target(), await target()];
      const [doomed, spared] = await Promise.all([halfway(chat), halfway(other)]);
      const before = await paneOf(chat);

      process.kill(before.renderer_pid, signal);

      expectFailure(await doomed.done, "E012", "crashed");
      expect(await chat.json(["history", "search", "first half"])).toMatchObject([{ complete: false }]);
      spared.finish();
      expect(await spared.done).toMatchObject({ code: 0, stdout: "The first half.\n\nAnd the rest.\n" });
      doomed.finish();
      await until(() => !isAlive(before.renderer_pid), "the old process to go");
      await until(() => chat.site.requests.some((request) => request.startsWith("GET /c/")), "the pane to come back");
      expect(await chat.ok(["ask", "Next"])).toBe("You said: Next\n");
      expect(chat.site.prompts).toEqual(["Tell me", "Next"]);
    },
  );

  test("that keeps crashing waits longer each time, and a prompt waits for it", async ({ target }) => {
    const chat = await target();
    await chat.ok(["ask", "First"]);
    const delays = async () =>
      (await bridge.shell(`cat home/logs/${chat.name}-*.log`)).stdout.match(/(?<=reloading it in )\d+/g) ?? [];
    for (const [crashes, command] of [
      ["ask", "Second"],
      ["ask", "--new", "Third"],
    ].entries()) {
      process.kill((await paneOf(chat)).renderer_pid, "SIGKILL");
      await until(async () => (await delays()).length > crashes, "the crash to be noticed");
      expect(await chat.ok(command)).toBe(`You said: ${command.at(-1)}\n`);
    }
    expect(await delays()).toEqual(["500", "1000"]);
  });

  test("whose network drops says so, and works once it is back", async ({ target }) => {
    const chat = await target();
    const { done } = await halfway(chat);
    await chat.site.close();
    // The broken request and the site's own banner come together, and either may be named.
    expect(await done).toMatchObject({
      code: expect.toBeOneOf([6, 7]),
      stdout: expect.stringContaining("first half"),
      stderr: expect.stringMatching(/E01[12] .*connection/),
    });
    expectFailure(await chat.run(["goto", chat.site.url]), "E002", /could not reach/);
    expectFailure(await chat.run(["ask", "Lost"]), "E002", /network/);
    await chat.site.online();
    expect(await chat.ok(["ask", "Back"])).toBe("You said: Back\n");
    expect(chat.site.prompts).toEqual(["Tell me", "Back"]);
  });

  test("that is signed out mid-conversation says so, and goes on after a sign-in", async ({ target }) => {
    const chat = await target({ signIn: "form" });
    const signIn = async () => {
      await chat.site.person.signIn();
      await until(async () => (await chat.site.person.sees().catch(() => undefined))?.draft === "", "the chat");
    };
    await Promise.all([chat.ok(["goto", chat.site.url]), signIn()]);
    await chat.ok(["ask", "One"]);
    chat.site.signOut();

    const { code, stdout, stderr } = await chat.run(["ask", "Two"]);
    expect({ failed: code !== 0, stdout }).toEqual({ failed: true, stdout: "" });
    expect(stderr).toMatch(/E0(02|12) .*signed (you )?out/);

    await signIn();
    expect(await chat.ok(["ask", "Three"])).toBe("You said: Three\n");
    expect(chat.site.prompts).toEqual(["One", "Three"]);
  });

  test("that blocks unload can still be left and closed", async ({ target }) => {
    const chat = await target();
    const block = async () => {
      // The exchange gives the page the click without which it may not object.
      await chat.ok(["ask", "Stay"]);
      await chat.site.person.evaluate(() => addEventListener("beforeunload", (event) => event.preventDefault()));
    };
    await block();
    const { url, id } = chat.site.seed("Elsewhere", 2);
    await chat.ok(["goto", url]);
    expect(await chat.site.person.sees()).toMatchObject({ path: `/c/${id}` });
    await block();
    expect((await chat.close()).code).toBe(0);
    await until(() => chat.site.openTabs === 0, "the page to close");
  });

  test("finishes and keeps a reply whose reader has left", async ({ target }) => {
    const chat = await target();
    const left = gate();
    chat.site.reply([{ whole: "Line one.\n\nLine" }, { until: left.opened }, " two.\n\nLine three.\n\nThe finale."]);
    const asking = chat.start(["ask", "--stream", "Lines"]);
    await until(() => asking.stdout().includes("Line one"), "the first line");
    asking.child.stdout?.destroy();
    left.open();
    expect(await asking.done).toMatchObject({ code: 0, stderr: expect.not.stringContaining("EPIPE") });
    await until(async () => (await chat.json(["history", "search", "finale"]))[0]?.complete, "the whole reply");
    expect(await bridge.shell(`ai-cli-bridge extract 1 -t ${chat.name} | head -n 1`)).toMatchObject({
      code: 0,
      stdout: "Line one.\n",
    });
  });
});

test("panes that crash together each come back at the first try", async ({ target }) => {
  const crashOne = async () => {
    const chat = await target();
    const { done } = await halfway(chat);
    process.kill((await paneOf(chat)).renderer_pid, "SIGKILL");
    await done;
    expect(await chat.ok(["ask", "Next"])).toBe("You said: Next\n");
    expect(chat.site.requests.filter((request) => request.startsWith("GET /c/"))).toHaveLength(1);
    await chat.ok(["close"]);
  };
  for (let round = 0; round < (process.env.BRIDGE_TEST_LONG ? 10 : 1); round++)
    await Promise.all([crashOne(), crashOne(), crashOne()]);
});

function ownBridge(onTestFinished: (end: () => Promise<void>) => void) {
  const own = new Bridge();
  onTestFinished(() => own.dispose());
  return own;
}

const mountsOwnDisk = spawnSync("unshare", ["-rm", "mount", "-t", "tmpfs", "tmpfs", bridge.dir]).status === 0;

describe.concurrent("the app", () => {
  plainTest(
    "killed at random moments loses no reply that it gave, and starts cleanly",
    async ({ onTestFinished }) => {
      const own = ownBridge(onTestFinished);
      const chat = await own.target({ tokenMs: 10 });
      const moments = fc.sample(fc.noBias(fc.nat(1500)), { seed: 9, numRuns: process.env.BRIDGE_TEST_LONG ? 50 : 5 });
      const conversations = moments.length * 150;
      writeExport(join(own.dir, "export.json"), conversations);
      const received: string[] = [];
      const ask = async () => {
        const { code, stdout, stderr } = await chat.run(["ask", `word${chat.site.log.length}x${received.length}`]);
        if (code === 0) received.push(stdout.trim());
        return code === 0 ? "" : stderr;
      };
      for (const moment of moments) {
        expect(await ask()).toBe("");
        const { pid } = await own.json(["status"]);
        const work = [own.run(["import", "export.json", "-t", "imported"]), ask(), ask()];
        await setTimeout(moment);
        process.kill(pid, "SIGKILL");
        expect(JSON.stringify(await Promise.all(work))).not.toContain("E000");
        await until(() => !isAlive(pid), "the app to die");
      }

      const { added, updated, unchanged } = await own.json(["import", "export.json", "-t", "imported"]);
      expect([added + unchanged, updated]).toEqual([conversations, 0]);
      await own.quit();
      await chat.ok(["export", "--all", "--out", "kept"]);
      const kept = (await own.shell("cat kept/*/*.md kept/*/*/*.md")).stdout.split("\n");
      expect(received.filter((reply) => !kept.includes(reply))).toEqual([]);
      const db = new Sqlite(own.path("data", "history.db"));
      expect(db.pragma("integrity_check", { simple: true })).toBe("ok");
      db.close();
    },
    process.env.BRIDGE_TEST_LONG ? undefined : 240_000,
  );

  plainTest("works in a home with spaces that is too long for a socket", async ({ onTestFinished }) => {
    const own = ownBridge(onTestFinished);
    const env = { AI_CLI_BRIDGE_HOME: join(own.dir, "my høme", "a very long name ".repeat(8).trim()) };
    try {
      expect(await own.json(["ask", "-t", "demo", "hello"], { env })).toMatchObject([{ status: "complete" }]);
      expect(Buffer.byteLength((await own.json(["status"], { env })).socket)).toBeLessThan(104);
      expect(await own.json(["history", "list"], { env })).toHaveLength(1);
    } finally {
      await own.run(["quit"], { env });
    }
  });

  plainTest.runIf(mountsOwnDisk)("names a full or read-only disk, and recovers", async ({ onTestFinished }) => {
    const own = ownBridge(onTestFinished);
    const chat = await own.target();
    // A small disk at the home's path, which only this test's processes see.
    const mount = "cp -a home copy && mount -t tmpfs -o size=64m tmpfs home && cp -a copy/. home && echo && cat";
    const disk = spawn("unshare", ["-rm", "sh", "-c", mount], { cwd: own.dir });
    await once(disk.stdout, "data");
    const inside = (line: string) => own.shell(`nsenter -t ${disk.pid} -U -m -w --preserve-credentials ${line}`);
    const cli = (args: string) => inside(`"${plainNode}" "${cliPath}" ${args} -t ${chat.name}`);
    try {
      expect((await cli("ask One")).code).toBe(0);
      await inside("dd if=/dev/zero of=home/filler bs=4k");
      const full = await cli("ask Two");
      expect(full.stdout).toBe("You said: Two\n");
      expectFailure(full, "E010", /not archived.*full/);
      expectFailure(await cli("export --all --out home/out"), "E010", "full");

      await inside("rm home/filler");
      expect(await cli("ask Three")).toMatchObject({ code: 0, stdout: "You said: Three\n" });
      expect(JSON.parse((await cli("history search Two --json")).stdout)).toHaveLength(1);

      await cli("quit");
      await until(async () => (await inside("mount -o remount,ro,bind home")).code === 0, "the disk to be idle");
      expectFailure(await cli("ask Four"), "E010", "read-only");
    } finally {
      await cli("quit");
      disk.stdin.end();
    }
  });
});
