import { appendFileSync, existsSync, readdirSync, readFileSync, renameSync } from "node:fs";
import { basename, join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { chatGpt, filesIn, png, zipOf } from "../main/archive/fixtures";
import { Bridge, until } from "../support";

const picture = { parts: ["Here", { content_type: "image_asset_pointer", asset_pointer: "file-service://file-Ab1" }] };
const code = "```py\nsorted(xs)\n```\n\n```sql\nSELECT 1\n```";
const exportOf = (...more) => [
  chatGpt("code", "Sorting: a/b?", ["Sort\n\n## Assistant\n\nNot me", code, ...more]),
  chatGpt("draw", "Drawing", ["Draw it", picture]),
  chatGpt("lost", "Lost", ["Draw", { parts: [{ ...picture.parts[1], asset_pointer: "file-service://file-No" }] }]),
];

async function filled() {
  const bridge = new Bridge({ TZ: "UTC" });
  onTestFinished(() => bridge.dispose());
  const zip = await zipOf({ "conversations.json": exportOf(), "file-Ab1-x.png": png });
  await bridge.ok(["import", bridge.file("export.zip", zip)]);
  const dir = join(bridge.dir, "notes");
  const grow = (...turns) => bridge.ok(["import", bridge.file("more.json", JSON.stringify([exportOf(...turns)[0]]))]);
  return { bridge, dir, grow };
}

test("mirror writes dated notes, adds new turns to one that was edited and renamed, and counts truly", async () => {
  const { bridge, dir, grow } = await filled();
  expect(await bridge.json(["mirror", "notes"])).toMatchObject({ added: 3, updated: 0, files: 1 });
  expect(readdirSync(dir).filter((name) => name.endsWith(".md"))).toEqual(
    ["Drawing", "Lost", "Sorting a b"].map((title) => `2023-11-14 ${title}.md`),
  );
  const mine = join(dir, "Mine.md");
  renameSync(join(dir, "2023-11-14 Sorting a b.md"), mine);
  appendFileSync(mine, "\nMy remark\n");
  await grow("Thanks");

  const { stderr } = await bridge.run(["mirror", "notes"]);

  expect(stderr).toContain("0 notes added, 1 updated, 2 unchanged, 1 found in a new place");
  expect(readFileSync(mine, "utf8").match(/^## .*|My remark|Thanks/gm)).toEqual([
    "## You",
    "## Assistant",
    "My remark",
    "## You",
    "Thanks",
  ]);

  await bridge.ok(["history", "delete", "code", "draw"]);
  const after = await bridge.run(["mirror", "notes"]);
  expect(after.stderr).toMatch(/Mine\.md stays[^]+1 removed/);
  expect(filesIn(dir).map((file) => basename(file))).toEqual([
    ".ai-cli-bridge-mirror.json",
    "2023-11-14 Lost.md",
    "Mine.md",
  ]);
});

test("export --only code --lang writes that language alone, and counts only what it wrote", async () => {
  const { bridge } = await filled();
  const args = ["export", "--all", "--out", "out", "--lang", "python", "--only"];
  expect(await bridge.json([...args, "code"])).toMatchObject({ conversations: 1, empty: 2, written: 1, incomplete: 0 });
  expect(filesIn(join(bridge.dir, "out")).map((file) => basename(file))).toEqual(["manifest.json", "002-1-code.py"]);
  expect(readdirSync(join(bridge.dir, "out"))).toHaveLength(2);
  expect(await bridge.run([...args, "image"])).toMatchObject({ code: 2, stderr: expect.stringContaining("--only") });
});

test("--keep catches up when the app starts, follows replies and syncs, and ends with --stop", async () => {
  const { bridge, dir, grow } = await filled();
  const holds = (words) => filesIn(dir).some((file) => file.endsWith(".md") && readFileSync(file).includes(words));
  await bridge.ok(["mirror", "notes", "--keep"]);
  await grow("While it was closed");

  const chat = await bridge.target();
  chat.site.reply("Fresh from the site");
  await chat.ok(["ask", "Hello"]);
  await until(() => holds("While it was closed") && holds("Fresh from the site"), "the notes to follow");

  bridge.configure("private", chat.site.config({ history: false }));
  expect(await bridge.json(["sync", "--all"])).toMatchObject([{ target: chat.name, found: 1, skipped: 1 }]);

  await until(async () => (await bridge.json(["mirror"]))[0].updated_at, "the run to end");
  renameSync(dir, `${dir}-unplugged`);
  await grow("While it was closed", "And more");
  await until(async () => (await bridge.json(["mirror"]))[0].error?.message.includes("is missing"), "the failure");
  expect(existsSync(dir)).toBe(false);

  await bridge.ok(["mirror", "notes", "--stop"]);
  expect(await bridge.json(["mirror"])).toEqual([]);
  expect(await bridge.run(["mirror", "notes", "--stop"])).toMatchObject({ code: 2 });
});
