// node scripts/soak.js [COUNT]: that many exchanges (2,000) over three panes; fails on a wrong reply or growing memory.
import { main, SetupError } from "./setup/shell.js";
import { withTestBed } from "./setup/test-bed.js";

await main(() => {
  const count = process.argv[2] ?? "2000";
  if (!/^\d+$/.test(count) || Number(count) < 60)
    throw new SetupError(`"${count}" is no count of exchanges. Give a whole number, 60 or more.`);
  if (process.platform !== "linux") throw new SetupError("The soak reads memory from /proc, so it needs Linux.");
  return withTestBed(({ electronNode }) =>
    electronNode(["scripts/run-bench.js", "soak/exchanges"], { BRIDGE_SOAK_COUNT: count }),
  );
});
