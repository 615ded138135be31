import { existsSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { _electron } from "playwright-core";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { electronFlags, electronPath } from "../../src/client/electron-path";
import { connect } from "../../src/client";
import { Bridge, gate, isAlive, pixel, repoRoot, until } from "../support";
import { startAgent } from "../support/agent";

const bridge = new Bridge();
let one, two, window, agent;

const failed = (code: string) => ({
  isError: true,
  structuredContent: { error: { code } },
  content: [{ text: expect.stringMatching(`^${code} `) }],
});

async function answer(button: string) {
  const dialog = window.getByRole("dialog", { name: "Allow this action?" });
  const question = await dialog.innerText();
  await dialog.getByRole("button", { name: button, exact: true }).click();
  await dialog.waitFor({ state: "detached" });
  return question;
}

beforeAll(async () => {
  [one, two] = [await bridge.target(), await bridge.target()];
  const executablePath = electronPath(process.env);
  const app = await _electron.launch({
    executablePath,
    args: [repoRoot, ...electronFlags(executablePath)],
    env: bridge.env,
  });
  window = await until(() => app.windows().find((page) => page.url().startsWith("app://window/")), "the window");
  agent = await startAgent(bridge);
});
afterAll(async () => {
  await agent?.close();
  await bridge.dispose();
});

test("twelve tools, of which only ask, stop, act and export claim to change anything", () => {
  expect(agent.tools).toHaveLength(12);
  const acting = agent.tools.filter(({ annotations }) => !annotations.readOnlyHint).map(({ name }) => name);
  expect(acting.sort()).toEqual(["act", "ask", "export", "stop"]);
  expect(agent.tools.find(({ name }) => name === "ask").inputSchema.required).toEqual(["prompt"]);
});

test("input schemas keep to what Gemini's function declarations take", () => {
  const limits = ["minimum", "maximum", "minLength", "maxLength", "minItems", "maxItems"];
  const keywords = ["type", "description", "enum", "properties", "required", "items", ...limits];
  function check(schema, path) {
    for (const keyword of Object.keys(schema)) expect(keywords, path).toContain(keyword);
    expect(["string", "number", "integer", "boolean", "array", "object"], path).toContain(schema.type);
    for (const value of schema.enum ?? []) expect(value, path).toBeTypeOf("string");
    for (const name of schema.required ?? []) expect(schema.properties, path).toHaveProperty(name);
    if (schema.type === "array") check(schema.items, `${path}[]`);
    if (schema.type === "object" && path.includes(".")) expect(Object.keys(schema.properties), path).not.toEqual([]);
    for (const [name, field] of Object.entries(schema.properties ?? {})) check(field, `${path}.${name}`);
  }
  for (const { name, inputSchema } of agent.tools) check(inputSchema, name);
  expect(agent.tools.find(({ name }) => name === "act").inputSchema.properties.steps.items).toMatchObject({
    required: ["action"],
    properties: { key: { description: expect.stringMatching(/^For press: /) } },
  });
});

test("asks two targets at once, then finds, reads and exports the answer", async () => {
  // Neither ends until both have the prompt.
  const both = Promise.all([one.site.received(1), two.site.received(1)]);
  one.site.reply(["A ", { until: both }, "wombat.", { image: `data:image/png;base64,${pixel.toString("base64")}` }]);
  two.site.reply(["A ", { until: both }, "numbat."]);
  const messages = [];
  const onprogress = ({ message }) => messages.push(message);
  const asked = { prompt: "An animal", targets: [one.name, two.name] };
  const { replies, images } = await agent.data("ask", asked, { onprogress });
  expect(images).toMatchObject([{ target: one.name, mime_type: "image/png" }]);
  expect(readFileSync(images[0].path)).toEqual(pixel);
  expect(replies).toMatchObject([
    { target: one.name, status: "complete", text: "A wombat." },
    { target: two.name, status: "complete", text: "A numbat." },
  ]);
  expect(messages).toContain(`${two.name} has the prompt`);

  const { conversations } = await agent.data("search_history", { query: "numbat" });
  expect(conversations).toMatchObject([{ id: replies[1].conversation_id }]);
  expect((await agent.data("read_conversation", { id: conversations[0].id })).text).toContain("A numbat.");
  expect(await agent.data("export", { search: "numbat" })).toMatchObject({ conversations: 1 });
  expect(existsSync(bridge.path("exports", "manifest.json"))).toBe(true);
});

test("a slow reply gives a handle, a long one pages, and a cancel before the send sends nothing", async () => {
  const hold = gate();
  const long = Array.from({ length: 600 }, (_, line) => `Paragraph ${line} ${"word ".repeat(9)}end.`).join("\n\n");
  two.site.reply([{ until: hold.opened }, { whole: long }]);
  const { handle, status } = await agent.data("ask", { prompt: "Slow", targets: [two.name], wait_seconds: 0 });
  expect(status).toBe("pending");
  await until(() => two.site.prompts.includes("Slow"), "the prompt");

  const controller = new AbortController();
  const queued = agent.call("ask", { prompt: "Never", targets: [two.name] }, { signal: controller.signal });
  const asks = () => readFileSync(bridge.path("logs", "audit.jsonl"), "utf8").match(/"method":"ask"/g).length;
  const before = asks();
  await until(() => asks() > before, "the app to queue it");
  controller.abort();
  await expect(queued).rejects.toThrow();
  await agent.data("list_targets");
  hold.open();

  const pages = [];
  for (let offset = 0; offset !== undefined; offset = pages.at(-1).next_offset)
    pages.push((await agent.data("wait", { handle, offset })).replies[0]);
  expect(pages).toHaveLength(2);
  expect(pages.map(({ text }) => text).join("")).toBe(long);
  await agent.data("ask", { prompt: "Last", targets: [two.name] });
  expect(two.site.prompts.slice(-2)).toEqual(["Slow", "Last"]);
  expect((await agent.data("wait", { target: two.name })).replies).toMatchObject([{ text: "You said: Last" }]);
});

test("is approved once and denied once in the real window", async () => {
  const file = bridge.file("notes.txt", "notes");
  const ask = (prompt: string) => agent.call("ask", { prompt, targets: [one.name], attach: [file] });
  const [approved, question] = await Promise.all([ask("Approved"), answer("Allow once")]);
  expect(approved.structuredContent.replies).toMatchObject([{ status: "complete" }]);
  for (const part of ["Test agent over MCP", "Read a local file", file]) expect(question).toContain(part);

  const [denied] = await Promise.all([ask("Denied"), answer("Deny")]);
  expect(denied).toMatchObject(failed("E013"));
  expect(one.site.prompts.at(-1)).toBe("Approved");
});

test("--allow-read spares the approval, but not for a link that leads out or a look-alike folder", async () => {
  const { name, site } = await bridge.target({ respond: () => "Read." });
  const [inside, outside] = [bridge.file("granted/a.txt", "inside"), bridge.file("granted-not/b.txt", "outside")];
  bridge.file("granted/.env", "KEY=1");
  const [folder, link] = [join(inside, ".."), join(inside, "..", "link.txt")];
  symlinkSync(outside, link);
  symlinkSync(join(outside, ".."), join(folder, "door"));
  const reader = await startAgent(bridge, "--allow-read", folder, "-t", name);
  onTestFinished(() => reader.close());
  const { warnings } = await reader.data("ask", { prompt: "Read", files: [folder], attach: [inside] });
  expect(warnings).toContainEqual(expect.stringMatching(/secret.*\.env/));
  expect(site.log).toMatchObject([{ text: expect.stringContaining("inside"), attachments: [{ name: "a.txt" }] }]);
  expect(site.prompts[0]).not.toContain("outside");
  expect(readFileSync(bridge.path("logs", "audit.jsonl"), "utf8")).toContain('"reason":"allow_read"');

  const escapes = [{ attach: [link] }, { files: [link] }, { files: [`${folder}/{door,sub}/b.txt`] }];
  for (const given of [...escapes, { schema: outside }]) {
    const [denied, question] = await Promise.all([reader.call("ask", { prompt: "No", ...given }), answer("Deny")]);
    expect(denied).toMatchObject(failed("E013"));
    expect(question).toContain(outside);
  }
  expect(site.log).toHaveLength(1);

  const later = await connect({ env: bridge.env, mode: "safe", start: false });
  onTestFinished(() => later.close());
  await expect(later.call("hello", { allow_read: [folder] })).rejects.toMatchObject({ code: "E013" });
  expect((await bridge.run(["mcp", "--allow-read", inside])).stderr).toContain("needs a folder");
});

test("templates are prompts, and ask takes one, a schema and a judge", async () => {
  expect((await agent.client.listPrompts()).prompts.find(({ name }) => name === "review").arguments).toMatchObject([
    { name: "focus", required: false },
    { name: "input", required: true },
  ]);
  const { messages } = await agent.client.getPrompt({ name: "review", arguments: { input: "x = 1", focus: "speed" } });
  expect(messages[0].content.text).toMatch(/focus on speed[^]*x = 1$/);
  await expect(agent.client.getPrompt({ name: "review" })).rejects.toThrow("E014");
  expect((await agent.data("list_templates")).templates.map(({ name }) => name)).toContain("review");

  const [first, second] = [await bridge.target(), await bridge.target()];
  first.site.reply('```json\n{"ok": true}\n```', "They agree.");
  second.site.reply('```json\n{"ok": true}\n```', '```json\n{"ok": 1}\n```');
  const schema = { type: "object", properties: { ok: { type: "boolean" } } };
  const asked = { prompt: "x = 1", template: "review", targets: [first.name, second.name], judge: first.name };
  const params = [{ name: "focus", value: "speed" }];
  const { handle, replies } = await agent.data("ask", { ...asked, params, schema: JSON.stringify(schema) });
  const verdict = { role: "judge", text: "They agree." };
  expect(replies).toMatchObject([{ data: { ok: true } }, { text: '{"ok": true}' }, verdict]);
  expect(second.site.prompts[0]).toContain("focus on speed");
  expect((await agent.data("wait", { handle, judge: true })).replies).toMatchObject([verdict]);
  expect(await agent.call("ask", { prompt: "Again", targets: [second.name], schema })).toMatchObject(failed("E007"));
  expect(await agent.call("ask", { ...asked, params: { focsu: "speed" } })).toMatchObject(failed("E014"));
});

test("stop ends the reply behind a handle", async () => {
  const { name, site } = await bridge.target();
  site.reply(["Half ", { until: gate().opened }, "never."]);
  const { handle } = await agent.data("ask", { prompt: "Go on", targets: [name], wait_seconds: 0 });
  await site.shows("Half");
  expect(await agent.data("stop", { handle })).toEqual({ stopped: true });
  expect(await agent.call("wait", { handle })).toMatchObject(failed("E012"));
  expect(await agent.data("stop", { handle })).toEqual({ stopped: false });
});

test("observes freely, and acts once allowed for the connection", async () => {
  const target = one.name;
  const { id, snapshot } = await agent.data("observe", { target });
  expect(snapshot).toContain("textbox");
  const [{ ref }] = (await agent.data("observe", { target, find: { role: "textbox" } })).matches;
  const type = (text: string) => agent.data("act", { target, steps: [{ action: "type", locator: { ref }, text }] });
  const [, question] = await Promise.all([type("first"), answer("Allow for this connection")]);
  expect(question).toContain('type on textbox "Message" text: "first"');
  await type("second");
  expect(JSON.stringify(await agent.data("observe", { target, since: id }))).toContain("second");
  const { content, structuredContent } = await agent.call("screenshot", { target, marks: true });
  expect(content[1]).toMatchObject({ type: "image", mimeType: "image/png", data: expect.stringMatching(/^iVBOR/) });
  expect(readFileSync(structuredContent.images[0].path, "base64")).toBe(content[1].data);
});

test("scrape takes its columns as a list or a map", async () => {
  two.site.reply("- [Home](https://example.com/)\n- [Away](https://example.org/)");
  await agent.data("ask", { prompt: "Links", targets: [two.name] });
  for (const fields of [[{ column: "to", css: "a@href" }], { to: "a@href" }]) {
    const { rows } = await agent.data("scrape", {
      target: two.name,
      locator: { css: "li:has(a[href*=example])" },
      fields,
    });
    expect(rows).toEqual([{ to: "https://example.com/" }, { to: "https://example.org/" }]);
  }
});

test("a reply that outlasts response_wait is pending, and its handle gives all of it", async () => {
  const [{ name, site }, hold] = [await bridge.target(), gate()];
  const hasty = await startAgent({ env: { ...bridge.env, AI_CLI_BRIDGE_TIMEOUT_RESPONSE_WAIT: "10" } });
  onTestFinished(() => hasty.close());
  site.reply(["Half ", { until: hold.opened }, "and whole."]);
  await bridge.ok(["open", name]);
  const { handle, replies } = await hasty.data("ask", { prompt: "Think", targets: [name], wait_seconds: 13 });
  expect(replies).toMatchObject([{ status: "pending", sent: true, text: "" }]);
  const latest = await hasty.data("wait", { target: name, wait_seconds: 0 });
  hold.open();
  for (const given of [handle, latest.handle])
    expect((await hasty.data("wait", { handle: given })).replies).toMatchObject([
      { status: "complete", text: "Half and whole." },
    ]);
});

test("a cancel withdraws the unsent prompt of a round, and lets its other reply end", async () => {
  const [hold, controller] = [gate(), new AbortController()];
  one.site.reply([{ until: hold.opened }, "Busy."]);
  two.site.reply(["Half ", { until: hold.opened }, "and whole."]);
  const busy = await agent.data("ask", { prompt: "Occupy", targets: [one.name], wait_seconds: 0 });
  await until(() => one.site.prompts.includes("Occupy"), "the first prompt");
  const both = agent.call("ask", { prompt: "Both", targets: [one.name, two.name] }, { signal: controller.signal });
  await two.site.shows("Half");
  controller.abort();
  await expect(both).rejects.toThrow();
  const [{ id: handle }] = await bridge.json(["jobs"]);
  expect(await agent.call("wait", { handle, target: one.name })).toMatchObject({ isError: true });
  hold.open();
  expect((await agent.data("wait", { handle })).replies).toMatchObject([
    { status: "failed", sent: false },
    { status: "complete", text: "Half and whole." },
  ]);
  await agent.data("wait", { handle: busy.handle });
  expect(one.site.prompts).not.toContain("Both");
});

test("isolated connections each keep a conversation, which another can continue by its session", async () => {
  const { name, site, ok } = await bridge.target();
  const [a, b] = await Promise.all([startAgent(bridge, "--isolated"), startAgent(bridge, "--isolated", "-t", name)]);
  onTestFinished(() => Promise.all([a.close(), b.close()]));
  await ok(["open", name]);
  await ok(["ask", "Mine"]);
  expect(await a.call("wait")).toMatchObject(failed("E006"));
  const [{ session }] = await Promise.all([a.data("ask", { prompt: "a1" }), b.data("ask", { prompt: "b1" })]);
  await a.data("ask", { prompt: "a2" });
  await b.data("ask", { prompt: "b2" });
  expect((await a.data("wait")).replies).toMatchObject([{ text: "You said: a2" }]);
  await agent.data("ask", { prompt: "a3", session });
  const threads = Object.values(Object.groupBy(site.log, ({ conversationId }) => conversationId));
  expect(new Set(threads.map((log) => log.map(({ text }) => text).join()))).toEqual(
    new Set(["Mine", "a1,a2,a3", "b1,b2"]),
  );
});

test("an isolated connection looks at and acts in its own pane, which stays while it is connected", async () => {
  const { name, site, ok } = await bridge.target({}, { timeouts: { background_idle: 1 }, max_parallel: 1 });
  const own = await startAgent(bridge, "--isolated", "--mode", "standard", "-t", name);
  onTestFinished(() => own.close());
  await ok(["ask", "Mine"]);
  const before = await own.data("observe");
  expect(before.snapshot).not.toContain("You said: Mine");
  await own.data("ask", { prompt: "Theirs" });
  const [{ ref }] = (await own.data("observe", { find: { role: "textbox" } })).matches;
  await ok(["ask", "--background", "Between"]);
  await own.data("act", { steps: [{ action: "type", locator: { ref }, text: "A draft" }] });
  expect((await own.data("observe")).snapshot).toMatch(/You said: Theirs.*A draft/s);
  expect((await own.data("screenshot")).width).toBeGreaterThan(0);
  expect(await ok(["observe"])).not.toMatch(/You said: Theirs|A draft/);
  expect(site.prompts).toEqual(["Mine", "Theirs", "Between"]);
});

test("safe mode judges an isolated connection's own pane, and a target that it only looked at gets no prompt", async () => {
  const own = await startAgent(bridge, "--isolated");
  onTestFinished(() => own.close());
  await own.data("ask", { prompt: "Alone", targets: [one.name] });
  const url = two.site.url;
  const leaving = own.data("act", { target: one.name, steps: [{ action: "navigate", url }] });
  expect(await answer("Allow once")).toContain("Load another site");
  await leaving;
  const looking = own.call("observe", { target: one.name });
  expect(await answer("Deny")).toContain("left its own site");
  expect(await looking).toMatchObject(failed("E013"));

  await own.data("observe", { target: two.name });
  const { session } = await own.data("wait");
  expect((await bridge.json(["sessions", "show", session])).targets).toEqual([one.name]);
});

test("ask passes on an effort level, tools and a temporary chat", async () => {
  const dry = await startAgent(bridge, "--dry-run");
  onTestFinished(() => dry.close());
  const choices = { effort: "High", tools: ["search"], temporary: true };
  const { planned_actions } = await dry.data("ask", { prompt: "Chosen", targets: [one.name], ...choices });
  expect(planned_actions).toMatchObject([{ params: choices }]);
  const refused = await agent.call("ask", { prompt: "Chosen", targets: [one.name], tools: ["paint"] });
  expect(refused.structuredContent.replies).toMatchObject([{ status: "failed", sent: false }]);
});

test("errors carry our codes, and --dry-run plans", async () => {
  expect(await agent.call("ask", { promt: "hi" })).toMatchObject(failed("E014"));
  expect(await agent.call("ask", { prompt: "hi", targets: ["nowhere"] })).toMatchObject(failed("E003"));
  expect(await agent.call("wait", { handle: "nothing" })).toMatchObject(failed("E014"));
  const dry = await startAgent(bridge, "--dry-run");
  onTestFinished(() => dry.close());
  const { planned_actions } = await dry.data("ask", { prompt: "Planned", targets: [one.name, two.name] });
  expect(planned_actions).toMatchObject([{ targets: [one.name] }, { targets: [two.name] }]);
  await dry.data("export", { all: true, out: join(bridge.dir, "out") });
  expect(existsSync(join(bridge.dir, "out"))).toBe(false);
});

test("starts the app only when a tool needs it", async () => {
  const fresh = new Bridge();
  const starting = await startAgent(fresh);
  onTestFinished(async () => {
    await starting.close();
    await fresh.dispose();
  });
  expect(await starting.data("search_history", { query: "anything" })).toEqual({ conversations: [] });
  expect(await fresh.pid()).toBeUndefined();
  expect((await starting.data("ask", { prompt: "hello", targets: ["demo"] })).replies[0].status).toBe("complete");
});

test("a handle outlives its server and the app", async () => {
  const [own, hold] = [new Bridge(), gate()];
  const [first, second] = await Promise.all([startAgent(own, "--isolated"), startAgent(own, "--isolated")]);
  onTestFinished(async () => {
    await Promise.all([first.close(), second.close()]);
    await own.dispose();
  });
  const { name, site, open } = await own.target();
  await open();
  site.reply(["Half ", { until: hold.opened }, "and whole."]);
  const { handle } = await first.data("ask", { prompt: "Held", targets: [name], wait_seconds: 0 });
  await first.close();
  await site.received();
  expect(await second.data("wait", { handle, wait_seconds: 0 })).toMatchObject({ status: "pending", handle });
  const pid = await own.pid();
  process.kill(pid, "SIGKILL");
  await until(() => !isAlive(pid), "the app to die");
  hold.open();

  const whole = { status: "done", replies: [{ status: "complete", text: "Half and whole." }] };
  expect(await second.data("wait", { handle })).toMatchObject(whole);
  const restarted = await own.pid();
  await own.ok(["quit"]);
  await until(() => !isAlive(restarted), "the app to quit");
  expect(await second.data("wait", { handle })).toMatchObject(whole);
  expect([await own.pid(), site.prompts]).toEqual([undefined, ["Held"]]);
});
