import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { _electron } from "playwright-core";
import { afterAll, beforeAll, expect, test } from "vitest";
import { electronFlags, electronPath } from "../../src/client/electron-path";
import { Bridge, repoRoot, until, type Site } from "../support";

const fixture = join(import.meta.dirname, "fixtures", "331de91");
const expected = JSON.parse(readFileSync(join(fixture, "expected.json"), "utf8"));
const bridge = new Bridge();
const sites: Record<string, Site> = {};
const read = (path: string) => readFileSync(join(bridge.dir, path), "utf8");
const readJson = (path: string) => JSON.parse(read(path));
const readLines = (path: string) =>
  read(path)
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));

beforeAll(async () => {
  cpSync(fixture, bridge.dir, { recursive: true });
  sites.chat = await bridge.site();
  sites.added = await bridge.site();
  sites.repaired = await bridge.site({ redesign: 7 });
  // The sites get new ports, so every address that the app could load is rewritten. The archive stays as it was.
  const addresses = new Map(Object.entries(expected.sites).map(([name, url]) => [url, sites[name].url]));
  for (const path of readdirSync(bridge.dir, { recursive: true, encoding: "utf8" })) {
    if (!/^(home|batch|trace).*\.jsonl?$/.test(path)) continue;
    const text = read(path).replace(/http:\/\/127\.0\.0\.1:\d+/g, (url) => addresses.get(url) ?? url);
    writeFileSync(join(bridge.dir, path), text);
  }
  // An exchange on the repaired config replaces what was learned before the repair, which a later test needs.
  bridge.configure("repaired-copy", read("home/config/repaired.json"));
});
afterAll(() => bridge.dispose());

test("the window opens as it was left", async () => {
  const { bounds, layout, theme, zoom, urls } = readJson("home/data/window.json");
  const executablePath = electronPath(process.env);
  const args = [repoRoot, ...electronFlags(executablePath)];
  const app = await _electron.launch({ executablePath, args, env: bridge.env, colorScheme: null });
  const page = await until(() => app.windows().find((page) => page.url().startsWith("app:")), "the window");
  await page.getByRole("region", { name: "My chat", exact: true }).waitFor();

  expect(await page.evaluate(() => control.window("boot"))).toMatchObject({ value: { layout, theme, zoom } });
  expect(await page.evaluate(() => control.window("lastUrl", "added"))).toEqual({ value: urls.added });
  const window = await app.browserWindow(page);
  expect(await window.evaluate((window) => window.getBounds().height)).toBe(bounds.height);
});

test("the archive has every conversation, version and file", async () => {
  const ids = (await bridge.json(["history", "list"])).map(({ id }) => id);
  expect(ids).toEqual(expected.conversations.map(({ id }) => id));
  for (const conversation of expected.conversations)
    expect(await bridge.json(["history", "show", conversation.id])).toMatchObject(conversation);
});

test.for(Object.keys(expected.searches))("a search for %s finds what it found", async (query) => {
  const ids = (await bridge.json(["history", "search", query])).map(({ id }) => id);
  expect(ids.toSorted()).toEqual(expected.searches[query].toSorted());
});

test("an export's manifest still tells an edited file from an untouched one", async () => {
  const { id } = expected.conversations.find(({ title }) => title === "Sourdough");
  const edited = `export/sourdough-${id}/sourdough.md`;
  bridge.file(edited, "My own notes");
  const { kept } = await bridge.json(["export", "--all", "--out", "export"]);
  expect(kept).toEqual([expect.stringContaining("sourdough.md")]);
  expect(read(edited)).toBe("My own notes");
});

test.for(["chat", "added", "repaired-copy", "work"])("the config of %s answers without a fallback", async (name) => {
  const { code, stdout, stderr } = await bridge.run(["ask", "-t", name, "--new", "Hello again"]);
  expect(code, stderr).toBe(0);
  expect(stdout).toEqual(name === "work" ? expect.stringMatching(/\w/) : "You said: Hello again\n");
  expect(stderr).not.toContain("fallback");
});

test("a repair can be undone, and what was learned about the site is kept", async () => {
  const [{ own }] = readJson("home/data/repairs/repaired.json");
  const { traits } = readJson("home/data/learned/repaired.json");
  await bridge.ok(["doctor", "--undo", "-t", "repaired"]);
  expect(readJson("home/config/repaired.json").selectors).toMatchObject(own);

  for (const prompt of ["Once", "Twice"])
    expect(await bridge.ok(["ask", "-t", "repaired", prompt])).toBe(`You said: ${prompt}\n`);
  // These describe the composer before the redesign, so a build that couldn't read them would write others.
  expect(readJson("home/data/learned/repaired.json").traits).toEqual(traits);
});

test("a half-finished batch resumes, and sends only the row that was never sent", async () => {
  const { url } = readLines("batch/.batch/journal.jsonl").at(-1);
  sites.chat.seed("Row three", ["Row three", "Reply three"]).id = url.split("/").at(-1);
  const before = sites.chat.prompts.length;

  await bridge.ok(["batch", "rows.csv", "-t", "chat", "--out", "batch"]);
  expect(sites.chat.prompts.slice(before)).toEqual(["Row four"]);
  const replies = readLines("batch/results.jsonl").map(({ reply }) => reply);
  expect(replies).toEqual(["Reply one", "Reply two", "Reply three", "You said: Row four"]);
});

test("a flow runs and a trace replays", async () => {
  await bridge.ok(["run", "flow.yaml", "--out", "saved"]);
  expect(read("saved/answer.md").trim()).toBe("You said: Tell me about otters");
  expect(await bridge.json(["replay", "trace.jsonl"])).toMatchObject({ passed: 1, failed: 0 });
  expect(sites.chat.prompts.at(-1)).toBe("A traced prompt");
});
