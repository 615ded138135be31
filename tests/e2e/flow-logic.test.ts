import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect } from "vitest";
import { gate, until } from "../support";
import { expectFailure } from "../support/expect-failure";
import { sharedApp } from "../support/shared-app";

const { bridge, test } = sharedApp();

const read = (...path: string[]) => readFileSync(join(bridge.dir, ...path), "utf8");

describe.concurrent("logic", () => {
  test("a loop asks two targets, chooses, prints and appends, and its steps are kept", async ({ target }) => {
    const [a, b] = await Promise.all(["A", "B"].map((who) => target({ respond: (prompt) => `${who} on ${prompt}` })));
    const flow = `vars:
  topics: [cats, dogs]
steps:
  - for_each: "{{topics}}"
    as: topic
    steps:
      - { ask: "{{topic}}", targets: [${a.name}, ${b.name}], as: answers }
      - if: on cats
        steps:
          - print: "{{loop.index}} of {{loop.count}}: {{answers.${b.name}}}"
        else:
          - print: no cats
      - { save: "loop/{{date}}.md", append: true }
  - if: { element: { role: button, name: Accept cookies } }
    target: ${a.name}
    timeout: 0.1
    steps: [{ print: a banner }]
  - { screenshot: loop/end.png, target: ${a.name} }`;
    const { code, stdout, stderr } = await bridge.run(["run", bridge.file("loop.yaml", flow)]);
    expect([code, stdout], stderr).toEqual([0, "1 of 2: B on cats\nno cats\n"]);
    expect([a.site.prompts, b.site.prompts]).toEqual([
      ["cats", "dogs"],
      ["cats", "dogs"],
    ]);
    const section = (topic: string) => `## ${a.name}\n\nA on ${topic}\n\n## ${b.name}\n\nB on ${topic}\n`;
    const [, day] = /loop\/(\d{4}-\d\d-\d\d\.md)/.exec(stderr) ?? [];
    expect(read("loop", day)).toBe(section("cats") + section("dogs"));

    const jobs = await bridge.json(["jobs"]);
    const { id, ...job } = jobs.find(({ title }: { title: string }) => title === "loop");
    expect(job).toMatchObject({ done: 11, total: 11 });
    const { flows } = await bridge.json(["rpc", "run.show", JSON.stringify({ id })]);
    expect(flows[0].step_results.slice(5)).toMatchObject([
      { line: 7, verb: "ask", depth: 1, pass: 2, status: "passed" },
      { line: 8, holds: false },
      { line: 12, depth: 2, output: "no cats" },
      { line: 13 },
      { line: 14, holds: false },
      { line: 18, screenshot: "0-10.png" },
    ]);
    const { data } = await bridge.json(["rpc", "run.screenshot", JSON.stringify({ id, name: "0-10.png" })]);
    expect(data).toBe(readFileSync(join(bridge.dir, "loop", "end.png"), "base64"));
  });

  test("retry never repeats a prompt that was asked, cut short, or sent by a click", async ({ target }) => {
    const { site, run } = await target();
    const retried = (name: string, steps: string) =>
      run(["run", bridge.file(`${name}.yaml`, `steps:\n  - retry: 2\n    delay: 0\n    steps: [${steps}]`)]);
    expectFailure(await retried("asked", "new, { ask: One }, { expect: Never }"), "E012", "line 4: Tried 3 times");
    const byClick = "{ type: Two, element: { label: Message } }, { click: Send Message }, { wait: reply }";
    expectFailure(await retried("clicked", `${byClick}, { expect: Never }`), "E012", "Tried 3 times");
    site.reply(["Half", { cut: "Network error" }]);
    expect(await retried("cut", "{ ask: Three }")).toMatchObject({
      stderr: expect.stringContaining("It was not tried again"),
    });
    expect(site.prompts).toEqual(["One", "Two", "Three"]);
  });

  test("retry asks only the target that didn't get the prompt", async ({ target }) => {
    const [up, down] = await Promise.all([["Swift", "Deep"], ["Swift"]].map((models) => target({ models })));
    const flow = `steps:\n  - retry: 10\n    steps: [{ ask: Hi, model: Deep, targets: [${up.name}, ${down.name}] }]`;
    const running = bridge.start(["run", bridge.file("unsent.yaml", flow)]);
    const failed = ({ targets, state }: { targets?: string[]; state: string }) =>
      targets?.includes(down.name) && state === "failed";
    await until(async () => (await bridge.json(["jobs"])).some(failed), "the first try to fail");
    down.site.options.models = ["Swift", "Deep"];
    await bridge.ok(["rpc", "reload", JSON.stringify({ target: down.name })]);
    const { code, stderr } = await running.done;
    expect([code, up.site.prompts, down.site.prompts], stderr).toEqual([0, ["Hi"], ["Hi"]]);
  });
});

describe.concurrent("many flows", () => {
  test("workers run side by side in panes of their own, and leave the person's alone", async ({ target }) => {
    const both = gate();
    const { site, name, ok } = await target({ respond: (prompt) => [{ until: both.opened }, `Done ${prompt}`] });
    const files = ["1", "2"].map((n) =>
      bridge.file(
        `workers/${n}.yaml`,
        `target: ${name}\nsteps:\n  - ask: Flow ${n}\n  - expect: { element: Done Flow ${n} }`,
      ),
    );
    const running = bridge.json(["rpc", "run", JSON.stringify({ files, out: bridge.dir, workers: 2 })]);
    await until(() => site.prompts.length === 2, "both prompts");
    both.open();
    expect(await running).toMatchObject({ passed: 2 });
    expect(await ok(["observe"])).not.toContain("Done Flow");
  });
});
