import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, statSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, describe, expect, test, vi } from "vitest";
import { audit, auditBytes } from "../../../src/main/policy/audit-log";
import { createDispatch } from "../../../src/main/rpc/dispatch";
import { homePaths } from "../../../src/node/paths";
import { configSchema } from "../../../src/shared/config";
import { cancelled } from "../../../src/shared/errors";
import { methods } from "../../../src/shared/methods";
import { protocolMethods } from "../../../src/shared/methods/protocol";
import { actingMethods, sampleParams } from "./sample-params";

const dir = realpathSync(mkdtempSync(join(tmpdir(), "dispatch-")));
const paths = homePaths({ AI_CLI_BRIDGE_HOME: join(dir, "home") });
const exports = join(paths.home, "exports");
vi.stubEnv("AI_CLI_BRIDGE_HOME", paths.home);
afterAll(() => rmSync(dir, { recursive: true }));

const known = { target: "site", url: "https://elsewhere.example/", path: join(dir, "file") };
const denial = { code: "E013" };

/** One connection to a dispatch whose handlers only note that they ran. */
async function connected(mode?: string, { handlers = {}, config = {} } = {}) {
  const state = { ran: [], asked: [], traces: [], answer: "deny", url: "https://chat.example/c/1" };
  const noting = Object.keys(methods)
    .filter((name) => !(name in protocolMethods))
    .map((name) => [name, () => ({ order: state.ran.push(name) })]);
  const dispatch = createDispatch(
    { ...Object.fromEntries(noting), ...handlers },
    {
      paths,
      nameOf: (name) => name ?? "site",
      configOf: (name) => ({
        ...configSchema.parse({ base_url: "https://chat.example", hosts: ["*.cdn.example"] }),
        ...config,
        name,
      }),
      urlOf: () => state.url,
      approve: (question, signal) => {
        state.asked.push(question);
        if (state.answer) return Promise.resolve(state.answer);
        return new Promise((resolve) => signal.addEventListener("abort", () => resolve("deny")));
      },
    },
  );
  const { signal: never } = new AbortController();
  const connection = {
    name: "test",
    closed: never,
    notify() {},
    deliver: async (_, entry) => state.traces.push(entry),
  };
  const call = (method, params = {}, signal = never) => dispatch({ method, params, connection, signal, progress() {} });
  if (mode) await call("hello", { mode, client: "agent" });
  return Object.assign(state, { call });
}

describe.each(actingMethods)("%s", (name) => {
  test.each(["safe", "standard", "trusted"])("is only planned in a dry run in %s mode", async (mode) => {
    const peer = await connected(mode);
    const plan = await peer.call(name, { ...sampleParams(name, known), _meta: { dry_run: true } });
    expect(plan).toMatchObject({ dry_run: true, planned_actions: [{ method: name }] });
    expect(peer.ran).toEqual(methods[name].plans && plan.planned_actions[0].decision === "allow" ? [name] : []);
    expect(peer.asked).toEqual([]);
  });

  test("runs unasked in safe mode only if it is chat", async () => {
    const chat =
      "ask ask.detach jobs.stop sessions.reset send stop open load close back reload new show reveal sync".split(" ");
    const peer = await connected("safe");
    const outcome = await peer.call(name, sampleParams(name, known)).catch((error) => error);
    expect(peer.ran).toEqual(chat.includes(name) ? [name] : []);
    if (!chat.includes(name)) expect(outcome).toMatchObject(denial);
  });
});

test("safe mode asks each time that a command is set, and shows it", async () => {
  const peer = Object.assign(await connected("safe"), { answer: "connection" });
  const set = (config) => peer.call("config.set", { target: "site", config });
  for (const config of [{}, {}, { app: { command: ["notes"] } }, { app: { command: ["notes"] } }]) await set(config);
  await peer.call("apps.add", { target: "site", command: "notes" });
  expect(peer.asked.map(({ where }) => where.includes("notes"))).toEqual([false, true, true, true]);
});

test("a mode is chosen first, and then only tightens", async () => {
  const silent = await connected();
  await silent.call("history.delete", { ids: ["1"] });
  await expect(silent.call("hello", { mode: "trusted" })).rejects.toMatchObject(denial);
  expect(await silent.call("hello", { mode: "safe" })).toMatchObject({ mode: "safe" });
  await expect(silent.call("hello", { mode: "standard" })).rejects.toMatchObject(denial);
  expect(await silent.call("hello")).toMatchObject({ mode: "safe" });
});

test.each([
  ["safe", true, false],
  ["standard", true, false],
  ["trusted", false, false],
  ["trusted", true, true],
])("page script in %s mode, allowed by the config %s, runs: %s", async (mode, allow_page_script, runs) => {
  const peer = await connected(mode, { config: { allow_page_script } });
  peer.answer = "once";
  await peer.call("evaluate", { script: "1" }).catch((error) => expect(error).toMatchObject(denial));
  expect(peer.ran).toEqual(runs ? ["evaluate"] : []);
});

test("a path is judged by where it leads", async () => {
  mkdirSync(join(exports, "real", "deep"), { recursive: true });
  symlinkSync(dir, join(exports, "out"));
  symlinkSync(join(dir, "not-yet"), join(exports, "dangling"));
  symlinkSync("real/deep", join(exports, "in"));
  const peer = await connected("safe");
  const write = (out) => peer.call("export", { all: true, out });
  for (const out of ["", "/new/folder", "/real/../other", "/in/x"]) await write(exports + out);
  expect(peer.asked).toEqual([]);
  for (const out of ["/..", "-other", "/out/x", "/dangling", "/out/../x", "/in/../../x", "/missing/../out"])
    await expect(write(exports + out), out).rejects.toMatchObject(denial);
  expect(peer.asked[2].where).toBe(join(dir, "x"));
  expect(peer.ran).toHaveLength(4);
});

test("safe mode keeps a target on its origins", async () => {
  const peer = await connected("safe");
  for (const url of ["/c/2", "https://chat.example/x", "https://a.cdn.example/"]) await peer.call("goto", { url });
  const others = ["http://chat.example/", "//evil.example/", "https://chat.example.evil.example", "chat.example:444"];
  for (const url of [...others, "https://chat.example@evil.example/", "/\\evil.example"])
    await expect(peer.call("goto", { url }), url).rejects.toMatchObject(denial);
  const _meta = { env: { AI_CLI_BRIDGE_BASE_URL: known.url } };
  await expect(peer.call("ask", { prompt: "hi", _meta })).rejects.toMatchObject(denial);
  expect(peer.ran).toEqual(["goto", "goto", "goto"]);
});

test("a pane that has left its site is used only with approval, even if it leaves during the call", async () => {
  const peer = await connected("safe", { handlers: { screenshot: () => ({ url: (peer.url = known.url) }) } });
  for (const name of ["screenshot", "observe", "query", "scrape", "console", "list", "extract", "wait", "ask"])
    await expect(peer.call(name, sampleParams(name, known)), name).rejects.toMatchObject(denial);
  await peer.call("goto", { url: "/" });
  await peer.call("history.list", { target: "site" });
  expect(peer.ran).toEqual(["goto", "history.list"]);
});

test("once is once, and an approval for the connection covers that file only", async () => {
  const peer = await connected("safe");
  const attach = (name) => peer.call("ask", { prompt: "hi", attach: [join(dir, name)] });
  peer.answer = "once";
  await attach("a");
  peer.answer = "connection";
  await attach("a");
  peer.answer = "deny";
  await attach("a");
  await expect(attach("b")).rejects.toMatchObject(denial);
  expect(peer.asked.map(({ where }) => where)).toEqual(["a", "a", "b"].map((name) => join(dir, name)));
  expect(peer.asked[0].who).toBe("agent (test)");
});

test("silence denies, and a cancel withdraws the question", async () => {
  const peer = await connected("safe");
  peer.answer = "";
  const _meta = { env: { AI_CLI_BRIDGE_TIMEOUT_APPROVAL: "1" } };
  await expect(peer.call("quit", { _meta })).rejects.toMatchObject({ ...denial, details: { reason: "silence" } });
  const controller = new AbortController();
  const asking = peer.call("quit", {}, controller.signal);
  controller.abort(cancelled());
  await expect(asking).rejects.toMatchObject({ code: "E012" });
  expect(peer.ran).toEqual([]);
});

test("what a handler calls or reads on its caller's behalf is guarded too", async () => {
  const handlers = {
    panes: (_, call) => call.dispatch("history.delete", { ids: ["1"] }),
    targets: (_, call) => call.permit([{ kind: "read_file", path: known.path }]),
  };
  const peer = await connected("safe", { handlers });
  await expect(peer.call("panes")).rejects.toMatchObject(denial);
  await expect(peer.call("targets")).rejects.toMatchObject(denial);
  expect(await peer.call("panes", { _meta: { dry_run: true } })).toMatchObject({
    planned_actions: [{ method: "history.delete", decision: "ask" }],
  });
  expect(peer.ran).toEqual([]);
});

test("a dry run set in the environment lets the caller quit, but not a call made on its behalf", async () => {
  const peer = await connected("standard", { handlers: { panes: (_, call) => call.dispatch("quit", {}) } });
  const _meta = { env: { AI_CLI_BRIDGE_DRY_RUN: "1" } };
  expect(await peer.call("panes", { _meta })).toMatchObject({ planned_actions: [{ method: "quit" }] });
  expect(peer.ran).toEqual([]);
  await peer.call("quit", { _meta });
  expect(peer.ran).toEqual(["quit"]);
});

test("the audit log keeps decisions without message text, within its size", async () => {
  const peer = await connected("safe");
  await peer.call("ask", { prompt: "private words" });
  await peer.call("goto", { url: `${known.url}?q=private` }).catch(() => {});
  await peer.call("act", { steps: [{ action: "type", locator: { css: "a" }, text: "private" }] }).catch(() => {});
  const log = readFileSync(join(paths.logs, "audit.jsonl"), "utf8");
  const lines = log.trim().split("\n");
  expect(lines.slice(-3).map((line) => JSON.parse(line))).toMatchObject([
    { who: "agent (test)", mode: "safe", method: "ask", targets: ["site"], decision: "allow" },
    { method: "goto", decision: "denied", concerns: [{ kind: "navigate" }] },
    { method: "act", decision: "denied", reason: "denied" },
  ]);
  expect(log).not.toContain("private");

  for (let count = 0; count < 50; count++)
    audit(dir, { who: "x".repeat(auditBytes / 20), mode: "safe", method: "ask", targets: [], decision: "allow" });
  for (const file of ["audit.jsonl", "audit.1.jsonl"])
    expect(statSync(join(dir, file)).size).toBeLessThanOrEqual(auditBytes);
});
