import { spawnSync } from "node:child_process";
import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { Bridge, specConfig } from "../support";
import { expectFailure } from "../support/expect-failure";

const bridge = new Bridge();
beforeAll(() => bridge.ok(["open", "demo"]));
afterAll(() => bridge.dispose());

function lock(name: string, pid: number, created = new Date()) {
  mkdirSync(bridge.path("cache/locks"), { recursive: true, mode: 0o700 });
  const contents = { version: "1.0", pid, created_at: created.toISOString(), ai_target: name };
  writeFileSync(bridge.path("cache/locks", `${name}.lock`), JSON.stringify(contents));
}

describe.concurrent("with no app running", () => {
  test.skipIf(process.platform !== "linux")("no display is E001", async ({ onTestFinished }) => {
    const headless = new Bridge({ DISPLAY: undefined, WAYLAND_DISPLAY: undefined });
    onTestFinished(() => headless.dispose());
    expectFailure(await headless.run(["open", "demo"]), "E001", "No graphical display detected");
  });

  test("status, list, send and extract are E002 and start nothing", async ({ onTestFinished }) => {
    const idle = new Bridge();
    onTestFinished(() => idle.dispose());
    for (const args of [["status"], ["list"], ["send", "hi"], ["extract", "0"]])
      expectFailure(await idle.run(args), "E002");
    expect(idle.processes()).toEqual([]);
  });

  test("a home that can't be made is E010", async ({ onTestFinished }) => {
    const blocked = new Bridge();
    onTestFinished(() => blocked.dispose());
    const env = { AI_CLI_BRIDGE_HOME: `${blocked.file("a-file", "")}/home` };
    expectFailure(await blocked.run(["init", "mine"], { env }), "E010", "a-file");
  });

  test("a ~ in the home's path is the person's own folder", async () => {
    const env = { HOME: bridge.dir, AI_CLI_BRIDGE_HOME: "~/other" };
    // Electron may be kept in the real one.
    const cache = { XDG_CACHE_HOME: process.env.XDG_CACHE_HOME || join(homedir(), ".cache") };
    const { config_path } = await bridge.json(["init", "mine"], { env: { ...env, ...cache } });
    expect(config_path).toBe(join(bridge.dir, "other/config/mine.json"));
  });

  test("--help gives examples and --version a version", async () => {
    expect(await bridge.ok(["ask", "--help"])).toMatch(/ai-cli-bridge ask -t/);
    expect(await bridge.ok(["--version"])).toMatch(/\d+\.\d+\.\d+/);
  });
});

describe("an argument that would be misread is E014", () => {
  test("an empty one doesn't mean the current target, conversation or folder", async () => {
    for (const args of [
      ["ask", "-t", "", "hi"],
      ["ask", "-t", ",", "hi"],
      ["ask", "--conversation", "", "hi"],
      ["export", "--all", "--out", ""],
      ["run", ""],
      ["import", ""],
    ])
      expectFailure(await bridge.run(args), "E014", "is empty");
    expect(await bridge.json(["list", "-t", "demo"])).toEqual([]);
  });

  test("a prompt that begins with a dash is told how to pass", async () => {
    expectFailure(await bridge.run(["ask", "- one\n- two"]), "E014", "then --, then the text");
  });

  test("JSON that nests too deeply names the limit", async () => {
    const stdin = `{"a":${"[".repeat(100_000)}${"]".repeat(100_000)}}`;
    for (const args of [["act"], ["rpc", "health", "-"]])
      expectFailure(await bridge.run(args, { stdin }), "E014", "200 levels");
  });

  test("extract doesn't ignore a flag", async () => {
    expectFailure(await bridge.run(["extract", "0", "--format", "json"]), "E014", "--format is for --all");
    expectFailure(await bridge.run(["extract", "--all", "--out", "o", "--code"]), "E014", "--code");
    expectFailure(await bridge.run(["extract", "--all", "--out", "o", "--only", "pdf"]), "E014", "Choose from");
  });
});

describe.skipIf(process.platform !== "linux")("a path that can't be used is E010", () => {
  beforeAll(() => {
    symlinkSync("loop", join(bridge.dir, "loop"));
    symlinkSync("unplugged/drive", join(bridge.dir, "dangling"));
    bridge.file("prompts.txt", "hi");
  });

  test.each([
    ["/proc/no/folder", "does not exist"],
    ["dangling", "does not exist"],
    ["loop/out", "loop"],
    ["prompts.txt/out", /is a file|file is in the way/],
    ["a".repeat(300), "too long"],
  ])("as the output: %#", async (out, cause) => {
    for (const command of ["export --all --out", "export --all --zip --out", "batch prompts.txt --out", "screenshot"])
      expectFailure(await bridge.run(["-t", "demo", ...command.split(" "), out]), "E010", cause);
  });

  test("as an input that exists", async () => {
    for (const command of ["import", "run"]) expectFailure(await bridge.run([command, "loop"]), "E010", "in a loop");
  });

  test("within a current folder that has been deleted", async () => {
    for (const command of ["import a.zip", "ask --attach a.txt hi"]) {
      const result = await bridge.shell(`mkdir gone; cd gone; rmdir ../gone; ai-cli-bridge ${command}`);
      expectFailure(result, "E010", "current folder");
    }
  });
});

describe.concurrent("a config", () => {
  test("with a syntax error is E003 and names the line", async () => {
    bridge.configure("broken", '{\n  "base_url": "http://127.0.0.1",\n  "selectors": oops\n}');
    expectFailure(await bridge.run(["open", "broken"]), "E003", /line 3|:3\b/);
  });

  test("with a time-out out of bounds, in the file or the environment, is E003", async () => {
    const [bad, good] = [await bridge.target({}, { timeouts: { page_load: 2 } }), await bridge.target()];
    expectFailure(await bridge.run(["open", bad.name]), "E003", "page_load");
    const env = { AI_CLI_BRIDGE_TIMEOUT_PAGE_LOAD: "999" };
    expectFailure(await bridge.run(["open", good.name], { env }), "E003", /page_load/i);
  });

  test("with its placeholders still in is E003", async () => {
    await bridge.ok(["init", "fresh"]);
    expectFailure(await bridge.run(["open", "fresh"]), "E003", /placeholder/i);
  });

  test("with an invalid selector is E004 and names its key", async () => {
    const { run } = await bridge.target({}, { selectors: { send_button: "button[[" } });
    expectFailure(await run(["ask", "hi"]), "E004", "send_button");
  });

  test("whose send button matches nothing is E004, and nothing is sent or left", async () => {
    const { run, site } = await bridge.target(
      {},
      { fallbacks: false, selectors: { send_button: "#gone" }, timeouts: { page_load: 5 } },
    );
    expectFailure(await run(["ask", "hi"]), "E004", "send_button");
    expect([site.log, (await site.person.sees()).draft]).toEqual([[], ""]);
  });

  test("is not made from a preset that doesn't exist", async () => {
    expectFailure(await bridge.run(["init", "work", "--extends", "nope"]), "E003", 'no preset "nope"');
  });

  test("of version 2 is E008", async () => {
    const { name } = await bridge.target({}, { schema_version: "2.0.0" });
    expectFailure(await bridge.run(["open", name]), "E008", "2.0.0");
  });

  test("with a BOM, CRLF and unknown fields loads with one warning", async () => {
    const config = { ...specConfig((await bridge.site()).url), colour: 1, flavour: 2 };
    bridge.configure("windows", `\uFEFF${JSON.stringify(config, null, 2).replaceAll("\n", "\r\n")}`);
    const { code, stderr } = await bridge.run(["open", "windows"]);
    expect(code, stderr).toBe(0);
    expect(stderr.split("\n").filter((line) => /colour|flavour/.test(line))).toHaveLength(1);
  });
});

describe.concurrent("open", () => {
  test("never takes another live process's lock, even with --force", async () => {
    const { name } = await bridge.target();
    lock(name, process.pid);
    expectFailure(await bridge.run(["open", name]), "E005");
    expectFailure(await bridge.run(["open", name, "--force"]), "E005");
  });

  test("clears the lock of a dead process", async () => {
    const { name } = await bridge.target();
    lock(name, spawnSync("true").pid);
    expect((await bridge.run(["open", name, "--force"])).code).toBe(0);
  });

  test("is won by exactly one of four at once", async () => {
    const { name } = await bridge.target();
    const results = await Promise.all([1, 2, 3, 4].map(() => bridge.run(["open", name])));
    expect(results.map(({ code }) => Number(code)).sort((a, b) => a - b)).toEqual([0, 4, 4, 4]);
  });

  test("is not ready while an error shows", async () => {
    const { name } = await bridge.target({ banner: "Service unavailable" }, { timeouts: { page_load: 5 } });
    expectFailure(await bridge.run(["open", name]), "E002");
  });
});
