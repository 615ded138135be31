import { cpSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import Sqlite from "better-sqlite3";
import { expect, onTestFinished, test } from "vitest";
import { migrations } from "../../src/main/archive/store/migrations";
import { filesIn } from "../main/archive/fixtures";
import { Bridge, repoRoot } from "../support/bridge";

function ownBridge() {
  const bridge = new Bridge({ DISPLAY: undefined, WAYLAND_DISPLAY: undefined, TZ: "UTC" });
  onTestFinished(() => bridge.dispose());
  return bridge;
}

/** Each conversation as a document with its files, less our own ids, which depend on what was stored first. */
async function documentsOf(bridge) {
  await bridge.ok(["export", "--all", "--out", "out"]);
  return filesIn(join(bridge.dir, "out"))
    .filter((file) => !file.endsWith("manifest.json"))
    .map((file) => readFileSync(file, "utf8").replace(/^id: .*|\b\d{3}-\d+-/gm, ""))
    .sort();
}

test("importing again gives what the release stored all that a first import has today", async () => {
  const samples = join(repoRoot, "tests", "e2e", "fixtures", "exports");
  const importing = ["import", ...readdirSync(samples).map((name) => join(samples, name))];
  const [upgraded, fresh] = [ownBridge(), ownBridge()];
  cpSync(join(import.meta.dirname, "fixtures", "331de91-imports"), upgraded.path("data"), { recursive: true });

  const { stderr } = await fresh.run(importing);
  expect(stderr).toContain("18 added, 0 updated, 0 unchanged, 0 skipped; parts of turns: 1 missing");
  expect(stderr).toContain("The export lacks 1 file");
  expect(await upgraded.json(importing)).toMatchObject({ added: 1, updated: 9, unchanged: 8 });
  expect(await documentsOf(upgraded)).toEqual(await documentsOf(fresh));
});

/** Loaded into the archive's process, it has that killed once this SQL has run, with its pages spilt to the log. */
const killAfter = (sql) => `
  if (!require("node:worker_threads").isMainThread) {
    const { prototype } = require(${JSON.stringify(join(repoRoot, "node_modules", "better-sqlite3"))});
    const { exec } = prototype;
    prototype.exec = function (sql) {
      exec.call(this, "PRAGMA cache_size = 1");
      exec.call(this, sql);
      if (sql === ${JSON.stringify(sql)}) process.kill(process.pid, "SIGKILL");
      return this;
    };
  }`;

test("the release's archive migrates whole after being killed in each migration", async () => {
  const bridge = ownBridge();
  const fixture = join(import.meta.dirname, "fixtures", "331de91");
  cpSync(join(fixture, "home"), bridge.home, { recursive: true });
  // What a kill during the copy that precedes the migrations leaves.
  bridge.file("home/data/history.db.v1.backup.part", "SQLite format 3\0 and no more");
  for (const sql of migrations.slice(1)) {
    const env = { NODE_OPTIONS: `--require ${JSON.stringify(bridge.file("kill.cjs", killAfter(sql)))}` };
    expect((await bridge.run(["history", "list"], { env })).code, sql).not.toBe(0);
  }

  await bridge.ok(["export", "--all", "--format", "json", "--only", "text", "--out", "out"]);
  const documents = filesIn(join(bridge.dir, "out")).map((file) => JSON.parse(readFileSync(file, "utf8")));
  const { conversations, searches } = JSON.parse(readFileSync(join(fixture, "expected.json"), "utf8"));
  for (const each of conversations) expect(documents.find(({ id }) => id === each.id)).toMatchObject(each);
  const [query, ids] = Object.entries(searches)[0];
  expect((await bridge.json(["history", "search", query])).map(({ id }) => id).sort()).toEqual(ids.sort());

  for (const [name, version] of [
    ["history.db", migrations.length],
    ["history.db.v1.backup", 1],
  ]) {
    const db = new Sqlite(bridge.path("data", name));
    const state = ["user_version", "integrity_check"].map((pragma) => db.pragma(pragma, { simple: true }));
    db.close();
    expect(state).toEqual([version, "ok"]);
  }
});
