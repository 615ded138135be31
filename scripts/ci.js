// Every check, and the tests of `npm test`. A failed check counts as one failure; the last line is always the totals.
import { runTests, summary } from "./run-tests.js";
import { ensureDependencies } from "./setup/dependencies.js";
import { step } from "./setup/shell.js";

const checks = [
  ["check:format"],
  ["check:lint"],
  ["check:types"],
  ["check:python"],
  ["check:unused"],
  ["check:docs", "--if-present"],
];

let totals = { passed: 0, failed: 0, skipped: 0 };
try {
  ensureDependencies();
  // The tests come first because they build, and the docs are checked against the build.
  totals = await runTests(process.argv.slice(2));
  for (const check of checks) {
    const ok = step("npm", ["run", "--silent", ...check], { stdio: "inherit" });
    console.log(`${ok ? "ok" : "FAILED"} ${check[0]}`);
    if (!ok) totals.failed++;
  }
} catch (error) {
  console.error(error);
  totals.failed++;
}
console.log(summary(totals));
process.exitCode = totals.failed === 0 && totals.passed > 0 ? 0 : 1;
