import { cpSync, existsSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import Sqlite from "better-sqlite3";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { openPromise } from "yauzl";
import { chatGpt, filesIn, zipOf } from "../main/archive/fixtures";
import { Bridge, repoRoot, until } from "../support";

const noDisplay = { DISPLAY: undefined, WAYLAND_DISPLAY: undefined };
const old = new Bridge(noDisplay);
const [backup, exported] = [join(old.dir, "chats.zip"), join(old.dir, "json")];
const upload = { parts: ["Read it"], metadata: { attachments: [{ id: "file-A1", name: "lease.pdf" }] } };
const lease = [upload, { parts: ["A year"], metadata: { model_slug: "gpt-9" } }];
const secret = chatGpt("secret-1", "Secret", ["Hush"]);

function newHouse() {
  const bridge = new Bridge(noDisplay);
  onTestFinished(() => bridge.dispose());
  return bridge;
}

const contentsOf = (folder) =>
  Object.fromEntries(filesIn(folder).map((file) => [file.slice(folder.length), readFileSync(file, "latin1")]));

async function exportOf(bridge) {
  await bridge.ok(["export", "--all", "--format", "json", "--out", "json"]);
  const { "/manifest.json": _, ...files } = contentsOf(join(bridge.dir, "json"));
  return files;
}

async function entriesOf(path) {
  const [zip, entries] = [await openPromise(path), {}];
  for await (const entry of zip.eachEntry())
    entries[entry.fileName] = await buffer(await zip.openReadStreamPromise(entry));
  return entries;
}

let original;
beforeAll(async () => {
  // It has conversations that panes captured, with versions, a picture and an artifact.
  cpSync(join(repoRoot, "tests/released/fixtures/331de91/home/data"), old.path("data"), { recursive: true });
  old.file("home/data/profiles/chat/Cookies", "session=signed-in");
  const files = {
    "conversations.json": [chatGpt("lease-1", "Lease", lease), secret],
    "file-A1.dat": Buffer.from("%PDF-1"),
  };
  await old.ok(["import", old.file("export.zip", await zipOf(files))]);
  await old.ok(["history", "delete", "secret-1"]);
  // The connection stays open, so that this change is only in the write-ahead log when the backup is made.
  const db = new Sqlite(old.path("data", "history.db"));
  db.exec(`UPDATE conversations SET starred = 1, tags = '["home"]' WHERE title = 'Lease'`);
  db.exec("BEGIN IMMEDIATE; UPDATE conversations SET title = 'Never committed'");
  const backingUp = old.start(["backup", backup]);
  await until(() => existsSync(backup), "the backup");
  db.close();
  expect(await backingUp.done).toMatchObject({ code: 0, stderr: expect.stringContaining("and 4 files") });
  original = await exportOf(old);
});
afterAll(() => old.dispose());

test("a backup is private, holds only the archive, and replaces no file", async () => {
  const names = Object.keys(await entriesOf(backup)).filter((name) => !/^files\/\w\w\/\w{64}$/.test(name));
  expect([names, statSync(backup).mode & 0o777]).toEqual([["history.db", "backup.json"], 0o600]);
  expect(await old.run(["backup", backup])).toMatchObject({ code: 2, stderr: expect.stringContaining("--force") });
});

test("a backup brings every conversation, file, tag and star, and keeps what was deleted out", async () => {
  const bridge = newHouse();
  const { added } = await bridge.json(["import", backup]);
  expect(await exportOf(bridge)).toEqual(original);
  expect(Object.values(original).join()).toMatch(/"starred": true,\s+"tags": \[\s+"home"[^]*"model": "gpt-9"/);
  const again = await bridge.json(["import", backup, exported, bridge.file("a.json", JSON.stringify([secret]))]);
  expect(again).toMatchObject({ added: 0, updated: 0, unchanged: added * 2, skipped: [{ excluded: "deleted" }] });
});

test("a JSON export brings them too", async () => {
  const bridge = newHouse();
  await bridge.ok(["import", exported]);
  expect(await exportOf(bridge)).toEqual(original);
});

test("a backup merges with a conversation that has gone on in the new home", async () => {
  const bridge = newHouse();
  const longer = chatGpt("lease-1", "Lease", [...lease, "And then?"]);
  await bridge.ok(["import", bridge.file("a.json", JSON.stringify([longer]))]);
  expect(await bridge.json(["import", backup])).toMatchObject({ updated: 1 });
  const merged = await bridge.json(["history", "show", "lease-1"]);
  expect(merged).toMatchObject({ complete: true, starred: true, tags: ["home"], thread: ["1", "2", "3"] });
});

test("a damaged backup is refused without harm to the archive, and one that lacks a file says so", async () => {
  const bridge = newHouse();
  const entries = await entriesOf(backup);
  const damaged = await zipOf({ ...entries, "history.db": Buffer.from(entries["history.db"]).fill(0, 5000, 9000) });
  const { code, stderr } = await bridge.run(["import", bridge.file("damaged.zip", damaged)]);
  expect([code, stderr]).toEqual([2, expect.stringMatching(/E014 history.db in .*damaged.zip is damaged/)]);
  expect(stderr).not.toContain("set aside");

  delete entries[Object.keys(entries)[0]];
  expect(await bridge.json(["import", bridge.file("less.zip", await zipOf(entries))])).toMatchObject({ missing: 1 });
});
