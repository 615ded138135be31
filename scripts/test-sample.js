// The slow test files. Together they would take CI past its time, so it runs a few from each group.
import { createHash } from "node:crypto";
import { spawnSync } from "node:child_process";
import { root } from "./setup/shell.js";

const endToEnd = (names) => names.map((name) => `tests/e2e/${name}.test.ts`);

/** Files of like length are grouped, so that every sample takes about the same time. */
const groups = [
  {
    take: 2,
    files: endToEnd([
      "added-sites",
      "any-site",
      "batch",
      "faults",
      "hosts",
      "jobs",
      "programs",
      "redesigns",
      "reply-endings",
      "sessions",
      "side-by-side",
      "verify",
    ]),
  },
  {
    take: 5,
    files: endToEnd([
      "archive",
      "archive-capture",
      "archive-deletion",
      "archive-recall",
      "bad-input",
      "bare-pages",
      "captures",
      "delivery",
      "desktop-apps",
      "exchange-faults",
      "fixes",
      "flow-logic",
      "flows",
      "lifecycle",
      "mcp",
      "mirror",
      "model-help",
      "observe",
      "prompt-arrival",
      "prompts",
      "schedules",
      "sync",
      "third-party",
      "wayland",
    ]),
  },
  {
    take: 2,
    files: ["chat", "flows", "jobs-settings", "library", "pane-tasks", "sessions"].map(
      (name) => `tests/ui/${name}.spec.ts`,
    ),
  },
];

/** The slow files that this commit leaves out. The commit is the seed, so a run can be repeated and each file has its turn. */
export function filesLeftOut() {
  const seed = spawnSync("git", ["rev-parse", "HEAD"], { cwd: root, encoding: "utf8" }).stdout ?? "";
  const rank = (file) => createHash("sha256").update(`${seed}${file}`).digest().readUInt32BE();
  return groups.flatMap(({ take, files }) => files.toSorted((a, b) => rank(a) - rank(b)).slice(take));
}
