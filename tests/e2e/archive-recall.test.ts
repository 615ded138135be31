import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { chatGpt, filesIn } from "../main/archive/fixtures";
import { Bridge } from "../support/bridge";
import { inTerminal } from "../support/terminal";

const bridge = new Bridge({ DISPLAY: undefined, WAYLAND_DISPLAY: undefined });
afterAll(() => bridge.dispose());

const seconds = (day) => Date.parse(`${day}T12:00`) / 1000;
const lately = Date.now() / 1000 - 3 * 86_400;
const maths = "If \\(a^2\\) and $b$ cost $5 or $10:\n\\[\nx\n=\n\\frac{1}{2}\n\\]\n`\\(code\\)`";

beforeAll(async () => {
  const turns = ["The checker of the borrow", "The answer", "The rest?", "Ask the borrow checker about a migration."];
  const long = { ...chatGpt("long", "Rust", turns, seconds("2024-03-10")), update_time: seconds("2024-09-01") };
  const plural = chatGpt("plural", "Django", ["Migrations, migrations", "Squash the migrations."], lately);
  const sums = chatGpt("sums", "Sums", ["Halve it", { parts: [maths], metadata: { model_slug: "gpt-4o" } }]);
  await bridge.ok(["import", "-t", "home", bridge.file("home.json", JSON.stringify([long, sums]))]);
  await bridge.ok(["import", "-t", "work", bridge.file("work.json", JSON.stringify([plural]))]);
});

const search = (...args) => bridge.json(["history", "search", ...args]);
const found = async (...args) => (await bridge.json(["history", ...args])).map(({ url }) => basename(url));

test("a search finds other forms of a word after the exact one, unless it is quoted or left out", async () => {
  expect(await found("search", "migration")).toEqual(["long", "plural"]);
  expect(await found("search", "migrations")).toEqual(["plural", "long"]);
  expect(await found("search", '"migration"')).toEqual(["long"]);
  expect(await found("search", "migration", "--without", "borrow checker")).toEqual(["plural"]);
});

test("dates find by the matching turn, and take months and ages", async () => {
  expect(await found("search", "migration", "--since", "march 2024", "--until", "march 2024")).toEqual(["long"]);
  expect(await found("search", "migration", "--since", "2024-04", "--until", "2024-05")).toEqual([]);
  expect(await found("search", "migration", "--since", "7d")).toEqual(["plural"]);
});

test("a hit names the turn that has the words side by side, and marks no lone common word", async () => {
  const [{ turn_id, snippet, highlights }] = await search("the", "borrow", "checker");
  expect([turn_id, highlights.map((range) => snippet.slice(...range))]).toEqual(["4", ["the borrow checker"]]);
});

test("partial matches come with --any, and unasked only in a terminal", async () => {
  const query = ["squash", "migrations", "zebra"];
  const piped = await bridge.run(["history", "search", ...query]);
  expect(piped).toMatchObject({ code: 0, stdout: "", stderr: expect.stringContaining("--any") });
  expect((await search(...query, "--any")).map(({ title, missing }) => [title, missing])).toEqual([
    ["Django", ["zebra"]],
    ["Rust", ["squash", "zebra"]],
  ]);
  const terminal = inTerminal(bridge, ["history", "search", ...query]);
  await terminal.shows(/No conversation has all of these words[^]*Django[^]*Lacks: zebra/);
});

test("-t may be repeated, and show --last gives the newest with its model", async () => {
  expect(await found("search", "migration", "-t", "home", "-t", "Work,other")).toEqual(["long", "plural"]);
  expect(await bridge.json(["history", "show", "--last", "-t", "home"])).toMatchObject({ title: "Rust" });
  expect(await bridge.ok(["history", "show", "sums"])).toContain("## Assistant\n\n*Model: gpt-4o*");
  expect(await bridge.run(["history", "show"])).toMatchObject({ code: 2, stderr: expect.stringContaining("--last") });
});

test("tags and stars narrow a list, a search and an export, and outlast an import", async () => {
  await bridge.ok(["history", "tag", "long", "#Work,rust", "old"]);
  await bridge.ok(["history", "untag", "long", "old"]);
  await bridge.ok(["history", "star", "plural"]);
  expect(await bridge.json(["import", "home.json"])).toMatchObject({ unchanged: 2 });
  expect(await bridge.ok(["history", "list"])).toMatch(/★ Django\n.*Rust #rust #work\n/);
  expect(await found("list", "--tag", "WORK", "--tag", "rust")).toEqual(["long"]);
  expect(await found("list", "--tag", "work,old")).toEqual([]);
  expect(await found("search", "migration", "--starred")).toEqual(["plural"]);
  expect(await bridge.json(["export", "--all", "--starred", "--out", "starred"])).toMatchObject({ conversations: 1 });
  expect(await bridge.ok(["history", "tags"])).toBe("rust  1\nwork  1\n");
});

test("the HTML export typesets every form of maths, with no script", async () => {
  await bridge.ok(["export", "sums", "--format", "html", "--out", "html"]);
  const html = readFileSync(
    filesIn(join(bridge.dir, "html")).find((file) => file.endsWith(".html")),
    "utf8",
  );
  expect(html.match(/<math[^>]*>/g).map((tag) => tag.includes("block"))).toEqual([false, false, true]);
  expect(html).toMatch(/cost \$5 or \$10[^]*<mfrac>[^]*<code>\\\(code\\\)<\/code>/);
  expect(html).not.toContain("<script");
});
