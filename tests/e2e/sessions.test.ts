import { setTimeout } from "node:timers/promises";
import { describe, expect } from "vitest";
import { gate, until } from "../support";
import { expectFailure } from "../support/expect-failure";
import { sharedApp } from "../support/shared-app";

const { bridge, test } = sharedApp();

/** The prompts of each of the site's conversations. */
const threads = (site) =>
  Object.values(Object.groupBy(site.log, ({ conversationId }) => conversationId)).map((log) =>
    log.map(({ text }) => text),
  );

describe.concurrent("a session", () => {
  test("keeps a conversation of its own on each target, and leaves the person's pane alone", async ({ target }) => {
    const [a, b] = [await target(), await target()];
    await a.ok(["ask", "Mine"]);
    await bridge.ok(["ask", "--session", "both", "-t", a.name, "-t", b.name, "One"]);
    await a.ok(["ask", "--session", "other", "Elsewhere"]);
    const replies = await bridge.json(["ask", "Two"], { env: { AI_CLI_BRIDGE_SESSION: "both" } });

    expect([threads(a.site), threads(b.site)]).toEqual([[["Mine"], ["One", "Two"], ["Elsewhere"]], [["One", "Two"]]]);
    expect(await a.ok(["wait"])).toBe("You said: Mine\n");
    expect(await a.ok(["extract", "3", "--session", "both"])).toBe("You said: Two\n");
    expectFailure(await bridge.run(["list", "--session", "both"]), "E014", a.name, b.name);
    expect(await bridge.json(["wait", "--session", "both"])).toEqual(replies);
    expect(await bridge.json(["sessions", "show", "both"])).toMatchObject({
      name: "both",
      targets: [a.name, b.name],
      rounds: [{ prompt: "One" }, { job_id: replies[0].job_id, prompt: "Two", replies }],
    });

    await a.ok(["new", "--session", "both"]);
    await a.ok(["ask", "--session", "both", "Afresh"]);
    expect(threads(a.site).at(-1)).toEqual(["Afresh"]);
    await bridge.ok(["sessions", "delete", "both"]);
    expect((await bridge.json(["sessions", "list"])).map(({ name }) => name)).not.toContain("both");
    expectFailure(await bridge.run(["ask", "--session", "both", "Gone"]), "E014", "-t");
  });

  test("runs beside others up to max_parallel, and takes over an idle pane", async ({ target, expect }) => {
    const hold = gate();
    const respond = (prompt) => [{ until: hold.opened }, `Re ${prompt}`];
    const { site, start, ok } = await target({ respond }, { max_parallel: 2 });
    const first = ["p", "q"].map((name) => start(["ask", "--session", name, name]));
    const failures = first.map(async ({ done }) => (await done).stderr);
    expect(await Promise.race([site.received(2).then(() => "Both arrived"), ...failures])).toBe("Both arrived");
    const third = start(["ask", "--session", "r", "r"]);
    await until(() => third.stderr().includes("Waiting for one of"), "the third to wait");
    expect(site.prompts).toHaveLength(2);
    hold.open();
    const results = await Promise.all([...first, third].map(({ done }) => done));
    expect(results.map(({ stdout }) => stdout)).toEqual(["Re p\n", "Re q\n", "Re r\n"]);
    for (const name of ["p", "q", "r"]) await ok(["ask", "--session", name, `${name}2`]);
    expect(threads(site).map(String).sort()).toEqual(["p,p2", "q,q2", "r,r2"]);
    await expect.poll(() => site.openTabs).toBe(3);
  });

  test("comes back on its conversation after its idle pane has closed", async ({ target }) => {
    const { site, ok } = await target({}, { timeouts: { background_idle: 1 } });
    await ok(["ask", "--session", "idle", "One"]);
    await until(() => site.openTabs === 1, "the background pane to close");
    await ok(["ask", "--session", "idle", "Two"]);
    expect(threads(site)).toEqual([["One", "Two"]]);
  });

  test("waits for its conversation on a site that is slow to start", async ({ target }) => {
    const { site, ok, close } = await target();
    await ok(["ask", "--session", "slow", "One"]);
    await close();
    const delays = { "/page/app.js": 8500, "/api/conversation": 1000 };
    site.intercept = ({ url }) => setTimeout(delays[url.split("?")[0]] ?? 0, false);
    await ok(["ask", "--session", "slow", "Two"]);
    expect(threads(site)).toEqual([["One", "Two"]]);
  });

  test("keeps its pane where there is no address, and says so once that is lost", async ({ target }) => {
    const { site, ok, run, close } = await target({ urlAt: "never" }, { max_parallel: 1 });
    await ok(["ask", "--session", "pinned", "One"]);
    await ok(["ask", "--background", "Between"]);
    await ok(["ask", "--session", "pinned", "Two"]);
    await close();
    expectFailure(await run(["ask", "--session", "pinned", "Three"]), "E012", "is lost", "--new");
    await ok(["ask", "--session", "pinned", "--new", "Four"]);
    expect(threads(site)).toEqual([["One", "Two"], ["Between"], ["Four"]]);
  });

  test("keeps its conversation when a prompt that waits behind the first gives up", async ({ target }) => {
    const [{ site, ok, run }, hold] = [await target(), gate()];
    site.reply(["Half ", { until: hold.opened }, "and whole."]);
    await ok(["ask", "--session", "behind", "--detach", "One"]);
    await site.received();
    expectFailure(await run(["ask", "--session", "behind", "--timeout", "1", "Two"]), "E012", "Nothing was sent");
    hold.open();
    await ok(["ask", "--session", "behind", "Three"]);
    expect(threads(site)).toEqual([["One", "Three"]]);
  });

  test("sends nothing when its address leads to another conversation", async ({ target }) => {
    const { site, run, close, json } = await target();
    const [other] = await json(["ask", "Other"]);
    const [own] = await json(["ask", "--session", "moved", "One"]);
    await close();
    site.intercept = ({ url }, response) =>
      url === new URL(own.conversation_url).pathname &&
      Boolean(response.writeHead(302, { location: other.conversation_url }).end());
    expectFailure(await run(["ask", "--session", "moved", "Two"]), "E002", "Nothing was sent");
    expect(threads(site)).toEqual([["Other"], ["One"]]);
  });

  test("shares its target's pace with the others", async ({ target }) => {
    const { site, ok } = await target({}, { min_interval_ms: 1500 });
    await Promise.all(["s", "t"].map((name) => ok(["ask", "--session", name, name])));
    const [first, second] = site.log.map(({ receivedAt }) => receivedAt);
    expect(second - first).toBeGreaterThanOrEqual(1400);
  });

  test("is paused when another meets a usage limit, until a prompt gets through", async ({ target }) => {
    const { site, run, ok } = await target();
    site.reply({ refuse: "You have reached your usage limit." });
    expectFailure(await run(["ask", "--session", "first", "One"]), "E011", "usage limit");
    expectFailure(
      await run(["ask", "--session", "second", "Two", "--timeout", "5"]),
      "E011",
      "paused",
      "Nothing was sent",
    );
    await ok(["ask", "By hand"]);
    await ok(["ask", "--session", "first", "One again"]);
    expect(site.prompts).toEqual(["One", "By hand", "One again"]);
  });
});

describe.concurrent("the shared pane", () => {
  test("warns a caller whose conversation someone else has changed", async ({ target }) => {
    const { run } = await target();
    const as = async (caller, ...args) => (await run(args, { env: { AI_CLI_BRIDGE_CALLER: caller } })).stderr;
    expect([await as("a", "ask", "One"), await as("a", "ask", "Two"), await as("b", "ask", "Mine")]).toEqual([
      "",
      "",
      "",
    ]);
    expect(await as("a", "ask", "Three")).toContain("--session");
    expect(await as("b", "wait")).toContain('"Three"');
  });

  test("gets the person's draft back when a prompt for a new conversation fails before it is entered", async ({
    target,
  }) => {
    const { site, ok, run } = await target({ models: ["Small", "Large"] });
    await ok(["ask", "One"]);
    await site.person.type("My draft");
    expect((await run(["ask", "--new", "--model", "Nonesuch", "Two"])).code).not.toBe(0);
    expect([(await site.person.sees()).draft, site.prompts]).toEqual(["My draft", ["One"]]);
  });

  test.for(["new", "goto"])("says what %s abandons, and wait ID finds the rest", async (command, { target }) => {
    const [{ site, run, ok, open }, hold] = [await target(), gate()];
    await open();
    site.reply(["Half ", { until: hold.opened }, "and whole."]);
    const { stderr } = await run(["ask", "A long one", "--timeout", "5"]);
    const [, id] = /bridge wait (\w+)/.exec(stderr);
    const left = await run(command === "new" ? ["new"] : ["goto", site.url]);
    expect(left.stderr).toMatch(new RegExp(`abandons .*"A long one".*wait ${id}`));
    hold.open();
    await until(() => site.log[0].state !== "streaming", "the site to finish");
    expect([await ok(["wait", id]), site.prompts]).toEqual(["Half and whole.\n", ["A long one"]]);
  });
});
