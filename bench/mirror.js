// Bringing a mirror of 10,000 conversations up to date after one new turn, against writing it.
import assert from "node:assert/strict";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { writeExport } from "./archive/corpus.js";
import { withHost } from "./archive/host.js";

const conversations = Number(process.env.BRIDGE_BENCH_CONVERSATIONS ?? 10_000);
const rounds = 3;
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** An export of one conversation with this many turns. */
function growing(turns) {
  const mapping = {};
  for (let turn = 0; turn < turns; turn++) {
    const content = { content_type: "text", parts: [`Turn ${turn}`] };
    const message = { id: `m${turn}`, author: { role: turn % 2 ? "assistant" : "user" }, content };
    mapping[message.id] = { id: message.id, parent: turn > 0 ? `m${turn - 1}` : null, message };
  }
  const times = { create_time: 1_800_000_000, update_time: 1_800_000_000 + turns };
  return JSON.stringify([{ id: "growing", title: "Growing", ...times, current_node: `m${turns - 1}`, mapping }]);
}

export default async function () {
  const folder = mkdtempSync(join(tmpdir(), "bridge-bench-"));
  const [file, home] = [join(folder, "export.json"), join(folder, "home")];
  const importFile = () => withHost(home, (call) => call("import", { files: [file] }));
  // Each run is one call to a process of its own, so neither side finds anything in memory.
  const timeMirror = async (dir, expected) => {
    const { value } = await withHost(home, async (call) => {
      const start = performance.now();
      const { added, updated } = await call("mirror", { dir });
      assert.deepEqual({ added, updated }, expected);
      return performance.now() - start;
    });
    return value;
  };
  const grow = (turns) => {
    writeFileSync(file, growing(turns));
    return importFile();
  };
  try {
    writeExport(file, conversations - 1);
    await importFile();
    await grow(20);
    const [writes, updates] = [[], []];
    for (let round = 1; round <= rounds; round++) {
      const dir = join(folder, `notes-${round}`);
      writes.push(await timeMirror(dir, { added: conversations, updated: 0 }));
      await grow(20 + round);
      updates.push(await timeMirror(dir, { added: 0, updated: 1 }));
    }
    const [write, update] = [median(writes), median(updates)];
    return [
      {
        name: "mirror after one new turn / writing it",
        value: update / write,
        limit: { max: 1 / 20 },
        detail: `${Math.round(update)} ms against ${Math.round(write)} ms, ${conversations} conversations`,
      },
    ];
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
