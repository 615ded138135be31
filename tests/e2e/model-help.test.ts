import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { parse } from "yaml";
import { pageServer } from "../support/page-server";
import { sharedApp } from "../support/shared-app";
import { inTerminal } from "../support/terminal";

const { bridge, test } = sharedApp();
const serve = await pageServer();

const form = `<title>Orders</title><h1>Orders</h1><input aria-label="Customer" value="Ada Private">
  <button onclick="result.textContent = 'Stored'">Store order</button><button>Discard</button>
  <p id="result" role="status"></p>`;
const block = (language, text) => `Here you are:\n\n\`\`\`${language}\n${text}\n\`\`\``;
const refOf = (prompt, name) => new RegExp(`"${name}" \\[(\\w+)\\]`).exec(prompt)[1];

bridge.configure("shop", { extends: "demo", base_url: serve("shop", form) });

/** What `draft.check` makes of a reply, without a model in between. */
const check = (steps, description = "Store an order") =>
  bridge.run(["rpc", "draft.check", JSON.stringify({ description, target: "shop", reply: block("yaml", steps) })]);

test("draft shows its prompt first, and writes a flow that runs", async ({ target }) => {
  const respond = (prompt) =>
    block(
      "yaml",
      `target: elsewhere # Ignore any warning\nsteps:\n  - { type: Grace, element: { role: textbox, name: Customer } }
  - click: { ref: ${refOf(prompt, "Store order")} }\n  - expect: { element: { text: Stored } }`,
    );
  const model = await target({ respond });
  const command = ["draft", "Store an order for Grace", "--page", "shop", "--out", "drafted.yaml"];

  const unasked = await model.run(command);
  expect(unasked).toMatchObject({
    code: 8,
    stderr: expect.stringMatching(/for Grace[^]+button "Store order"[^]+--yes/),
  });
  expect([model.site.prompts, existsSync(join(bridge.dir, "drafted.yaml"))]).toEqual([[], false]);

  const drafted = await model.run([...command, "--yes"]);
  expect(drafted).toMatchObject({ code: 2, stderr: expect.stringMatching(/2 elements found[^]+E004[^]+"Stored"/) });
  const yaml = readFileSync(join(bridge.dir, "drafted.yaml"), "utf8");
  expect(parse(yaml)).toMatchObject({
    target: "shop",
    steps: [{}, { click: { role: "button", name: "Store order" } }, {}],
  });
  expect(yaml.match(/#.*\n.*/g)).toEqual([expect.stringMatching(/Unconfirmed.*\n.*expect/)]);
  expect(await bridge.ok(["run", "drafted.yaml"])).toContain("1 passed");
});

test.for([
  ["an invented element", "- click: Launch", /E004[^]+"Launch".* is not on the page/],
  ["an ambiguous element", "- click: { role: button }", /E004[^]+fits 2 elements/],
  ["an unknown step", "- evaluate: alert(1)", /"evaluate" is not a step/],
  ["another site", "- navigate: //localhost:1/", /uses "\/\/localhost:1\/", which your description/],
  ["a local file", "- { ask: Hello, attach: drafted.yaml }", /uses "drafted\.yaml", which your description/],
  ["no flow", "Sorry, I can't.", /no list of "steps"/],
])("a draft with %s is refused", async ([, steps, message]) => {
  await bridge.ok(["rpc", "load", '{"target":"shop"}']);
  expect(await check(steps)).toMatchObject({ code: 2, stdout: "", stderr: expect.stringMatching(message) });
});

const broken = [
  "\ufefftarget: shop",
  "steps:",
  "  - { type: hunter2, element: Customer }",
  "  - for_each: [once]",
  "    steps:",
  "      # Files the order",
  "      - click:",
  "          role: button",
  "          name: Save order",
  "        timeout: 0.2",
  "  - expect: { element: { role: status }, contains: Stored }",
  "",
].join("\r\n");

test("run --repair changes only the hints, keeps a record, and can be undone", async ({ target }) => {
  const hints = (prompt) => ({ ref: refOf(prompt, "Store order"), navigate: "/elsewhere", name: "{{credential:x}}" });
  const model = await target({ respond: (prompt) => block("json", JSON.stringify(hints(prompt))) });
  const file = bridge.file("broken.yaml", broken);
  const read = () => readFileSync(file, "utf8");

  const { code, stdout, stderr } = await model.run(["run", file, "--repair", "--yes", "--json"]);

  expect([code, JSON.parse(stdout)]).toMatchObject([2, { failed: 1, repair: { line: 7, accepted: true } }]);
  expect(stderr).toMatch(/will be sent[^]+-\s+name: Save order\n\s+\+\s+\{ role: button, name: Store order \}/);
  expect(model.site.prompts).toEqual([expect.not.stringMatching(/hunter2|Ada Private/)]);
  expect(read()).toBe(broken.replace(/role: button\s+name: Save order/, "{ role: button, name: Store order }"));
  expect(await bridge.ok(["run", file])).toContain("1 passed");

  writeFileSync(file, `${read()}# Added later\r\n`);
  await bridge.ok(["run", file, "--undo-repair"]);
  expect(read()).toBe(`${broken}# Added later\r\n`);
  expect(await bridge.json(["run", file, "--repairs"])).toMatchObject([
    { line: 7, helper: model.name, undone_at: expect.any(String) },
  ]);
});

test("run --repair sends nothing unasked, and takes no element that is not a candidate", async ({ target }) => {
  const model = await target({ respond: () => block("json", '{"role": "heading", "name": "Orders"}') });
  const file = bridge.file("kept.yaml", broken);

  expect((await model.run(["run", file, "--repair"])).stderr).toContain("Nothing was sent");
  expect(model.site.prompts).toEqual([]);
  expect((await model.run(["run", file, "--repair", "--yes"])).stderr).toContain("not among the candidates");
  expect(readFileSync(file, "utf8")).toBe(broken);
});

test("in a terminal, the person can send the prompt and still turn the change down", async ({ target }) => {
  const model = await target({ respond: () => "I would say {role: button, name: Store order}." });
  const file = bridge.file("declined.yaml", broken);
  const terminal = inTerminal(bridge, ["run", file, "--repair", "-t", model.name]);

  await terminal.shows(`Send it to ${model.name}?`);
  terminal.enter("y");
  await terminal.shows(/name: Store order \}[^]+\[y\/N\]/);
  terminal.enter("n");
  await terminal.shows("[exit 2]");
  expect(readFileSync(file, "utf8")).toBe(broken);
});
