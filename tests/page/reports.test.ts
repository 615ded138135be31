import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { startPageScript } from "./page-script";
import { replay } from "./replay-report";

const script = await startPageScript();
afterAll(() => script.close());

const folder = join(import.meta.dirname, "reports");
const read = (...path) => JSON.parse(readFileSync(join(...path), "utf8"));

// Each file is a report as `verify` wrote it. One for a site without a preset needs its mended selectors added as `mended`.
test.for(readdirSync(folder))("%s: the selectors that failed are mended", async (file) => {
  const report = read(folder, file);
  const mended =
    report.mended ?? read(import.meta.dirname, "../../resources/targets", `${report.preset}.json`).selectors;
  const failures = report.checks.filter(({ page }) => page);
  let unmatched = 0;
  for (const check of failures) {
    const [then, now] = [await replay(script, check, report.selectors), await replay(script, check, mended)];
    for (const part of check.parts.filter((part) => check.page.matches[part] === 0)) {
      unmatched++;
      expect(then[part], `${part}, as reported`).toBe(0);
      expect(now[part] ?? 0, `${part}, as mended`).toBeGreaterThan(0);
    }
  }
  expect(unmatched, "parts that matched nothing; any other fault needs a page case").toBeGreaterThan(0);
});
