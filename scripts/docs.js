// npm run docs: writes the references, and the Python client's types, from the source. With --check, it only fails if they are stale.
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { format, resolveConfig } from "prettier";
import { runnerImport } from "vite";
import { cliReference } from "./docs/cli.js";
import { withConfigTables } from "./docs/config.js";
import { protocolReference } from "./docs/protocol.js";
import { pythonSources } from "./docs/python.js";
import { main, notice, root } from "./setup/shell.js";

const source = async (path) => (await runnerImport(join(root, "src", path), { root, logLevel: "warn" })).module;

const { methods } = await source("shared/methods/index.ts");
const python = pythonSources((await source("main/rpc/open-rpc.ts")).openRpcDocument(Object.keys(methods)));

const pages = {
  "docs/cli.md": async () => cliReference((await source("cli/program.ts")).createProgram()),
  "docs/protocol.md": async () =>
    protocolReference({
      methods,
      ...(await source("shared/methods/protocol.ts")),
      ...(await source("shared/errors.ts")),
    }),
  "docs/config.md": async (text) => withConfigTables(text, await source("shared/config.ts")),
  "python/src/ai_cli_bridge/types.py": () => python["types.py"],
  "python/src/ai_cli_bridge/_methods.py": () => python["_methods.py"],
};

await main(async () => {
  let stale = 0;
  for (const [name, write] of Object.entries(pages)) {
    const filepath = join(root, name);
    const before = existsSync(filepath) ? readFileSync(filepath, "utf8") : "";
    const text = await write(before);
    const after = name.endsWith(".md") ? await format(text, { ...(await resolveConfig(filepath)), filepath }) : text;
    if (after === before) continue;
    if (process.argv.includes("--check")) {
      notice(`${name} is stale. Run \`npm run docs\`.`);
      stale++;
    } else writeFileSync(filepath, after);
  }
  return stale > 0 ? 1 : 0;
});
