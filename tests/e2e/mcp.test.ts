import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { _electron } from "playwright-core";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { electronFlags, electronPath } from "../../src/client/electron-path";
import { Bridge, cliPath, gate, pixel, plainNode, repoRoot, until } from "../support";

const bridge = new Bridge();
let one, two, window, agent;

async function startAgent({ env }, ...flags: string[]) {
  const client = new Client({ name: "Test agent", version: "1" });
  await client.connect(new StdioClientTransport({ command: plainNode, args: [cliPath, "mcp", ...flags], env }));
  // With the list in hand, the client checks each result against its tool's schema.
  const { tools } = await client.listTools();
  const call = (name: string, args = {}, options?) => client.callTool({ name, arguments: args }, options);
  const data = async (name: string, args?, options?) => {
    const result = await call(name, args, options);
    expect(result.isError, JSON.stringify(result.content)).toBeFalsy();
    return result.structuredContent;
  };
  return { tools, call, data, close: () => client.close() };
}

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

test("ten tools, of which only ask, act and export claim to change anything", () => {
  expect(agent.tools).toHaveLength(10);
  const acting = agent.tools.filter(({ annotations }) => !annotations.readOnlyHint).map(({ name }) => name);
  expect(acting.sort()).toEqual(["act", "ask", "export"]);
  expect(agent.tools.find(({ name }) => name === "ask").inputSchema.required).toEqual(["prompt"]);
});

test("asks two targets at once, then finds, reads and exports the answer", async () => {
  // Neither ends until both have the prompt.
  const both = Promise.all([one.site.received(1), two.site.received(1)]);
  one.site.reply(["A ", { until: both }, "wombat.", { image: `data:image/png;base64,${pixel.toString("base64")}` }]);
  two.site.reply(["A ", { until: both }, "numbat."]);
  const messages = [];
  const onprogress = ({ message }) => messages.push(message);
  const { replies } = await agent.data("ask", { prompt: "An animal", targets: [one.name, two.name] }, { onprogress });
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
  const { content } = await agent.call("screenshot", { target, marks: true });
  expect(content[1]).toMatchObject({ type: "image", mimeType: "image/png", data: expect.stringMatching(/^iVBOR/) });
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
