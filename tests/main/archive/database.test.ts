import { existsSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { archiveFault } from "../../../src/main/archive/faults";
import { Database } from "../../../src/main/archive/store/database";
import { migrations } from "../../../src/main/archive/store/migrations";
import { testArchive } from "./fixtures";

const versionOf = (db) => db.sqlite.pragma("user_version", { simple: true });

test.each(migrations.map((_, version) => version))("a database of version %i opens", (version) => {
  const path = join(testArchive().dir, "old.db");
  new Database(path, migrations.slice(0, version)).close();
  const db = new Database(path);
  expect([versionOf(db), db.all("SELECT * FROM conversations")]).toEqual([migrations.length, []]);
  db.close();
});

test("a migration is backed up first, and one that fails changes nothing", () => {
  const { store, see } = testArchive();
  see("v", ["u1 Hi"]);
  expect(() => new Database(store.db.path, [...migrations, "DELETE FROM turns", "nonsense"])).toThrow("syntax");
  expect([versionOf(store.db), store.db.all("SELECT text FROM turns")]).toEqual([migrations.length, [{ text: "Hi" }]]);

  new Database(store.db.path, [...migrations, "DELETE FROM turns"]).close();
  const backup = `${store.db.path}.v${migrations.length}.backup`;
  expect([statSync(backup).mode & 0o777, existsSync(`${backup}.part`)]).toEqual([0o600, false]);
  const copy = new Database(backup);
  expect(copy.all("SELECT text FROM turns")).toEqual([{ text: "Hi" }]);
  copy.close();
});

test.each([
  ["max_page_count = 1", "disk is full"],
  ["query_only = ON", "read-only"],
])("a database that can't be written (%s) is E010 and loses nothing", (pragma, cause) => {
  const { store, see, tree } = testArchive();
  see("v", ["u1 Hi"]);
  store.db.sqlite.pragma(pragma);
  let fault;
  try {
    see("v", ["u1 Hi", `a1 ${"long ".repeat(50_000)}`]);
  } catch (error) {
    fault = archiveFault(error, store.db.path);
  }
  expect(fault).toMatchObject({ code: "E010", message: expect.stringContaining(cause) });
  expect(tree()).toEqual(["Hi"]);
});
