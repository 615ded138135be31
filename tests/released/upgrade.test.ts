import { cpSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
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
