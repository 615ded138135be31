import { readFileSync } from "node:fs";
import { extname, join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { drawing, filesIn } from "../main/archive/fixtures";
import { Bridge, gate } from "../support";

const bridge = new Bridge();
afterAll(() => bridge.dispose());

/** The turns of each of a target's archived conversations. */
async function archived(target) {
  const found = await target.json(["history", "list"]);
  return Promise.all(found.map(async ({ id }) => drawing(await bridge.json(["history", "show", id]))));
}

test("what the person does in a pane is kept, versions and all, and a reload adds nothing", async () => {
  const target = await bridge.target({ urlAt: "end" });
  const { site } = target;
  site.reply("First answer", "Second answer", "Third answer", "Last answer");
  await target.open();

  await site.person.send("Question");
  await expect.poll(() => archived(target)).toEqual([["Question", " First answer"]]);
  await site.person.regenerate();
  const regenerated = ["Question", " First answer", " Second answer"];
  await expect.poll(() => archived(target)).toEqual([regenerated]);
  await site.person.edit(0, "Changed");
  const edited = [...regenerated, "Changed", " Third answer"];
  await expect.poll(() => archived(target)).toEqual([edited]);

  const [{ url }] = await target.json(["history", "list"]);
  await target.close();
  await target.open();
  await target.ok(["goto", url]);
  await target.ok(["ask", "More"]);
  expect(await archived(target)).toEqual([[...edited, "  More", "   Last answer"]]);
});

test("an edit of the first prompt is kept when it breaks into a reply", async () => {
  const target = await bridge.target();
  const { site } = target;
  site.reply(["Half, ", { until: gate().opened }], "Fresh answer");
  await target.ok(["goto", site.seed("Earlier", 2).url]);
  await site.person.send("More");
  await expect.poll(async () => (await archived(target)).flat().at(-1)).toContain("Half,…");
  await site.person.edit(0, "Changed");
  await expect.poll(async () => (await archived(target)).flat().slice(-2)).toEqual(["Changed", " Fresh answer"]);
});

test("a reply that the person asked for keeps its model", async () => {
  const target = await bridge.target({ replyModel: "nova" });
  const hold = gate();
  target.site.reply(["One, ", { until: hold.opened }, "two."]);
  await target.open();
  await target.site.person.send("Count");
  await expect.poll(() => archived(target)).toEqual([["Count", " One,…"]]);
  hold.open();

  const [{ id }] = await target.json(["history", "list"]);
  await expect.poll(async () => (await bridge.json(["history", "show", id])).turns[1].model).toBe("nova");
});

test("a target with history off stores nothing", async () => {
  const target = await bridge.target({}, { history: false });
  target.site.reply("Private answer");
  expect(await target.ok(["ask", "Private question"])).toBe("Private answer\n");
  await target.close();
  expect(await bridge.json(["history", "search", "private"])).toEqual([]);
});

test("a temporary chat stores nothing, yet can be saved as files", async () => {
  const target = await bridge.target({}, { temporary_url: "." });
  target.site.reply("Fleeting answer");
  await target.ok(["ask", "Fleeting question"]);
  await target.ok(["extract", "--all", "--out", "temporary"]);
  await target.close();
  expect(readFileSync(filesIn(join(bridge.dir, "temporary"))[0], "utf8")).toContain("Fleeting answer");
  expect(await bridge.json(["history", "search", "fleeting"])).toEqual([]);
});

test("ask --conversation continues a conversation on its own target", async () => {
  const target = await bridge.target();
  target.site.reply("One", "Other", "Two");
  await target.ok(["ask", "First"]);
  const [{ id }] = await target.json(["history", "list"]);
  await target.ok(["ask", "--new", "Aside"]);
  await target.close();
  expect(await bridge.ok(["ask", "--conversation", id, "Second"])).toBe("Two\n");
  expect(await archived(target)).toEqual([
    ["First", " One", "  Second", "   Two"],
    ["Aside", " Other"],
  ]);
});

test("a long thread that loads from its end is stored whole and once, however often it is opened", async () => {
  const target = await bridge.target({ virtual: true, lazy: { page: 10 } });
  const { url } = target.site.seed("Long", 30);
  for (let visit = 0; visit < 2; visit++) {
    await target.open();
    await target.ok(["goto", url]);
    await target.ok(["list"]);
    await target.close();
  }
  const found = await target.json(["history", "list"]);
  expect(found).toMatchObject([{ url, complete: true }]);
  const { turns, thread } = await bridge.json(["history", "show", found[0].id]);
  expect([turns.length, thread.length]).toEqual([30, 30]);
});

test("extract --all writes the open conversation's code, artifact and image, which the archive keeps too", async () => {
  const target = await bridge.target();
  target.site.reply([
    "Run:\n\n```python\nprint(1)\n```",
    { artifact: { title: "App", html: "<p>Gadget</p>" } },
    { image: "/image.png" },
  ]);
  await target.ok(["ask", "Make things"]);
  await target.ok(["extract", "--all", "--out", "open"]);
  await target.ok(["export", "--all", "--out", "kept"]);
  for (const out of ["open", "kept"]) {
    const files = filesIn(join(bridge.dir, out));
    expect(files.map((file) => extname(file))).toEqual([".py", ".md", ".png", ".md", ".json"]);
    expect(readFileSync(files[1], "utf8")).toContain("Gadget");
    expect(readFileSync(files[0], "utf8")).toBe("print(1)\n");
  }
  expect(await target.json(["history", "search", "gadget", "--type", "canvas"])).toHaveLength(1);
});
