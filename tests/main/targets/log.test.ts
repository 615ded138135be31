import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { createDispatch } from "../../../src/main/rpc/dispatch";
import { Log } from "../../../src/main/targets/log";
import { BridgeError } from "../../../src/shared/errors";

test("a log goes on in a new file before it passes 10 MB, and loses nothing", () => {
  const folder = mkdtempSync(join(tmpdir(), "logs-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const log = new Log(folder, "x", "trace");
  for (let line = 0; line < 120; line++) log.trace("0 ".repeat(45_000));

  const files = readdirSync(folder).map((name) => join(folder, name));
  expect(files.map((file) => statSync(file).size <= 10_000_000)).toEqual([true, true]);
  expect(files.flatMap((file) => readFileSync(file, "utf8").trimEnd().split("\n"))).toHaveLength(120);
});

function scratch() {
  const folder = mkdtempSync(join(tmpdir(), "logs-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}

test("a log is private, has one line for each message at its level, and holds no secret", () => {
  const folder = scratch();
  const log = new Log(folder, "x", "info");
  log.warn("100%s of\n{text} token=abc");
  log.debug("left out");

  const file = join(folder, readdirSync(folder)[0]);
  expect(statSync(file).mode & 0o777).toBe(0o600);
  expect(readFileSync(file, "utf8")).toMatch(/^[\d-]{10} [\d:]{8} UTC WARNING 100%s of\\n\{text\} token=…\n$/);
});

test("an unexpected error is logged once with its stack, and an expected one is not logged", async () => {
  const home = scratch();
  vi.stubEnv("AI_CLI_BRIDGE_HOME", home);
  onTestFinished(() => void vi.unstubAllEnvs());
  function breaks() {
    throw new TypeError("no such thing");
  }
  const dispatch = createDispatch({
    panes: breaks,
    targets: (_, call) => call.dispatch("panes", {}),
    "jobs.list": () => Promise.reject(new BridgeError("E014", "Bad input.")),
  });
  const { signal } = new AbortController();
  const connection = { name: "test", closed: signal, notify() {} };
  const call = (method) => dispatch({ method, params: {}, connection, signal, progress() {} });

  await expect(call("jobs.list")).rejects.toMatchObject({ code: "E014" });
  expect(readdirSync(home)).toEqual([]);
  await expect(call("targets")).rejects.toMatchObject({ code: "E000" });
  const text = readFileSync(join(home, "logs", readdirSync(join(home, "logs"))[0]), "utf8");
  expect(text.match(/TypeError: no such thing\n.* ERROR +at \S*breaks .*log\.test\.ts:\d+/g)).toHaveLength(1);
});
