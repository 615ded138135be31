import { existsSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { writeExport } from "../../../bench/archive/corpus.js";
import { openArchive } from "../../../src/main/archive/archive";
import { Jobs } from "../../../src/main/jobs/jobs";
import { Emitter } from "../../../src/node/emitter";
import { homePaths } from "../../../src/node/paths";
import { filesIn, pngUrl, testArchive } from "./fixtures";

const call = { signal: new AbortController().signal, env: {}, progress() {} };
const capture = {
  target: "site",
  visit: "v",
  site_id: "c",
  title: "Cats",
  from_start: true,
  turns: [
    { key: "1", role: "user", complete: true, blocks: [{ type: "text", text: "Draw a cat" }] },
    { key: "2", role: "assistant", complete: true, blocks: [{ type: "image", alt: "A cat", src: pngUrl }] },
  ],
};

function opened() {
  const { dir } = testArchive();
  const [paths, events, seen] = [homePaths({ AI_CLI_BRIDGE_HOME: join(dir, "home") }), new Emitter(), []];
  events.on(({ type }) => seen.push(type));
  const archive = openArchive({ paths, events, jobs: new Jobs(events), warn() {} });
  onTestFinished(() => archive.close());
  return { archive, dir, paths, seen };
}

test("a capture is announced once, and found by the site's id", async () => {
  const { archive, seen } = opened();
  const id = await archive.capture(capture);
  expect(await archive.capture(capture)).toBe(id);
  expect(seen).toEqual(["archive_changed"]);
  expect([await archive.find("site", "c"), await archive.find("other", "c")]).toEqual([{ id, whole: true }, undefined]);
});

test("a capture is exported without being stored", async () => {
  const { archive, dir, paths } = opened();
  const options = { out: join(dir, "out"), format: "md", zip: false };
  await archive.exportCapture(capture, options, call);
  const files = filesIn(options.out);
  expect(files.map((file) => basename(file))).toEqual(["002-1-a-cat.png", "cats.md", "manifest.json"]);
  expect(readFileSync(files[1], "utf8")).toContain("![A cat](002-1-a-cat.png)");
  expect(await archive.exportCapture(capture, options, call)).toMatchObject({ written: 0, unchanged: 2 });
  expect(existsSync(paths.database)).toBe(false);
});

test("a capture and a search don't wait for an import to end", async () => {
  const { archive, dir } = opened();
  const files = [join(dir, "big.json")];
  writeExport(files[0], 2000);
  await archive.capture({ ...capture, visit: "earlier", site_id: "earlier", turns: capture.turns.slice(1) });
  const cancel = new AbortController();
  let begin;
  const begun = new Promise((resolve) => (begin = resolve));
  const progress = ({ job }) => job.done > 0 && begin();
  const importing = archive.import({ files }, { ...call, signal: cancel.signal, progress });
  await begun;
  const id = await archive.capture(capture);
  expect(await archive.search({ query: "draw", limit: 5, offset: 0 }, call)).toMatchObject([{ id }]);
  cancel.abort();
  await expect(importing).rejects.toMatchObject({ code: "E012" });
});
