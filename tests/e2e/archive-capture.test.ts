import { afterAll, expect, test } from "vitest";
import { drawing } from "../main/archive/fixtures";
import { Bridge } from "../support";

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

test("a target with history off stores nothing", async () => {
  const target = await bridge.target({}, { history: false });
  target.site.reply("Private answer");
  expect(await target.ok(["ask", "Private question"])).toBe("Private answer\n");
  await target.close();
  expect(await bridge.json(["history", "search", "private"])).toEqual([]);
});
