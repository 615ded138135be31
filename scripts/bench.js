// npm run bench [-- NAME…]: runs bench/NAME.js, or all of them, and fails when a ratio is past its limit.
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { main, root, SetupError } from "./setup/shell.js";
import { withTestBed } from "./setup/test-bed.js";

await main(() => {
  const folder = join(root, "bench");
  const all = (existsSync(folder) ? readdirSync(folder) : []).flatMap((file) => /^(.+)\.js$/.exec(file)?.[1] ?? []);
  const named = process.argv.slice(2);
  const unknown = named.find((name) => !all.includes(name));
  if (unknown) throw new SetupError(`There is no benchmark "${unknown}". Choose from: ${all.join(", ")}.`);

  return withTestBed(async ({ electronNode }) => {
    let worst = 0;
    for (const name of named.length > 0 ? named : all) {
      worst = Math.max(worst, await electronNode(["scripts/run-bench.js", name]));
      if (worst > 128) break;
    }
    return worst;
  });
});
