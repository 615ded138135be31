import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { root } from "./setup/shell.js";
import { withTestBed } from "./setup/test-bed.js";
import { filesLeftOut } from "./test-sample.js";

const isPath = (arg) => /^[^-].*\.(test|spec)\.tsx?(:\d+)?$|^(\.\/)?tests(\/|$)/.test(arg);
const isWindowTest = (path) => /\.spec\.tsx?(:\d+)?$/.test(path) || /^(\.\/)?tests\/ui\/?$/.test(path);
const windowTests = () =>
  readdirSync(join(root, "tests/ui"))
    .map((name) => `tests/ui/${name}`)
    .filter(isWindowTest);

export const summary = ({ passed, failed, skipped }) =>
  `${passed} passed, ${failed} failed${skipped > 0 ? `, ${skipped} skipped` : ""}`;

/** Runs vitest and Playwright, or only the one that the named files belong to, and returns the totals. */
export async function runTests(argv) {
  const env = argv.includes("--long") ? { BRIDGE_TEST_LONG: "1" } : {};
  const paths = argv.filter(isPath);
  const flags = argv.filter((arg) => arg !== "--long" && arg !== "--all" && !isPath(arg));
  const [specs, files] = [paths.filter(isWindowTest), paths.filter((path) => !isWindowTest(path))];
  const everything = paths.length === 0;
  const leftOut = argv.length === 0 ? filesLeftOut() : [];
  if (leftOut.length > 0) console.log(`Left for \`npm test -- --all\`: ${leftOut.join(", ")}`);

  const reports = mkdtempSync(join(tmpdir(), "bridge-reports-"));
  const totals = { passed: 0, failed: 0, skipped: 0 };
  const add = (code, report, count) => {
    const [passed, failed, skipped] = existsSync(report) ? count(JSON.parse(readFileSync(report, "utf8"))) : [0, 0, 0];
    totals.passed += passed;
    // A file that doesn't load, or a runner that crashes, fails no test of its own.
    totals.failed += Math.max(failed, code === 0 ? 0 : 1);
    totals.skipped += skipped;
  };

  try {
    await withTestBed(async ({ node, electronNode }) => {
      if (everything || files.length > 0) {
        const report = join(reports, "vitest.json");
        const reporters = ["--reporter=default", "--reporter=json", `--outputFile.json=${report}`];
        const excluded = leftOut.map((file) => `--exclude=${file}`);
        const code = await electronNode(
          ["node_modules/vitest/vitest.mjs", "run", ...reporters, ...excluded, ...files, ...flags],
          env,
        );
        add(code, report, (json) => [json.numPassedTests, json.numFailedTests, json.numPendingTests]);
        if (code > 128) return;
      }
      if (everything || specs.length > 0) {
        const report = join(reports, "playwright.json");
        const own = flags.map((flag) => (flag === "-t" ? "--grep" : flag));
        if (everything && own.includes("--grep")) own.push("--pass-with-no-tests");
        const chosen = everything ? windowTests().filter((file) => !leftOut.includes(file)) : specs;
        const code = await node(
          ["node_modules/@playwright/test/cli.js", "test", "--reporter=list,json", ...chosen, ...own],
          {
            ...env,
            PLAYWRIGHT_JSON_OUTPUT_FILE: report,
          },
        );
        add(code, report, ({ stats }) => [stats.expected, stats.unexpected + stats.flaky, stats.skipped]);
      }
    });
  } finally {
    rmSync(reports, { recursive: true, force: true });
  }
  return totals;
}
