import { describe, expect, test as plainTest } from "vitest";
import { Bridge, gate, isAlive, until } from "../support";
import { expectFailure } from "../support/expect-failure";
import { sharedApp } from "../support/shared-app";

const { bridge, test } = sharedApp();
const noDisplay = { env: { DISPLAY: undefined, WAYLAND_DISPLAY: undefined } };

describe.concurrent("a round", () => {
  test("that is detached prints its id at once, and wait ID prints the reply", async ({ target }) => {
    const [{ site, ok }, hold] = [await target(), gate()];
    site.reply(["Half ", { until: hold.opened }, "and whole."]);
    const id = (await ok(["ask", "--detach", "Take your time"])).trim();
    await site.received();
    expect(await bridge.json(["jobs"])).toContainEqual(
      expect.objectContaining({ id, kind: "round", state: "running", prompt: "Take your time" }),
    );
    expectFailure(await bridge.run(["wait", id, "--timeout", "1"]), "E012", `wait ${id}`);
    hold.open();
    expect(await bridge.json(["wait", id])).toMatchObject([
      { job_id: id, status: "complete", text: "Half and whole." },
    ]);
  });

  test("that is stopped by its id stops on the site, and jobs gives failures their reason", async ({ target }) => {
    const { site, ok, run } = await target();
    site.reply(["Half ", { until: gate().opened }], { refuse: "Not today" });
    const id = (await ok(["ask", "--detach", "Endless"])).trim();
    await site.received();
    expect(await bridge.json(["stop", id])).toMatchObject({ stopped: true, jobs: [{ state: "cancelled" }] });
    await until(() => site.log[0].state === "stopped", "the site to stop");
    expectFailure(await bridge.run(["wait", id]), "E012", "stopped");
    await run(["ask", "Refused"]);
    expect(await bridge.ok(["jobs"])).toMatch(/\d\d:\d\d:\d\d {2}failed .*"Refused"\n +E011 .*Not today/);
    expectFailure(await bridge.run(["wait", "nonesuch"]), "E014", "jobs");
  });

  test("that is still queued is not said to be unsent, since it will go", async ({ target }) => {
    const [{ site, ok }, hold] = [await target(), gate()];
    site.reply([{ until: hold.opened }, "First."]);
    const detach = async (prompt) => (await ok(["ask", "--detach", "--session", "queue", prompt])).trim();
    await detach("One");
    await site.received();
    const id = await detach("Two");
    expect(JSON.parse((await bridge.run(["wait", id, "--timeout", "1", "--json"])).stdout)).toMatchObject([
      { sent: true },
    ]);
    hold.open();
    expect(await bridge.ok(["wait", id])).toBe("You said: Two\n");
  });

  /** Leaves a reply half-way, lets the site write `rest` unwatched, and waits for the job. */
  async function leaveAndWait({ site, ok, start }, ...rest) {
    const hold = gate();
    site.reply(["Only half.\n\nOf", { until: hold.opened }, ...rest]);
    const asking = start(["ask", "Go", "--stream"]);
    await until(() => asking.stdout().includes("Only half."), "the app to see the reply");
    await ok(["goto", site.url]);
    const [, id] = /bridge wait (\w+)/.exec((await asking.done).stderr);
    hold.open();
    await until(() => site.log[0].state !== "streaming", "the site to finish");
    return bridge.run(["wait", id]);
  }

  test("that was left half-way is not called whole if the site has no more of it", async ({ target }) => {
    const waited = await leaveAndWait(await target());
    expectFailure(waited, "E012", "no more of it");
    expect(waited.stdout).toContain("Only half");
  });

  test("that went on unwatched comes with a warning if it stops in mid-sentence", async ({ target }) => {
    const broken = await leaveAndWait(await target(), " the rest there is only a");
    expect(broken).toMatchObject({ code: 0, stderr: expect.stringContaining("stops in mid-sentence") });
    const whole = await leaveAndWait(await target(), " the rest there is all.");
    expect(whole).toMatchObject({ code: 0, stderr: expect.not.stringContaining("Warning") });
  });

  test("does not ask again for JSON once another prompt has come between", async ({ target }) => {
    const [{ site, ok, run, name }, hold] = [await target(), gate()];
    site.reply(["No ", { until: hold.opened }, "JSON."], "Another answer.", '{"count": 2}');
    const asking = run(["ask", "--schema", bridge.file("count.json", '{"type": "object"}'), "--retries", "1", "Count"]);
    await site.received();
    const between = ok(["ask", "Between"]);
    const running = async () => (await bridge.json(["jobs"])).filter(({ targets }) => targets.includes(name)).length;
    await until(async () => (await running()) === 2, "the second prompt to queue");
    hold.open();
    expectFailure(await asking, "E007", "another prompt");
    expect([await between, site.log.length]).toEqual(["Another answer.\n", 2]);
  });

  test("outlasts response_wait while the site is visibly working", async ({ target }) => {
    const { site, ok } = await target({}, { timeouts: { response_wait: 10, working_wait: 80 } });
    site.reply(["Half ", { pause: 11_000 }, "and whole."]);
    expect(await ok(["ask", "Think"])).toBe("Half and whole.\n");
  });
});

plainTest(
  "after a crash a round in flight is looked up, never resent, and a finished one needs no display",
  async ({ onTestFinished }) => {
    const own = new Bridge();
    onTestFinished(() => own.dispose());
    const hold = gate();
    const respond = (prompt) => (prompt === "Held" ? ["Half ", { until: hold.opened }, "and whole."] : `Re ${prompt}`);
    const [early, late] = [await own.target({ respond }), await own.target({ respond, urlAt: "end" })];
    const hidden = await own.target({ respond }, { history: false });
    const detach = async (chat, ...args) => (await chat.ok(["ask", "--detach", ...args])).trim();
    const [{ job_id: finished }] = await early.json(["ask", "--session", "kept", "First"]);
    const secret = await detach(hidden, "Pineapple");
    expect(await own.ok(["wait", secret])).toBe("Re Pineapple\n");
    const inFlight = await detach(early, "--session", "kept", "Held");
    const queued = await detach(early, "--session", "kept", "Queued");
    await detach(late, "--session", "unnamed", "Held");
    await Promise.all([early.site.received(2), late.site.received()]);
    const pid = await own.pid();
    process.kill(pid, "SIGKILL");
    await until(() => !isAlive(pid), "the app to die");
    hold.open();

    expect(await own.run(["wait", finished], noDisplay)).toMatchObject({ code: 0, stdout: "Re First\n" });
    expect(JSON.parse((await own.run(["wait", queued, "--json"], noDisplay)).stdout)).toMatchObject([{ sent: false }]);
    expectFailure(await own.run(["wait", secret], noDisplay), "E012", "not kept");
    expectFailure(await own.run(["wait", inFlight], noDisplay), "E012", "display");
    expect((await own.shell("cat home/data/history.db* | grep -ac Pineapple")).stdout).toBe("0\n");

    expect(await own.ok(["wait", inFlight])).toBe("Half and whole.\n");
    await own.ok(["ask", "--session", "kept", "Last"]);
    await own.ok(["ask", "--session", "unnamed", "Last"]);
    expect([early.site.prompts, late.site.prompts]).toEqual([
      ["First", "Held", "Last"],
      ["Held", "Last"],
    ]);
    expect([early, late].map(({ site }) => site.conversations.length)).toEqual([1, 1]);

    const [{ conversation_id }] = await own.json(["wait", finished]);
    await own.ok(["history", "delete", conversation_id]);
    expectFailure(await own.run(["wait", finished]), "E012", "deleted");
    expect(await own.ok(["sessions", "show", "kept"])).not.toMatch(/First|Held|whole/);
  },
  240_000,
);
