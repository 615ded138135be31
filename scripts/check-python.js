// npm run check:python: lints all of the Python code, and checks the types of the client and its example.
import { join } from "node:path";
import { pythonTool } from "./setup/python.js";
import { main, root, step } from "./setup/shell.js";

const example = "../examples/compare.py";

await main(() => {
  const results = [
    ["ruff", "format", "--check", "--config", "pyproject.toml", ".", example],
    ["ruff", "check", "--config", "pyproject.toml", ".", "../examples"],
    ["mypy", "src", example],
  ].map(([tool, ...args]) => step(pythonTool(tool), args, { cwd: join(root, "python") }));
  return results.every(Boolean) ? 0 : 1;
});
