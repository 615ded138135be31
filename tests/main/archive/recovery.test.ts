import { existsSync, readdirSync, readFileSync, truncateSync, writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { recover } from "../../../src/main/archive/recovery/recover";
import { Database } from "../../../src/main/archive/store/database";
import { fileIdOf } from "../../../src/main/archive/store/file-id";
import { chatGpt, pngUrl, testArchive } from "./fixtures";

const pageSize = 4096;
const turnsOf = (number) =>
  Array.from({ length: 6 }, (_, turn) => `word${number} turn ${turn} ${"é ".repeat(turn ** 5)}`);
const conversations = Array.from({ length: 40 }, (_, number) => chatGpt(`c${number}`, `T${number}`, turnsOf(number)));

/** Fills an archive, lets `harm` at its closed file, and recovers it. */
async function recovered(harm) {
  const archive = testArchive();
  const { store } = archive;
  await archive.import(conversations);
  archive.see("v", ["u1 Draw", ["a1 Here", { blocks: [{ type: "image", src: pngUrl }] }]]);
  const [before, path] = [archive.all(), store.db.path];
  const pages = store.db.all("SELECT name, pageno, pagetype FROM dbstat");
  store.db.close();
  const wipe = (name, type, which = 0) => {
    const { pageno } = pages.filter((page) => page.name === name && page.pagetype === type).at(which);
    writeFileSync(path, readFileSync(path).fill(0, (pageno - 1) * pageSize, pageno * pageSize));
  };
  harm({ path, wipe });
  const notice = recover(path, fileIdOf(path));
  store.db = new Database(path);
  expect(store.db.sqlite.pragma("integrity_check", { simple: true })).toBe("ok");
  return { archive, before, notice };
}

test.for(["turn_index_data", "title_index_config", "conversations_by_time", "turn_files"])(
  "damage to %s costs nothing",
  async (name) => {
    const { archive, before, notice } = await recovered(({ wipe }) => wipe(name, "leaf"));
    expect([notice, archive.all()]).toEqual([{ kind: "index_rebuilt" }, before]);
    expect([archive.search("word7").length, archive.store.db.all("SELECT * FROM turn_files").length]).toEqual([1, 1]);
    expect(readdirSync(archive.dir).filter((file) => /damaged|recovering/.test(file))).toEqual([]);
  },
);

test.for([
  ["the first page", ({ wipe }) => wipe("sqlite_schema", "internal")],
  ["the page above the turns", ({ wipe }) => wipe("turns", "internal")],
])("every turn is found without %s", async ([, harm]) => {
  const { archive, before, notice } = await recovered(harm);
  expect([notice, archive.all()]).toMatchObject([{ kind: "recovered", conversations: 41, partial: 0 }, before]);
  expect(existsSync(notice.damaged_copy)).toBe(true);
});

test("a lost page of turns costs only those, and importing again brings them back", async () => {
  const { archive, before, notice } = await recovered(({ wipe }) => wipe("turns", "leaf", 10));
  const harmed = archive.all().filter(({ complete }) => !complete);
  expect([notice.partial, harmed.length > 0, harmed.length < 3]).toEqual([harmed.length, true, true]);
  const others = (all) => all.filter(({ id }) => !harmed.some((each) => each.id === id));
  expect(others(archive.all())).toEqual(others(before));

  await archive.import(conversations);
  for (const { id, site_id } of harmed) {
    expect(archive.tree(id).map((line) => line.trimStart())).toEqual(turnsOf(site_id.slice(1)));
    expect(archive.show(id).complete).toBe(true);
  }
});

test("turns whose conversation is lost get a new one", async () => {
  const { archive, notice } = await recovered(({ wipe }) => wipe("conversations", "leaf"));
  expect(notice).toMatchObject({ conversations: 41 });
  expect(archive.search("word0")).toMatchObject([{ target: "recovered", title: "word0 turn 0", complete: false }]);
});

test("a file that was cut short keeps its first part", async () => {
  const { archive, before } = await recovered(({ path }) => truncateSync(path, readFileSync(path).length / 2 + 100));
  expect(archive.show("c0")).toEqual(before[0]);
});
