import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import Sqlite from "better-sqlite3";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { parse } from "yaml";
import { openPromise } from "yauzl";
import { writeExport } from "../../bench/archive/corpus.js";
import { withHost } from "../../bench/archive/host.js";
import { chatGpt, filesIn, png, zipOf } from "../main/archive/fixtures";
import { Bridge, repoRoot } from "../support/bridge";

const noDisplay = { DISPLAY: undefined, WAYLAND_DISPLAY: undefined };
const picture = { parts: ["Here", { content_type: "image_asset_pointer", asset_pointer: "file-service://file-Ab1" }] };
const hostileTitle = '../../CON: "<script>x</script>"\u001b]0;x\u0007';
const conversations = [
  chatGpt(
    "code",
    "Sorting",
    ["Sort in c++", "Use:\n\n```python\nsorted(xs)\n```\nDone.", "Draw it", picture],
    1_750_000_000,
  ),
  chatGpt("evil", hostileTitle, [
    "<img src=x onerror=go()>",
    "<script>go()</script> [a](javascript:go()) ![b](http://localhost/b) \u001b[2J\u009b2J",
  ]),
  chatGpt("twin", "Sorting", ["zebrasecret", picture], 1_600_000_000),
];

async function filled(bridge) {
  await bridge.ok([
    "import",
    bridge.file("export.zip", await zipOf({ "conversations.json": conversations, "file-Ab1-x.png": png })),
  ]);
  return bridge;
}

function ownBridge() {
  const bridge = new Bridge(noDisplay);
  onTestFinished(() => bridge.dispose());
  return bridge;
}

describe("with the app closed and no display", () => {
  const bridge = new Bridge(noDisplay);
  beforeAll(() => filled(bridge));
  afterAll(() => bridge.dispose());
  const urls = async (...args) => (await bridge.json(["history", ...args])).map(({ url }) => basename(url));

  test("history lists, filters, searches and shows", async () => {
    expect(await urls("list")).toEqual(["code", "evil", "twin"]);
    expect(await urls("list", "--type", "image", "--until", "2024")).toEqual(["twin"]);
    expect(await urls("list", "-t", "chatgpt", "--since", "2023-01-01", "--limit", "1")).toEqual(["code"]);
    const [found] = await bridge.json(["history", "search", "c++"]);
    expect(found).toMatchObject({ target: "chatgpt", title: "Sorting", complete: true, snippet: "Sort in c++" });
    expect(await bridge.ok(["history", "show", found.id])).toContain("## You\n\nSort in c++\n\n## Assistant\n\nUse:");
    expect((await bridge.run(["history", "list", "--until", "2001"])).stderr).toContain("No conversation matches");
    expect(await bridge.ok(["history", "list"])).not.toContain("\u001b");
    expect(await bridge.run(["history", "list", "--since", "02/03/2026"])).toMatchObject({ code: 2 });
  });

  test("importing again changes nothing, and the archive is private", async () => {
    expect(await bridge.json(["import", "export.zip"])).toEqual({ added: 0, updated: 0, unchanged: 3, skipped: [] });
    expect(filesIn(bridge.path("data")).map((file) => statSync(file).mode & 0o777)).toEqual([0o600, 0o600]);
    expect(statSync(bridge.path("data", "files")).mode & 0o777).toBe(0o700);
  });

  test("a Markdown export links its files, keeps hostile titles inside, and lists it all", async () => {
    await bridge.ok(["export", "--all", "--out", "md"]);
    const out = join(bridge.dir, "md");
    const manifest = JSON.parse(readFileSync(join(out, "manifest.json"), "utf8")).conversations;
    const listed = manifest.flatMap(({ folder, files }) => Object.keys(files).map((name) => join(out, folder, name)));
    expect([...listed, join(out, "manifest.json")].sort((a, b) => (a < b ? -1 : 1))).toEqual(filesIn(out));
    expect(readdirSync(out).filter((name) => /^[a-z\d-]+$/.test(name))).toHaveLength(3);
    const [document, code, image, evil] = listed.map((file) => readFileSync(file));
    expect([String(code), image]).toEqual(["sorted(xs)\n", png]);
    expect(String(document)).toMatch(/\[002-1-code\.py\]\(002-1-code\.py\)[^]*!\[Image\]\(004-1-image\.png\)/);
    expect(parse(String(evil).split("---\n")[1]).title).toBe(hostileTitle);
  });

  test("an HTML export runs no script and fetches nothing", async () => {
    await bridge.ok(["export", "evil", "code", "--format", "html", "--only", "text", "--out", "html"]);
    const pages = filesIn(join(bridge.dir, "html")).filter((file) => !file.endsWith("manifest.json"));
    const html = pages.map((file) => readFileSync(file, "utf8")).join();
    expect(pages).toHaveLength(2);
    expect(html).not.toMatch(/<script|<img (?!src="data:)|href="javascript/);
    expect(html).toContain('<img src="data:image/png');
  });

  test.each(["md", "html", "json"])("a document in %s holds no escape code for a terminal", async (format) => {
    await bridge.ok(["export", "evil", "--format", format, "--out", `plain-${format}`]);
    const texts = filesIn(join(bridge.dir, `plain-${format}`)).map((file) => readFileSync(file, "utf8"));
    expect(texts.join()).not.toMatch(/[^\P{Cc}\n]/u);
    expect(texts.join()).toContain(format === "json" ? "\\u001b[2J\\u009b2J" : "␛[2J");
  });

  test("a filter beside ids is refused, not ignored", async () => {
    const { stderr } = await bridge.run(["export", "code", "--type", "code", "--out", "filtered"]);
    expect(stderr).toMatch(/E014 --type .* --only/);
  });

  test("a search's results pack into a ZIP", async () => {
    await bridge.ok([
      "export",
      "--search",
      "sorted",
      "--only",
      "text,code",
      "--format",
      "json",
      "--zip",
      "--out",
      "a.zip",
    ]);
    const names = [];
    for await (const entry of (await openPromise(join(bridge.dir, "a.zip"))).eachEntry())
      names.push(basename(entry.fileName));
    expect(names).toEqual(["sorting.json", "002-1-code.py", "manifest.json"]);
  });

  test.each([
    ["notes.txt", "Dear diary", "is not JSON at line 1"],
    ["other.json", '[{"a": 1}]', "holds no conversations"],
    ["manifest.json", '{"data_files": []}', "list of links"],
    ["cut.zip", "PK\u0003\u0004 and no more", "cut-off ZIP"],
  ])("a wrong file is E014: %s", async (name, contents, cause) => {
    const { code, stderr } = await bridge.run(["import", bridge.file(name, contents)]);
    expect([code, stderr]).toEqual([2, expect.stringMatching(`E014 .*${name}.*${cause}`)]);
  });
});

test("exporting again writes only what changed and keeps an edited file; delete leaves no trace", async () => {
  const bridge = await filled(ownBridge());
  const exporting = () => bridge.json(["export", "code", "--out", "out"]);
  await exporting();
  const script = filesIn(join(bridge.dir, "out")).find((file) => file.endsWith(".py"));
  writeFileSync(script, "mine");
  const longer = structuredClone(conversations[0]);
  longer.mapping.m4 = { parent: "m3", message: { author: { role: "user" }, content: { parts: ["Thanks"] } } };
  expect(await bridge.json(["import", bridge.file("b.json", JSON.stringify(longer))])).toMatchObject({ updated: 1 });
  expect(await exporting()).toMatchObject({ written: 1, unchanged: 1, kept: [script] });
  expect(readFileSync(script, "utf8")).toBe("mine");

  await bridge.ok(["history", "delete", "twin"]);
  expect(filesIn(bridge.path("data")).filter((file) => readFileSync(file).includes("ebrasecret"))).toEqual([]);
  expect(filesIn(bridge.path("data", "files"))).toHaveLength(1);
  await bridge.ok(["history", "delete", "code"]);
  expect(filesIn(bridge.path("data", "files"))).toEqual([]);
});

test("a bad conversation is skipped, and a cut-off file keeps what was read", async () => {
  const bridge = ownBridge();
  const text = JSON.stringify([conversations[0], { title: "Broken", mapping: 3 }, conversations[1]]);
  const cut = await bridge.run(["import", bridge.file("cut.json", text.slice(0, -50))]);
  expect([cut.code, cut.stderr]).toEqual([2, expect.stringContaining("is cut off")]);
  const whole = await bridge.json(["import", bridge.file("whole.json", text)]);
  expect(whole).toMatchObject({ added: 1, unchanged: 1, skipped: [{ name: expect.stringContaining("Broken") }] });
});

test("a damaged database is set aside, a newer one refused, and an unusable home is E010", async () => {
  const bridge = ownBridge();
  const [path, junk] = [bridge.path("data", "history.db"), "not a database ".repeat(500)];
  mkdirSync(bridge.path("data"), { recursive: true, mode: 0o700 });
  writeFileSync(path, junk, { mode: 0o600 });
  const { code, stderr } = await bridge.run(["history", "list"]);
  expect([code, readFileSync(/set aside as (\S+),/.exec(stderr)[1], "utf8")]).toEqual([0, junk]);
  await bridge.ok(["import", bridge.file("one.json", JSON.stringify([chatGpt("one", "One", ["Hello"])]))]);
  expect(await bridge.run(["history", "delete", "one"])).toMatchObject({
    code: 0,
    stderr: expect.stringMatching(/may still be in .*history\.db\.damaged-/),
  });

  new Sqlite(path).exec("PRAGMA user_version = 99").close();
  expect((await bridge.run(["history", "list"])).stderr).toMatch(/E008 .*history\.db was written by a newer release/);
  const blocked = await bridge.run(["history", "list"], { env: { AI_CLI_BRIDGE_HOME: join(path, "home") } });
  expect([blocked.code, blocked.stderr]).toEqual([5, expect.stringContaining("E010")]);
});

test("a damaged search index is rebuilt by the search or the import that meets it", async () => {
  const bridge = await filled(ownBridge());
  const harm = (sql) => new Sqlite(bridge.path("data", "history.db")).unsafeMode().exec(sql).close();
  harm("UPDATE turn_index_data SET block = x'ffffffffffff' WHERE id > 1");
  const { stdout, stderr } = await bridge.run(["history", "search", "zebrasecret"]);
  expect([stdout, stderr]).toEqual([expect.stringContaining("Sorting"), expect.stringContaining("has been rebuilt")]);

  harm("DROP TABLE turn_index_config");
  await bridge.ok(["import", bridge.file("new.json", JSON.stringify([chatGpt("new", "New", ["zebrasecret"])]))]);
  expect(await bridge.json(["history", "search", "zebrasecret"])).toHaveLength(2);
  expect(readdirSync(bridge.path("data")).filter((name) => name.includes("damaged"))).toEqual([]);
});

test("direction overrides in a title reach no terminal, and the title keeps them", async () => {
  const bridge = ownBridge();
  const title = "Invoice \u202efdp.exe \u2067x";
  await bridge.ok(["import", bridge.file("a.json", JSON.stringify([chatGpt("c", title, ["Hi"])]))]);
  const commands = [["list"], ["search", "invoice"], ["show", "c"], ["list", "--json"]];
  const printed = await Promise.all(commands.map((args) => bridge.ok(["history", ...args])));
  expect(printed.filter((text) => !text.includes("fdp.exe") || /[\u202e\u2067]/.test(text))).toEqual([]);
  expect(JSON.parse(printed[3])).toMatchObject([{ title }]);
});

test("an import that is cancelled, then killed, leaves a sound archive and can be finished", async () => {
  const bridge = ownBridge();
  writeExport(join(bridge.dir, "big.json"), 2000);
  const begun = async () => {
    const importing = bridge.start(["import", "big.json"]);
    await new Promise((resolve) => importing.child.stderr.once("data", resolve));
    return importing;
  };
  const cancelling = await begun();
  cancelling.child.kill("SIGINT");
  expect(await cancelling.done).toMatchObject({
    code: 130,
    stderr: expect.stringMatching(/big.json: \d+ done, \d+s left/),
  });
  await expect.poll(() => bridge.processes()).toEqual([]);

  const killed = await begun();
  for (const pid of bridge.processes()) process.kill(pid, "SIGKILL");
  await killed.done;
  const { added, updated, unchanged } = await bridge.json(["import", "big.json"]);
  expect([added + unchanged, updated, added > 0, unchanged > 0]).toEqual([2000, 0, true, true]);
  const db = new Sqlite(bridge.path("data", "history.db"));
  expect(db.pragma("integrity_check", { simple: true })).toBe("ok");
  db.close();
});

const samples = join(repoRoot, "..", "shared", "exports");
test.skipIf(!existsSync(samples))("other projects' sample exports import from their folder", async () => {
  expect(await ownBridge().json(["import", samples])).toMatchObject({ added: 7, skipped: [{}] });
});

test.runIf(process.env.BRIDGE_TEST_LONG)("a 1 GB export imports in under 500 MB", async () => {
  const { dir, home } = ownBridge();
  const file = join(dir, "conversations.json");
  writeExport(file, 12_000, 10);
  const { value, peakMb } = await withHost(home, (call) => call("import", { files: [file] }));
  expect([statSync(file).size > 1e9, value.added, peakMb < 500]).toEqual([true, 12_000, true]);
});

test("a target's name is spelled as it is for panes", async () => {
  const bridge = ownBridge();
  await bridge.ok(["import", "-t", "My Work", bridge.file("conversations.json", JSON.stringify(conversations))]);
  const found = await bridge.json(["history", "search", "sorted", "-t", "MY_WORK"]);
  expect(found).toMatchObject([{ target: "my_work" }]);
});
