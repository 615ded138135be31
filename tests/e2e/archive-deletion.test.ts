import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { chatGpt, drawing } from "../main/archive/fixtures";
import { Bridge, gate } from "../support";

const bridge = new Bridge();
afterAll(() => bridge.dispose());

const respond = (prompt) => `Re ${prompt}`;

async function archived(target) {
  const found = await target.json(["history", "list"]);
  return Promise.all(found.map(async ({ id }) => drawing(await bridge.json(["history", "show", id]))));
}

const onDisk = async (word) => (await bridge.shell(`grep -rlai ${word} home/data/history.db* home/logs`)).stdout;

async function reopen(target, url) {
  await target.close();
  await target.open();
  await target.ok(["goto", url]);
  await target.ok(["list"]);
}

test("a deleted conversation stays deleted after a wait, a new pane and a sync, until it is restored", async () => {
  const target = await bridge.target({ respond });
  const [{ conversation_id, conversation_url }] = await target.json(["ask", "Quokka"]);
  await bridge.ok(["history", "delete", conversation_id]);

  expect((await target.json(["wait"])).flat()[0]).not.toHaveProperty("conversation_id");
  await reopen(target, conversation_url);
  const synced = await target.run(["sync"]);
  expect(synced).toMatchObject({ code: 0, stderr: expect.stringMatching(/Skipped .*deleted.*--restore-deleted/) });
  expect([await archived(target), await onDisk("quokka")]).toEqual([[], ""]);

  await target.ok(["ask", "Later"]);
  await target.site.person.send("Typed");
  await expect.poll(() => archived(target)).toEqual([["Later", " Re Later", "  Typed", "   Re Typed"]]);
  expect(await onDisk("quokka")).toBe("");

  await target.ok(["sync", "--restore-deleted"]);
  expect((await archived(target)).map((turns) => turns.map((line) => line.trim()))).toEqual([
    ["Quokka", "Re Quokka", "Later", "Re Later", "Typed", "Re Typed"],
  ]);
});

test("deleting removes a conversation's failure screenshots, and its text in a round that is still running", async () => {
  const target = await bridge.target();
  const hold = gate();
  const screenshots = () => readdirSync(bridge.path("logs")).filter((file) => file.endsWith(`-${target.name}.png`));
  const fail = async (...args) => JSON.parse((await target.run(["ask", "--json", ...args])).stdout)[0];
  target.site.reply(["Half ", { cut: "Something went wrong" }], ["Half ", { cut: "Something went wrong" }]);
  await fail("Kept");
  const kept = screenshots();
  const { conversation_id } = await fail("--new", "Axolotl");
  expect(screenshots()).toHaveLength(2);
  await bridge.ok(["history", "delete", conversation_id]);
  expect(screenshots()).toEqual(kept);

  target.site.reply(["Numbat ", { until: hold.opened }, "ends."]);
  const job = (await target.ok(["ask", "--detach", "--session", "running", "Pangolin"])).trim();
  await expect.poll(() => bridge.json(["history", "search", "numbat"])).toHaveLength(1);
  await bridge.ok(["history", "delete", (await bridge.json(["history", "search", "numbat"]))[0].id]);
  hold.open();
  await bridge.run(["wait", job]);
  await expect.poll(() => bridge.ok(["sessions", "show", "running"])).not.toMatch(/Pangolin|Numbat/);
  expect(await onDisk("-e axolotl -e pangolin -e numbat")).toBe("");
});

test("turns made while history was off are not stored once it is on", async () => {
  const target = await bridge.target({ respond });
  const setHistory = (history) => bridge.configure(target.name, target.site.config({ history }));
  const [{ conversation_url }] = await target.json(["ask", "Before"]);
  setHistory(false);
  await target.ok(["ask", "Okapi"]);
  setHistory(true);
  await target.ok(["ask", "After"]);
  await reopen(target, conversation_url);
  await target.ok(["ask", "Last"]);
  expect((await target.run(["sync", "--restore-deleted"])).stderr).toContain("while history was off");

  const [{ id }] = await target.json(["history", "list"]);
  const { turns, complete } = await bridge.json(["history", "show", id]);
  expect(turns.map(({ blocks, after_gap }) => (after_gap ? "… " : "") + blocks[0].text)).toEqual([
    "Before",
    "Re Before",
    "… After",
    "Re After",
    "Last",
    "Re Last",
  ]);
  expect([complete, await onDisk("okapi")]).toEqual([false, ""]);
});

test("an import skips what was deleted, says so, and restores it when asked", async () => {
  const file = join(bridge.dir, "conversations.json");
  writeFileSync(
    file,
    JSON.stringify([chatGpt("gone", "Tapirs", ["Tapir?", "Yes"]), chatGpt("kept", "Cats", ["Cat?"])]),
  );
  await bridge.ok(["import", file]);
  await bridge.ok(["history", "delete", "gone"]);
  expect(await bridge.json(["import", "-t", "elsewhere", file])).toMatchObject({
    added: 0,
    unchanged: 1,
    skipped: [{ name: "Tapirs", excluded: "deleted" }],
  });
  expect(await onDisk("tapir")).toBe("");
  expect(await bridge.json(["import", file, "--restore-deleted"])).toMatchObject({ added: 1, skipped: [] });
  expect(await bridge.json(["import", file])).toMatchObject({ unchanged: 2, skipped: [] });
});
