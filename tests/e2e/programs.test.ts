import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { createConnection } from "node:net";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { expect, onTestFinished } from "vitest";
import { connect } from "../../src/client";
import { methods } from "../../src/shared/methods";
import { actingMethods, sampleParams } from "../main/rpc/sample-params";
import { Bridge, gate, plainNode, repoRoot, until } from "../support";
import { sharedApp } from "../support/shared-app";

const { bridge, test } = sharedApp();
const jsonLines = (text: string) => text.split("\n").flatMap((line) => (line ? [JSON.parse(line)] : []));

async function client(options = {}, { env } = bridge) {
  const made = await connect({ start: false, env, ...options });
  onTestFinished(() => made.close());
  return made;
}

function contentsOf(...folders: string[]) {
  const files = folders.flatMap((folder) => readdirSync(folder, { recursive: true, withFileTypes: true }));
  return files.map((file) => {
    const path = join(file.parentPath, file.name);
    return [path, file.isFile() && createHash("sha256").update(readFileSync(path)).digest("hex")];
  });
}

test("the guard rails hold with the app closed, where no one can approve", async () => {
  expect(await bridge.json(["init", "mine", "--dry-run"])).toMatchObject({ planned_actions: [{ method: "init" }] });
  expect(existsSync(bridge.path("config", "mine.json"))).toBe(false);
  const refused = { code: 8, stderr: expect.stringMatching(/^E013 .*no window/m) };
  expect(await bridge.run(["init", "mine", "--mode", "safe"])).toMatchObject(refused);
  const env = { AI_CLI_BRIDGE_MODE: "safe" };
  expect(await bridge.run(["export", "--all", "--out", "out", "--mode", "trusted"], { env })).toMatchObject(refused);
  expect(await bridge.json(["rpc", "history.list"], { env })).toEqual([]);
  expect(existsSync(join(bridge.dir, "out"))).toBe(false);
  expect(await bridge.pid()).toBeUndefined();
});

test("the examples run, and the client's types check a program", async () => {
  const run = (program: string, ...args: string[]) =>
    execFileSync(program, args, { env: bridge.env, cwd: bridge.dir, encoding: "utf8", stdio: "pipe" });
  expect(run(plainNode, join(repoRoot, "examples", "client.js"), "from node")).toContain("from node");
  expect(run("python3", join(repoRoot, "examples", "client.py"), "good morning")).toContain("good morning");
  await bridge.ok(["close", "demo"]);

  mkdirSync(join(bridge.dir, "node_modules"));
  symlinkSync(repoRoot, join(bridge.dir, "node_modules", "ai-cli-bridge"));
  bridge.file(
    "program.mts",
    `import { connect } from "ai-cli-bridge/client";
     const [reply] = await (await connect()).call("ask", { prompt: "hello" });
     export const text: string = reply.text;
     // @ts-expect-error
     export const wrong: number = reply.text;`,
  );
  const flags = ["--noEmit", "--strict", "--skipLibCheck", "--module", "nodenext"];
  expect(run(plainNode, join(repoRoot, "node_modules/typescript/bin/tsc"), ...flags, "program.mts")).toBe("");
});

test("`rpc` calls anything, and `rpc.discover` describes the whole table", async ({ target }) => {
  const { json, run, name } = await target();
  const { methods: described } = await bridge.json(["rpc", "rpc.discover"]);
  expect(described.map((method) => method.name)).toEqual(Object.keys(methods));
  expect(described.find((method) => method.name === "ask").params[0]).toMatchObject({ name: "prompt", required: true });
  expect(await json(["rpc", "ask", "-"], { stdin: '{"prompt":"hi"}' })).toMatchObject([
    { target: name, text: "You said: hi" },
  ]);
  for (const args of [["nothing"], ["ask", "{"], ["ask", "[]"], ["ask", '{"promt":"hi"}']])
    expect(await run(["rpc", ...args])).toMatchObject({ code: 2, stderr: expect.stringMatching(/^E014 /) });
});

test("50 clients making 200 calls each get only their own answers", async () => {
  await client({ start: "app" });
  async function talk(_, who: number) {
    const socket = createConnection(bridge.path("cache", "bridge.sock"));
    await once(socket, "connect");
    // Each answer quotes its call. Every tenth goes through the archive's thread, so that they end out of order.
    const call = (id: number) =>
      id % 10 === 0
        ? { method: "history.show", params: { id: `<${who}/${id}>` } }
        : { method: "jobs.cancel", params: { id: `<${who}/${id}>` } };
    for (let id = 0; id < 200; id++) socket.write(`${JSON.stringify({ jsonrpc: "2.0", id, ...call(id) })}\n`);
    socket.end();
    const quoted = [];
    for await (const line of createInterface(socket)) {
      const { id, error } = JSON.parse(line);
      quoted.push(`${id} ${/<.*>/.exec(error.message)?.[0]}`);
    }
    expect(quoted.sort()).toEqual(Array.from({ length: 200 }, (_, id) => `${id} <${who}/${id}>`).sort());
  }
  await Promise.all(Array.from({ length: 50 }, talk));
});

test("a subscriber hears states, text, blocks and diffs, while another never reads", async ({ target }) => {
  const { name, site, open, ok, close } = await target();
  await open();
  const stuck = createConnection(bridge.path("cache", "bridge.sock"));
  onTestFinished(() => void stuck.destroy());
  const params = { target: name, topics: ["panes", "replies", "blocks", "snapshots"], interval_ms: 50 };
  for (const method of ["subscribe", ...Array(300).fill("rpc.discover")])
    stuck.write(`${JSON.stringify({ jsonrpc: "2.0", id: 1, method, params: method === "subscribe" ? params : {} })}\n`);

  const events = [];
  await (await client({ mode: "safe" })).subscribe(params, (event) => events.push(event));
  const heard = (type: string, words = "") =>
    until(
      () => events.find((event) => event.type === type && JSON.stringify(event).includes(words)),
      `a ${type} event`,
    );
  await heard("snapshot", "textbox");
  const hold = gate();
  site.reply(["Alpha, ", { until: hold.opened }, "omega."]);
  const asking = ok(["ask", "Go"]);
  await heard("reply_text", "Alpha,");
  hold.open();
  expect(await asking).toBe("Alpha, omega.\n");
  await Promise.all([
    heard("pane", "replying"),
    ...["reply_ended", "blocks", "diff"].map((type) => heard(type, "omega")),
  ]);
  await close();
  await Promise.all([heard("pane_closed"), heard("ended", "E002")]);
});

test("a trace has calls, decisions and snapshots, and no password", async ({ target }) => {
  const { site, open, ok, run } = await target();
  await open();
  site.reply(["Fill this in.", { html: '<input aria-label="Town"><input type="password" aria-label="Key">' }]);
  const traced = (...args: string[]) => [...args, "--trace", "trace.jsonl"];
  const type = (label: string, text: string) => ({ action: "type", locator: { label }, text, timeout: 5 });
  await ok(traced("ask", "A form"));
  await ok(traced("rpc", "act", JSON.stringify({ steps: [type("Town", "Leeds"), type("Key", "hunter2")] })));
  await run(traced("rpc", "act", JSON.stringify({ steps: [type("Missing", "hunter3")] })));
  await ok(traced("rpc", "act", JSON.stringify({ steps: [type("Key", "hunter4")] }), "--dry-run"));
  expect(await run(traced("rpc", "evaluate", '{"script":"1"}'))).toMatchObject({ code: 8 });

  const text = readFileSync(join(bridge.dir, "trace.jsonl"), "utf8");
  expect(text).not.toContain("hunter");
  expect(jsonLines(text)).toMatchObject([
    { type: "call", method: "ask", decision: "allow", snapshot: { snapshot: expect.stringContaining("A form") } },
    { method: "act", params: { steps: [{ text: "Leeds" }, { text: "[password]" }] } },
    { method: "act", error: { code: "E004" } },
    { method: "act", decision: "dry_run" },
    { method: "evaluate", decision: "denied", error: { code: "E013" } },
  ]);
});

test("no acting method has any effect in a dry run", async ({ target }) => {
  const { name, site, json } = await target();
  const [{ conversation_id: id }] = await json(["ask", "Keep this"]);
  const peer = await client({ mode: "trusted" });
  const path = bridge.file("work/input.txt", "text");
  const state = async () => ({
    panes: (await peer.call("panes", {})).map(({ name, url, renderer_pid }) => [name, url, renderer_pid]),
    turns: (await peer.call("history.show", { id })).turns,
    jobs: await peer.call("jobs.list", {}),
    files: contentsOf(bridge.path("config"), join(bridge.dir, "work")),
    prompts: [...site.prompts],
  });
  const before = await state();
  for (const method of actingMethods) {
    const params = sampleParams(method, { target: name, url: site.url, path, ids: [id], out: `${path}.out` });
    const plan = peer.plan(method, params);
    // One that plans its own steps may find fault with the sample.
    if (methods[method].plans) await plan.catch((error) => expect(error.code, method).toBe("E014"));
    else expect(await plan, method).toMatchObject([{ method }]);
  }
  expect(await state()).toEqual(before);
});

test("safe mode asks about a site that has no config yet, and about a pane that has left its own", async ({
  target,
}) => {
  const [{ name, ok, open }, elsewhere] = await Promise.all([target(), bridge.site()]);
  await open();
  const peer = await client({ mode: "safe", env: { ...bridge.env, AI_CLI_BRIDGE_TIMEOUT_APPROVAL: "1" } });
  expect(await peer.plan("add", { target: "unknown", url: elsewhere.url })).toMatchObject([{ decision: "ask" }]);
  await peer.call("observe", { target: name });
  await ok(["goto", elsewhere.url]);
  await expect(peer.call("observe", { target: name })).rejects.toMatchObject({
    code: "E013",
    message: expect.stringContaining(elsewhere.url),
  });
});

test("safe mode asks before it continues a conversation that is off its target's site", async ({ target }) => {
  const [{ name, site, ok, json }, elsewhere] = await Promise.all([target(), bridge.site()]);
  await ok(["ask", "First"]);
  const [{ id }] = await json(["history", "list"]);
  const peer = await client({ mode: "safe", env: { ...bridge.env, AI_CLI_BRIDGE_TIMEOUT_APPROVAL: "1" } });
  await peer.call("ask", { conversation: id, prompt: "Second" });
  await ok(["close"]);
  bridge.configure(name, elsewhere.config());
  await expect(peer.call("ask", { conversation: id, prompt: "Third" })).rejects.toMatchObject({ code: "E013" });
  expect(site.prompts).toEqual(["First", "Second"]);
});

test("an app started with --dry-run plans every caller's acts, and can still be quit", async () => {
  const dry = new Bridge();
  onTestFinished(() => dry.dispose());
  const { name, site, json } = await dry.target();
  await dry.ok(["--dry-run"]);
  expect(await json(["ask", "hello"])).toMatchObject({ planned_actions: [{ params: { prompt: "hello" } }] });
  await expect((await client({}, dry)).call("init", { target: "x" })).rejects.toMatchObject({ code: "E013" });
  // The window opens the demo by itself.
  expect(JSON.stringify(await json(["rpc", "panes"]))).not.toContain(name);
  expect(site.prompts).toEqual([]);
  await dry.ok(["quit"]);
  expect(await dry.pid()).toBeUndefined();

  await client({ start: "app" });
  expect(await bridge.run(["--dry-run"])).toMatchObject({
    code: 4,
    stderr: expect.stringContaining("already running"),
  });
});
