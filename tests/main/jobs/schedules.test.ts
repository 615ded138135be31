import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import { RunJournal } from "../../../src/main/jobs/flows/run-journal";
import { checkTiming, nextTime } from "../../../src/main/jobs/schedules/cron-times";
import { ScheduleStore } from "../../../src/main/jobs/schedules/schedule-store";
import { Scheduler } from "../../../src/main/jobs/schedules/scheduler";
import { fitsAddress } from "../../../src/main/jobs/triggers/address-pattern";
import { homePaths } from "../../../src/node/paths";
import { gate } from "../../support/until";

let home: string;
beforeEach(() => void (home = mkdtempSync(join(tmpdir(), "schedules-"))));
afterEach(() => {
  vi.useRealTimers();
  rmSync(home, { recursive: true });
});

describe("the scheduler", () => {
  const hours = (count) => vi.advanceTimersByTimeAsync(count * 3_600_000);

  function scheduled(cron, now, work = async () => {}) {
    vi.stubEnv("TZ", "UTC");
    vi.useFakeTimers({ now: new Date(now) });
    const store = new ScheduleStore(homePaths({ AI_CLI_BRIDGE_HOME: home }));
    const timing = { cron, paused: false, settled_until: new Date().toISOString() };
    store.put({ name: "digest", template: "t", prompt: "", vars: {}, targets: [], mode: "standard", ...timing });
    const [runs, failures] = [[], []];
    const startApp = () => {
      const perform = () => (runs.push(new Date().toISOString().slice(5, 16)), work());
      const scheduler = new Scheduler({ store, perform, failed: (name) => failures.push(name) });
      scheduler.review();
      return scheduler;
    };
    return { store, runs, failures, startApp, scheduler: startApp() };
  }

  test.for([
    ["forward", "2027-03-27T00:00Z", ["03-27T01:30", "03-28T01:00", "03-29T00:30"]],
    ["back", "2027-10-30T00:00Z", ["10-30T00:30", "10-31T00:30", "11-01T01:30"]],
  ])("runs once a day in its zone when the clocks go %s", ([, now, times]) => {
    const timing = { cron: "30 2 * * *", timezone: "Europe/Paris" };
    const first = nextTime(timing, new Date(now));
    const second = nextTime(timing, first);
    const third = nextTime(timing, second);
    expect([first, second, third].map((time) => time.toISOString().slice(5, 16))).toEqual(times);
  });

  test("makes up once for all the times missed in sleep, or while the app was closed", async () => {
    const { runs, scheduler, startApp } = scheduled("0 * * * *", "2027-01-04T08:30Z");
    vi.setSystemTime("2027-01-04T14:30Z");
    await hours(0.6);
    scheduler.stop();
    await hours(5);
    startApp().stop();
    expect(runs).toEqual(["01-04T14:30", "01-04T15:00", "01-04T20:06"]);
  });

  test("repeats no time after a restart, or when the clock is set back", async () => {
    const { runs, scheduler, startApp } = scheduled("0 * * * *", "2027-01-04T08:59Z");
    await hours(0.1);
    scheduler.stop();
    vi.setSystemTime("2027-01-04T08:50Z");
    startApp();
    await hours(1);
    expect(runs).toEqual(["01-04T09:00"]);
  });

  test("never overlaps itself, and skips the times that pass during a run", async () => {
    const slow = gate();
    const { runs, scheduler } = scheduled("0 * * * *", "2027-01-04T08:30Z", () => slow.opened);
    await hours(3);
    await expect(scheduler.runNow("digest")).rejects.toMatchObject({ code: "E005" });
    slow.open();
    await hours(1);
    expect(runs).toEqual(["01-04T09:00", "01-04T12:00"]);
  });

  test("reports each failure and goes on, until it is paused", async () => {
    const { store, failures } = scheduled("0 * * * *", "2027-01-04T08:30Z", () => Promise.reject(new Error("no")));
    await hours(2);
    store.update("digest", { paused: true });
    await hours(2);
    expect(failures).toEqual(["digest", "digest"]);
    expect(store.require("digest").last).toMatchObject({ state: "failed", error: { code: "E000" } });
  });

  test.for([
    [{ cron: "0 9 * *" }, "not a cron expression"],
    [{ cron: "61 9 * * *" }, "not a cron expression"],
    [{ cron: "2099-01-01T09:00" }, "not a cron expression"],
    [{ cron: "0 9 30 2 *" }, "never comes"],
    [{ cron: "@daily", timezone: "Paris" }, "no time zone"],
  ])("refuses %j", ([timing, words]) => expect(() => checkTiming(timing)).toThrow(words));
});

describe("a run's journal, after a restart,", () => {
  const [calls, jobs] = [[], new Map()];
  /** Stands for the app. A prompt to the target `unreached` is never sent. */
  const app = (unreached?) => async (method, params, options) => {
    if (method === "jobs.wait") return { replies: jobs.get(params.id) };
    calls.push([method, params.prompt ?? params.url, params.targets].join(" ").trim());
    if (method !== "ask") return {};
    const id = String(jobs.size);
    options.progress({ type: "job", job: { id } });
    const reply = (target) => ({ target, sent: target !== unreached, conversation_url: `/${target}/1` });
    return jobs.set(id, params.targets.map(reply)).get(id);
  };
  async function begin(call) {
    const journal = new RunJournal(join(home, "journal"), new Date());
    await journal.recall(call);
    calls.length = 0;
    const around = journal.around(call);
    return { journal, around, ask: (prompt) => around("ask", { prompt, targets: ["a", "b"] }) };
  }
  beforeEach(() => new RunJournal(join(home, "journal"), new Date()).clear());

  test("sends only what had not gone, into the same conversation, and saves nothing twice", async () => {
    const save = vi.fn();
    const play = async (call) => {
      const { journal, ask } = await begin(app());
      await ask("one");
      journal.saveOnce("out.md", save);
      return journal.around(call)("ask", { prompt: "two", targets: ["a", "b"] });
    };
    await play(app("b"));
    expect(await play(app())).toMatchObject([{ sent: true }, { sent: true }]);
    expect(calls).toEqual(["goto /b/1", "ask two b"]);
    await play(app());
    expect(calls).toEqual([]);
    expect(save).toHaveBeenCalledOnce();
  });

  test("stops a run whose prompts have changed, however often it retries", async () => {
    await (await begin(app())).ask("one");
    const { ask } = await begin(app());
    for (const prompt of ["other", "other"]) await expect(ask(prompt)).rejects.toThrow("have changed");
    expect(calls).toEqual([]);
  });

  test("does not take up a run that had worked in a page", async () => {
    await (await begin(app())).around("act", { target: "a" });
    await expect(begin(app())).rejects.toThrow("can't be restored");
  });
});

test.for([
  ["https://wiki.example/reports", "https://wiki.example/reports/7?x=1", true],
  ["wiki.example/*/edit", "http://wiki.example:8080/a/b/edit", true],
  ["*.example", "https://a.b.example/", true],
  ["/café", "https://any.example/caf%C3%A9", true],
  ["https://wiki.example", "http://wiki.example/", false],
  ["https://wiki.example", "https://wiki.example.net/", false],
  ["wiki.example", "https://other.example/?from=wiki.example", false],
  ["*.example", "https://notexample/", false],
  ["localhost:3000", "http://localhost:3001/", false],
  ["/reports", "https://wiki.example/old/reports", false],
])("the trigger %s, at %s, fits: %s", ([pattern, address, fits]) => expect(fitsAddress(pattern, address)).toBe(fits));
