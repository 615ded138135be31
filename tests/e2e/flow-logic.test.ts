import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect } from "vitest";
import { isAlive } from "../../src/node/processes";
import { gate, repoRoot, until } from "../support";
import { expectFailure } from "../support/expect-failure";
import { sharedApp } from "../support/shared-app";

const { bridge, test } = sharedApp();

const read = (...path: string[]) => readFileSync(join(bridge.dir, ...path), "utf8");

describe.concurrent("logic", () => {
  test("the example runs on the demo target", async () => {
    const printed = await bridge.ok(["run", join(repoRoot, "resources", "flows", "logic"), "--out", "example"]);
    expect(printed).toBe("MERCURY has no moon to ask about.\nVENUS has no moon to ask about.\n");
    expect(read("example", "moons.md").match(/^## \w+/gm)).toEqual(["## EARTH", "## MARS"]);
  });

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

    const [conversation] = await b.json(["history", "list"]);
    await bridge.ok(["history", "delete", conversation.id]);
    expectFailure(
      await bridge.run(["rpc", "run.screenshot", JSON.stringify({ id, name: "0-10.png" })]),
      "E014",
      "deleted",
    );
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

  test("retry waits for a reply that timed out, and doesn't ask again", async ({ target }) => {
    const { site, start } = await target();
    const hold = gate();
    site.reply(["Slow ", { until: hold.opened }, "but sure."]);
    const flow = `steps:\n  - retry: 10\n    steps: [{ ask: Slow, timeout: 2 }]\n  - print:`;
    const running = start(["run", bridge.file("slow.yaml", flow)]);
    await site.received(1);
    const { id } = (await bridge.json(["jobs"])).find(({ title }: { title: string }) => title === "slow");
    const steps = async () => (await bridge.json(["rpc", "run.show", JSON.stringify({ id })])).flows[0].step_results;
    await until(async () => (await steps()).some(({ pass }: { pass: number }) => pass >= 3), "a third try");
    hold.open();
    expect(await running.done).toMatchObject({ code: 0, stdout: "Slow but sure.\n" });
    expect(site.prompts).toEqual(["Slow"]);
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

describe.concurrent("variables", () => {
  test("come from files, stdin and lists, and a missing file is not sent as text", async () => {
    const flow = `steps:\n  - for_each: "{{items}}"\n    steps: [{ print: "<{{item}}>" }]\n  - print: "{{who}}: {{stdin}}"`;
    const run = (stdin: string, ...vars: string[]) =>
      bridge.run(["run", bridge.file("vars.yaml", flow), ...vars.flatMap((pair) => ["--var", pair])], { stdin });
    bridge.file("items.txt", Buffer.from("\ufeffcafé, noir\r\n\r\n{{who}}\r\n", "utf16le"));
    expect(await run("piped\n", "items=@items.txt", "who=@@ada")).toMatchObject({
      code: 0,
      stdout: "<café, noir>\n<{{who}}>\n@ada: piped\n",
    });
    expect(await run('["a", 2]', "items=@-", "who=@ada", "stdin=x")).toMatchObject({ stdout: "<a>\n<2>\n@ada: x\n" });
    expectFailure(await run("", "items=@itmes.txt"), "E014", "itmes.txt does not exist");
  });
});

describe.concurrent("many flows", () => {
  test("run side by side in panes of their own, are reported, and only the failed one runs again", async ({
    target,
  }) => {
    const both = gate();
    const { site, name, ok } = await target({ respond: (prompt) => [{ until: both.opened }, `Done ${prompt}`] });
    const write = (n: number, check: string) =>
      bridge.file(`many/${n}.yaml`, `target: ${name}\nsteps:\n  - ask: Flow ${n}\n  - expect: ${check}`);
    write(1, "{ element: Done Flow 1 }");
    write(2, "<script>");
    const cwd = join(bridge.dir, "many");
    const running = bridge.start(["run", ".", "--workers", "2", "--junit", "r.xml", "--report", "r.html"], { cwd });
    await until(() => site.prompts.length === 2, "both prompts");
    both.open();
    expectFailure(await running.done, "E012", "2.yaml, line 4");
    expect(await ok(["observe"])).not.toContain("Done Flow");

    expect(read("many", "r.xml")).toMatch(/<testsuite name="flows" tests="2" failures="1" errors="0" skipped="0"/);
    expect(read("many", "r.xml")).toMatch(/<testcase name="2".*\n *<failure type="E012" .*&#60;script&#62;/);
    const html = read("many", "r.html");
    expect(html).toContain("<code>ask: Flow 1</code>");
    expect(html).not.toContain("<script");
    expect(html.match(/src="[^,]*,.{5}/g)).toEqual(Array(4).fill('src="data:image/png;base64,iVBOR'));

    write(2, "Done");
    expect(await bridge.json(["run", "--last-failed"], { cwd })).toMatchObject({ flows: [{ name: "2" }], passed: 1 });
    expect(await bridge.json(["run", ".", "--last-failed"], { cwd })).toMatchObject({ flows: [] });
    expect(site.prompts.toSorted()).toEqual(["Flow 1", "Flow 2", "Flow 2"]);
  });

  test("a batch runs a flow for each row, and repeats a row that sent a prompt only when told to", async ({
    target,
  }) => {
    const { site, name } = await target({ respond: (prompt) => (prompt === "Price tea" ? "No idea" : "It is $1,200") });
    const flow = `target: ${name}
steps:
  - ask: Price {{item}}
  - save: reply.md
  - { capture: text, transform: currency, as: price }
  - { save: "{{item}}.txt", value: "Row {{row}}: {{price}}" }`;
    const command = ["batch", "-", "--flow", bridge.file("rows.yaml", flow), "--workers", "2", "--out", "rows"];
    const batch = (...more: string[]) => bridge.run([...command, ...more], { stdin: "Item,note\ngold,a\ntea,b\n" });
    const results = () =>
      read("rows", "results.jsonl")
        .trim()
        .split("\n")
        .map((line) => JSON.parse(line));
    expectFailure(await batch(), "E012", "1 complete, 1 failed");
    expect(results()).toMatchObject([
      { item: "gold", target: name, status: "complete", price: 1200 },
      { item: "tea", status: "failed", error: expect.stringContaining("rows.yaml, line 5") },
    ]);
    expect(read("rows", "gold.txt")).toBe("Row 1: 1200\n");
    expect(read("rows", name, "0002-item-tea", "reply.md")).toBe("No idea\n");

    expectFailure(await batch(), "E012", "--resend failed");
    site.reply("Make it 3 €");
    expect(await batch("--resend", "failed")).toMatchObject({ code: 0 });
    expect(results().map(({ price }) => price)).toEqual([1200, 3]);
    expect(site.prompts.toSorted()).toEqual(["Price gold", "Price tea", "Price tea"]);
  });
});

test("a flow keeps no text of a deleted conversation, whether it has failed or is still running", async ({
  target,
}) => {
  const { site, run, start, json } = await target();
  const onDisk = async (word: string) => (await bridge.shell(`grep -rlai ${word} home/data`)).stdout;
  const deleteWith = async (word: string) =>
    bridge.ok(["history", "delete", (await json(["history", "search", word]))[0].id]);
  const hold = gate();
  site.reply("A wombat", "A bilby", ["Next", { until: hold.opened }]);
  expectFailure(await run(["run", bridge.file("fails.yaml", "steps: [{ ask: Which }, { expect: Never }]")]), "E012");
  await deleteWith("wombat");
  expect(await onDisk("wombat")).toBe("");

  const running = start([
    "run",
    bridge.file("runs.yaml", "steps: [new, { ask: Which }, { print: }, new, { ask: Go on }]"),
  ]);
  await site.received(3);
  await deleteWith("bilby");
  hold.open();
  expect(await running.done).toMatchObject({ code: 0, stdout: "A bilby\n" });
  expect(await onDisk("bilby")).toBe("");
});

test("a crash during a batch of flows repeats no prompt, whether it was typed or was in an address", async ({
  target,
}) => {
  const hold = gate();
  const { site, name } = await target({ respond: (prompt) => ["On ", { until: hold.opened }, prompt] });
  const flow = `target: ${name}
steps:
  - if: { value: "{{item}}", equals: address }
    steps: [{ navigate: "/?q={{item}}" }, { wait: { ms: 600000 } }]
    else: [{ ask: "{{item}}" }]`;
  const rows = bridge.file("crash.csv", "item\ntyped\naddress\nlater\n");
  const command = ["batch", rows, "--flow", bridge.file("crash.yaml", flow), "--workers", "2", "--out", "crash"];
  let byAddress = 0;
  site.intercept = ({ url }) => void (byAddress += Number(url === "/?q=address"));
  const running = bridge.start(command);
  await until(() => site.prompts.length === 1 && byAddress === 1, "two rows to be under way");
  const pid = Number(await bridge.pid());
  process.kill(pid, "SIGKILL");
  await Promise.all([running.done, until(() => !isAlive(pid), "the app to end")]);
  hold.open();

  bridge.file("crash.yaml", flow.replace("600000", "0"));
  expectFailure(await bridge.run(command), "E012", "1 complete, 2 unsure");
  expect([site.prompts, byAddress]).toEqual([["typed", "later"], 1]);
});

test("a recording that is begun in an old conversation starts a new one, then and on each run", async ({ target }) => {
  const { site, name, start, ok } = await target();
  await ok(["ask", "Earlier"]);
  const recording = start(["record", "--out", "fresh.yaml"]);
  await until(() => recording.stderr().includes(`Recording ${name}`), "the recording to begin");
  expect(await ok(["observe"])).not.toContain("You said: Earlier");
  await ok(["record", "--stop"]);
  await recording.done;
  expect(read("fresh.yaml")).toBe(`target: ${name}\nsteps:\n  - new\n`);
  expect(site.prompts).toEqual(["Earlier"]);
});
