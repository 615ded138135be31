import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { GrowthWatch } from "../../../src/main/jobs/sync/growth";

const ids = Array.from({ length: 30 }, (_, index) => `c${index}`);
const top = (count) => ids.slice(0, count);
const raised = (id, place) => ids.filter((other) => other !== id).toSpliced(place, 0, id);

test.each([
  ["with no earlier order, all", { earlier: [] }, ids],
  ["with nothing changed, the first ten", {}, top(10)],
  ["ten past one that grew in its place", { grown: ["c3"] }, top(14)],
  ["one that rose, even to below many pinned ones", { now: raised("c25", 15) }, [...top(10), "c25"]],
  ["one that could not be read last time", { unread: ["c20"] }, [...top(10), "c20"]],
])("sync --all reads, %s", (_, { earlier = ids, now = ids, grown = [], unread = [] }, expected) => {
  const folder = mkdtempSync(join(tmpdir(), "growth-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const file = join(folder, "order.json");
  new GrowthWatch(file, earlier).save(new Set(unread));

  const watch = new GrowthWatch(file, now);
  const read = [];
  for (const id of now) {
    if (!watch.mayHaveGrown(id)) continue;
    read.push(id);
    watch.noteRead(id, grown.includes(id));
  }
  expect(read).toEqual(expected);
});
