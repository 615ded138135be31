import { cpSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { _electron } from "playwright-core";
import { expect, onTestFinished, test } from "vitest";
import { electronFlags, electronPath } from "../../src/client/electron-path";
import { chatGpt } from "../main/archive/fixtures";
import { Bridge, gate, isAlive, until } from "../support";

const release = process.env.BRIDGE_TEST_RELEASE ?? "";
const fixture = join(import.meta.dirname, "fixtures", "331de91");

const flow = `target: chat
vars:
  topic: otters
steps:
  - ask: Tell me about {{topic}}
    new: true
  - expect: "You said"
  - save: answer.md
`;

/** Not a check of today's build: with BRIDGE_TEST_RELEASE set to a built checkout, that build writes the fixture. */
test.runIf(release)("record a home folder with a released build", { timeout: 300_000 }, async () => {
  const bridge = new Bridge({}, join(release, "out", "cli", "index.cjs"));
  onTestFinished(() => bridge.dispose());
  const quick = { timeouts: { response_stability_ms: 500 } };
  const chat = await bridge.target({}, { ...quick, label: "My chat" }, "chat");
  const repaired = await bridge.target({}, quick, "repaired");
  const added = await bridge.site();

  const executablePath = electronPath(process.env);
  const args = [release, ...electronFlags(executablePath)];
  const app = await _electron.launch({ executablePath, args, env: bridge.env });
  const window = await until(() => app.windows().find((page) => page.url().startsWith("app:")), "the window");
  await window.getByRole("navigation", { name: "Main" }).waitFor();

  chat.site.reply(
    [{ thinking: "Locks first." }, "A **mutex** guards data.\n\n```rust\nlet m = Mutex::new(0);\n```"],
    ["Here is a café, 日本語.", { image: "/image.png" }, { artifact: { title: "Plan", html: "<p>Step one</p>" } }],
    "The first answer names a walrus.",
    "The second answer names a narwhal.",
  );
  await chat.ok(["ask", "What is a mutex?"]);
  await chat.ok(["ask", "Draw it", "--attach", bridge.file("notes.txt", "Some notes")]);
  await chat.ok(["ask", "--new", "Name an animal"]);
  await chat.site.person.regenerate();
  await chat.site.shows("narwhal");
  await chat.ok(["wait"]);

  const branch = { parent: "m0", role: "assistant", parts: ["Knead it for ten minutes."] };
  const imported = chatGpt("bread", "Sourdough", ["How do I make sourdough?", "Feed the starter.", branch]);
  await bridge.ok(["import", bridge.file("conversations.json", JSON.stringify([imported]))]);
  await bridge.ok(["init", "work", "--extends", "demo"]);

  await bridge.ok(["add", "added", added.url]);
  await bridge.ok(["ask", "-t", "added", "Teach me the page"]);

  await repaired.ok(["ask", "Before the redesign"]);
  await repaired.close();
  repaired.site.options.redesign = 7;
  await repaired.ok(["ask", "After the redesign"]);
  await repaired.ok(["doctor", "--repair"]);

  bridge.file("flow.yaml", flow);
  await bridge.ok(["run", "flow.yaml", "--out", "saved"]);
  await chat.ok(["ask", "--new", "A traced prompt", "--trace", "trace.jsonl"]);
  await bridge.ok(["export", "--all", "--out", "export"]);

  await window.evaluate(async () => {
    await control.window("setTheme", "dark");
    await control.window("zoom", { target: "chat", step: 1 });
    await control.window("saveLayout", { open: ["chat", "added"], visible: ["chat"], focused: "chat", side: "blocks" });
  });
  await Promise.all([app.waitForEvent("close"), bridge.quit()]);

  // The app is killed during the third of four rows.
  const before = chat.site.log.length;
  chat.site.reply("Reply one", "Reply two", ["Reply ", { until: gate().opened }]);
  bridge.file("rows.csv", "id,prompt\n1,Row one\n2,Row two\n3,Row three\n4,Row four\n");
  const batch = chat.start(["batch", "rows.csv", "--out", "batch"]);
  const { conversationId } = await chat.site.received(before + 3);
  await expect
    .poll(async () => (await bridge.shell("cat batch/.batch/journal.jsonl")).stdout)
    .toContain(conversationId);
  const pid = await bridge.pid();
  process.kill(pid, "SIGKILL");
  await Promise.all([batch.done, until(() => !isAlive(pid), "the app to end")]);

  const ids = (await bridge.json(["history", "list"])).map(({ id }) => id);
  const conversations = [];
  for (const id of ids) conversations.push(await bridge.json(["history", "show", id]));
  const searches = {};
  for (const query of ["mutex", "walrus", "starter", "日本語", '"ten minutes"', "redes*"])
    searches[query] = (await bridge.json(["history", "search", query])).map(({ id }) => id);
  const sites = { chat: chat.site.url, repaired: repaired.site.url, added: added.url };

  rmSync(fixture, { recursive: true, force: true });
  const filter = (path) => !/^(cache|logs|profiles|electron|.*\.lock)$/.test(basename(path));
  for (const name of ["home", "batch", "export", "rows.csv", "flow.yaml", "trace.jsonl"])
    cpSync(join(bridge.dir, name), join(fixture, name), { recursive: true, filter });
  writeFileSync(join(fixture, "expected.json"), `${JSON.stringify({ sites, conversations, searches }, null, 2)}\n`);
});
