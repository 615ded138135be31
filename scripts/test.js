// npm test [-- FILE… | -t NAME | --all | --long]
import { runTests, summary } from "./run-tests.js";
import { main } from "./setup/shell.js";

await main(async () => {
  const totals = await runTests(process.argv.slice(2));
  console.log(summary(totals));
  return totals.failed === 0 && totals.passed + totals.skipped > 0 ? 0 : 1;
});
