import { existsSync, lstatSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { notice, root, SetupError, step } from "./shell.js";

const packagesIn = (path) => (existsSync(path) ? JSON.parse(readFileSync(path, "utf8")).packages : {});

/** Installs the npm packages unless the ones in place are those of the lock file. */
export function ensureDependencies() {
  const modules = join(root, "node_modules");
  // A link is shared with another checkout, and `npm ci` would empty it.
  if (lstatSync(modules, { throwIfNoEntry: false })?.isSymbolicLink()) return;

  const installed = packagesIn(join(modules, ".package-lock.json"));
  const stale = Object.entries(packagesIn(join(root, "package-lock.json"))).some(
    ([path, wanted]) => path !== "" && !wanted.optional && installed[path]?.version !== wanted.version,
  );
  if (!stale) return;

  notice("Installing npm packages…");
  if (!step("npm", ["ci", "--include=dev", "--no-audit", "--no-fund", "--loglevel=error"])) {
    throw new SetupError("`npm ci` failed. Check the connection to your npm registry, then retry.");
  }
}
