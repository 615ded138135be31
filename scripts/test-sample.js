// The end-to-end files that take over a minute each. Together they would take CI past its time, so it runs a sample.
import { createHash } from "node:crypto";
import { spawnSync } from "node:child_process";
import { root } from "./setup/shell.js";

const bigRuns = [
  "added-sites",
  "any-site",
  "archive",
  "batch",
  "captures",
  "faults",
  "hosts",
  "redesigns",
  "side-by-side",
  "sync",
  "verify",
].map((name) => `tests/e2e/${name}.test.ts`);
const sampleSize = 3;

/** The big runs that this commit leaves out. The commit is the seed, so a run can be repeated and each file has its turn. */
export function filesLeftOut() {
  const seed = spawnSync("git", ["rev-parse", "HEAD"], { cwd: root, encoding: "utf8" }).stdout ?? "";
  const rank = (file) => createHash("sha256").update(`${seed}${file}`).digest().readUInt32BE();
  return bigRuns.toSorted((a, b) => rank(a) - rank(b)).slice(sampleSize);
}
