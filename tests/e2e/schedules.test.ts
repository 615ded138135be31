import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { gate, isAlive, until } from "../support";
import { sharedApp } from "../support/shared-app";

const { bridge, test } = sharedApp();
const yearly = ["--cron", "0 0 29 2 *"];
const lastRun = async (name: string) => (await bridge.json(["schedule"])).find((one) => one.name === name)?.last;
async function endedRun(name: string) {
  await until(async () => (await lastRun(name))?.ended_at, "the run's end", 150_000);
  return lastRun(name);
}

test("a faulty schedule is refused, and the rest can be managed with the app closed", async () => {
  const env = { DISPLAY: undefined };
  const good = bridge.file("good.yaml", "target: demo\nsteps:\n  - ask: Hi {{who}}\n");
  const add = (...args: string[]) => bridge.run(["schedule", "add", ...args], { env });
  const refusals = await Promise.all([
    add(good, ...yearly),
    add(bridge.file("homeless.yaml", "steps:\n  - ask: Hi\n"), ...yearly),
    add(good, "--var", "who=you", "--cron", "at nine"),
  ]);
  expect(refusals).toMatchObject(
    ["line 3: {{who}} is not set", "line 2: no target", "not a cron expression"].map((words) => ({
      code: 2,
      stderr: expect.stringContaining(words),
    })),
  );

  expect(await add(good, "--var", "who=private", ...yearly)).toMatchObject({ code: 0 });
  await bridge.ok(["schedule", "pause", "good"]);
  const listed = await bridge.ok(["schedule", "--json"]);
  expect(JSON.parse(listed)).toMatchObject([{ name: "good", paused: true, flow: good }]);
  expect(listed).not.toContain("private");
  await bridge.ok(["schedule", "delete", "good"]);
  expect(await bridge.pid()).toBeUndefined();
});

test("a template runs at its cron time, as a job", async ({ target }) => {
  const { name, site } = await target();
  bridge.file("home/templates/greet.md", "Greet {{who}}");
  await bridge.ok(["schedule", "add", "-T", "greet", "-p", "who=Ada", "-t", name, "--cron", "* * * * * *"]);
  await site.received(1);
  await bridge.ok(["schedule", "pause", "greet"]);
  const last = await endedRun("greet");
  expect(last.state).toBe("passed");
  expect(new Set(site.prompts)).toEqual(new Set(["Greet Ada"]));
  expect(await bridge.json(["wait", last.job_id])).toMatchObject([{ status: "complete" }]);
});

test(
  "a loop over a list on two targets goes on after a crash and after a quit, with nothing sent or saved twice",
  { timeout: 300_000 },
  async () => {
    const respond = (prompt: string) => `On ${prompt}`;
    const [one, two] = await Promise.all([bridge.target({ respond }), bridge.target({ respond })]);
    const [hold, secondHold] = [gate(), gate()];
    for (const { site } of [one, two])
      site.reply("On apples", ["On ", { until: hold.opened }, "pears"], ["On ", { until: secondHold.opened }, "plums"]);
    const list = bridge.file("list.txt", "apples\npears\nplums\nfigs\n");
    const flow = `steps:
  - for_each: "{{fruit}}"
    steps:
      - { ask: "{{item}}", targets: [${one.name}, ${two.name}], as: answers }
      - { save: fruit.txt, value: "{{answers.${one.name}}} / {{answers.${two.name}}}", append: true }\n`;
    await bridge.ok([
      "schedule",
      "add",
      bridge.file("fruit.yaml", flow),
      ...yearly,
      "--out",
      "fruit",
      "--var",
      `fruit=@${list}`,
    ]);
    const pid = await bridge.pid();
    const first = bridge.start(["schedule", "run", "fruit"]);
    await Promise.all([one.site.received(2), two.site.received(2)]);
    process.kill(pid, "SIGKILL");
    await Promise.all([first.done, until(() => !isAlive(pid), "the app to end")]);
    hold.open();
    expect(await lastRun("fruit")).toMatchObject({ state: "interrupted" });

    await bridge.ok(["open", one.name]);
    await Promise.all([one.site.received(3), two.site.received(3)]);
    await bridge.quit();
    secondHold.open();

    await bridge.ok(["open", one.name]);
    const last = await endedRun("fruit");
    expect([last.state, last.error]).toEqual(["passed", undefined]);
    for (const { site } of [one, two]) {
      expect(site.prompts).toEqual(["apples", "pears", "plums", "figs"]);
      expect(new Set(site.log.map(({ conversation }) => conversation)).size).toBe(1);
    }
    const saved = readFileSync(join(bridge.dir, "fruit", "fruit.txt"), "utf8");
    expect(saved).toBe("On apples / On apples\nOn pears / On pears\nOn plums / On plums\nOn figs / On figs\n");
  },
);

test("the failure of a flow on a target with no history is kept without its words", async ({ target }) => {
  const { name } = await target({ respond: () => "Pineapple" }, { history: false });
  const steps = '  - ask: Name a fruit\n    as: fruit\n  - expect: { value: "Plum", equals: "{{fruit}}" }\n';
  const flow = bridge.file("private.yaml", `target: ${name}\nsteps:\n${steps}`);
  expect(await bridge.run(["run", flow])).toMatchObject({ code: 7, stderr: expect.stringContaining("Pineapple") });
  await bridge.ok(["schedule", "add", flow, ...yearly]);
  await bridge.run(["schedule", "run", "private"]);
  const { error, job_id } = await endedRun("private");
  const kept = { code: "E012", message: `${flow}, line 5: Its words were not kept.` };
  expect(error).toMatchObject(kept);
  expect((await bridge.json(["jobs"])).find(({ id }) => id === job_id).error).toMatchObject(kept);
  expect((await bridge.shell("grep -rla Pineapple home/data home/*.json home/logs")).stdout).toBe("");
});
