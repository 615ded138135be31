import { chmodSync, existsSync, readFileSync, statSync } from "node:fs";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { Bridge, pixel, specConfig, type Site } from "../support";
import { expectFailure } from "../support/expect-failure";

const bridge = new Bridge();
let site: Site;
beforeAll(async () => {
  site = await bridge.site();
  bridge.configure("claude", specConfig(site.url));
});
afterAll(() => bridge.dispose());

const mode = (...parts: string[]) => statSync(bridge.path(...parts)).mode & 0o777;
const answer = "The capital of France is **Paris**. Paris has been its capital for most of a thousand years.";

describe("with the spec's example config", () => {
  test("open loads the site, verifies it and takes the lock", async () => {
    const opened = await bridge.run(["open", "claude"]);
    expect(opened.stderr).toMatch(/✓ Browser launched \(PID: \d+\)\n✓ Loaded: http.*\n✓ Ready \(auth verified\)/);
    expect(opened).toMatchObject({ code: 0, stdout: "" });
    const lock = JSON.parse(readFileSync(bridge.path("cache/locks/claude.lock"), "utf8"));
    expect(lock).toMatchObject({ version: "1.0", pid: await bridge.pid(), ai_target: "claude" });
  });

  test("folders are 0700, and the lock and the socket 0600", () => {
    expect(["config", "data", "cache", "data/profiles/claude"].map((path) => mode(path))).toEqual(Array(4).fill(0o700));
    expect([mode("cache/locks/claude.lock"), mode("cache/bridge.sock")]).toEqual([0o600, 0o600]);
  });

  test("a second open is E005", async () => expectFailure(await bridge.run(["open", "claude"]), "E005"));

  test("send --attach uploads the file, types like a person and waits for the reply", async () => {
    site.reply([answer, { artifact: { title: "TodoApp", html: "<h1>Todo</h1><p>Milk</p>" } }, { image: "/image.png" }]);
    bridge.file("report.csv", "a,b\n1,2\n");
    const sent = await bridge.run(["send", "Analyze this data", "--attach", "report.csv"]);
    expect(sent.stderr).toMatch(/✓ File uploaded: report.csv.*\n✓ Message sent\n✓ Response received/);
    expect(sent.code).toBe(0);
    const attachments = [{ name: "report.csv", bytes: Buffer.from("a,b\n1,2\n") }];
    expect(site.log).toMatchObject([{ text: "Analyze this data", attachments, state: "done" }]);
    expect((await site.person.sees()).inputTimes.length).toBeGreaterThanOrEqual("Analyze this data".length);
  });

  test("list gives a raw array, an envelope, or lines", async () => {
    const blocks = await bridge.json(["list"]);
    expect(blocks).toMatchObject([
      { index: 0, type: "text", role: "user", preview: "Analyze this data", length: 17 },
      { index: 1, type: "text", role: "assistant", preview: expect.stringMatching(/^The capital.{30,49}\.\.\.$/) },
      { index: 2, type: "canvas", role: "assistant" },
      { index: 3, type: "image", role: "assistant" },
    ]);
    const timestamp = expect.stringMatching(/^\d{4}-.*Z$/);
    expect(await bridge.json(["list", "--envelope"])).toEqual({ status: expect.any(String), timestamp, data: blocks });
    expect(await bridge.ok(["list"])).toMatch(/^\[0\] text: "Analyze this data"\n\[1\] text: .*\n\[2\] canvas: /);
  });

  test("extract prints Markdown, a canvas's raw HTML, and an image", async () => {
    expect(await bridge.ok(["extract", "1"])).toBe(`${answer}\n`);
    expect(await bridge.ok(["extract", "1", "--plain"])).toBe(`${answer.replaceAll("**", "")}\n`);
    expect((await bridge.ok(["extract", "2"])).trimEnd()).toBe("<h1>Todo</h1><p>Milk</p>");
    expect((await bridge.ok(["extract", "3"])).trimEnd()).toBe(`data:image/png;base64,${pixel.toString("base64")}`);
    expect((await bridge.run(["extract", "3", "--binary"])).bytes).toEqual(pixel);
  });

  test("an index out of range is E006", async () => expectFailure(await bridge.run(["extract", "4"]), "E006", "list"));

  test("code from an image is E007", async () => expectFailure(await bridge.run(["extract", "3", "--code"]), "E007"));

  test('git diff | ask "review this" > out.md', async () => {
    site.reply("## Review\n\nLooks *fine*.");
    bridge.file("repo/a.txt", "one\n");
    const diff = await bridge.shell(
      "cd repo && git init -q && git add . && printf 'one\\n\\ttwo\\n' >a.txt && git diff",
    );
    const piped = await bridge.shell('git -C repo diff | ai-cli-bridge ask "review this" > out.md');
    expect(piped.code, piped.stderr).toBe(0);
    expect(site.prompts.at(-1)).toBe(`review this\n\n${diff.stdout.trimEnd()}`);
    expect(readFileSync(`${bridge.dir}/out.md`, "utf8")).toBe("## Review\n\nLooks *fine*.\n");
  });

  test("status and doctor report on the session, in an envelope too", async () => {
    expect((await bridge.json(["doctor", "--envelope"])).data.ok).toBe(true);
    expect((await bridge.json(["status", "--envelope"])).data).toMatchObject({
      ai_target: "claude",
      healthy: true,
      lock: "held",
      socket: bridge.path("cache/bridge.sock"),
      profile_path: bridge.path("data/profiles/claude"),
      last_doctor: expect.any(String),
      session_duration: expect.stringMatching(/^PT/),
      disk_usage_mb: { config: expect.any(Number), logs: expect.any(Number) },
      warnings: [],
      targets: [{ name: "claude", renderer_pid: expect.any(Number) }],
    });
  });

  test("doctor --startup names the runtime, and says that it corrected permissions", async () => {
    chmodSync(bridge.path("config"), 0o755);
    const { stdout, stderr } = await bridge.run(["doctor", "--startup", "--no-color"]);
    for (const word of [/Node/, /Electron/, /Display.*X11|Wayland/, /corrected/i])
      expect(stdout + stderr).toMatch(word);
    expect(mode("config")).toBe(0o700);
  });

  test("new and goto change the conversation, and --quiet says nothing", async () => {
    expect(await bridge.run(["new", "--quiet"])).toMatchObject({ code: 0, stdout: "", stderr: "" });
    expect((await site.person.sees()).messages).toEqual([]);
    await bridge.ok(["goto", site.seed("Earlier", ["Hi", "Hello"]).url]);
    expect(await bridge.json(["list"])).toMatchObject([{ preview: "Hi" }, { preview: "Hello" }]);
  });

  test("close releases the lock, and the next command is E002", async () => {
    await bridge.ok(["close"]);
    expect(existsSync(bridge.path("cache/locks/claude.lock"))).toBe(false);
    expectFailure(await bridge.run(["list", "-t", "claude"]), "E002", "open");
  });
});

test("init normalises the name and can be repeated", async () => {
  await bridge.ok(["init", "My__Site"]);
  expect([mode("config/my_site.json"), mode("data/profiles/my_site")]).toEqual([0o600, 0o700]);
  bridge.configure("my_site", specConfig(site.url));
  await bridge.ok(["init", "my_site"]);
  expect(JSON.parse(readFileSync(bridge.path("config/my_site.json"), "utf8"))).toEqual(specConfig(site.url));
  expect(await bridge.ok(["targets"])).toContain("my_site");
});

test("the demo answers with code, a table, maths, an artifact and an image, and takes a file", async () => {
  const file = bridge.file("notes.txt", "12345");
  const [reply] = await bridge.json(["ask", "-t", "demo", "Show me everything", "--attach", file]);
  expect(reply.status).toBe("complete");
  for (const part of [
    "`notes.txt` (5 bytes)",
    "```python\ndef fibonacci(count):\n    a, b",
    "| Mars",
    "a^2 + b^2 = c^2",
  ]) {
    expect(reply.text).toContain(part);
  }
  expect(reply.blocks).toMatchObject([
    { type: "text" },
    { type: "canvas", title: "Getting started" },
    { type: "image" },
  ]);
  const [slow] = await bridge.json(["ask", "-t", "demo", "--new", "--model", "Demo Slow", "an image"]);
  expect(slow.conversation_url).toMatch(/^builtin:\/\/demo\/c\//);
  expect(slow.conversation_url).not.toBe(reply.conversation_url);
});
