// npm's `prepare`: builds when the package is packed, linked, or installed from git or a folder.
import { lstatSync, mkdirSync, realpathSync, unlinkSync } from "node:fs";
import { join } from "node:path";
import { ensureDependencies } from "./setup/dependencies.js";
import { ensureBuild } from "./setup/fresh-build.js";
import { main, root } from "./setup/shell.js";

const { env } = process;
const global = env.npm_config_global === "true" || env.npm_config_location === "global";
const isRoot = (path) => path !== undefined && realpathSync(path) === realpathSync(root);

// To prepare a clone, npm runs `npm install` in it, which inherits --global and so links the clone into the prefix.
// The package would then be unpacked through that link, into a folder that is about to be deleted. Making the link
// also discards whatever was unpacked there already. That is why package.json has a `bundleDependencies`: npm unpacks
// such a package before its other dependencies, instead of at the same time.
function undoGlobalLink() {
  const link = join(
    env.npm_config_global_prefix,
    process.platform === "win32" ? "" : "lib",
    "node_modules",
    env.npm_package_name,
  );
  if (!lstatSync(link, { throwIfNoEntry: false })?.isSymbolicLink() || !isRoot(link)) return;
  unlinkSync(link);
  mkdirSync(link);
}

await main(() => {
  // npm runs this script once more on the clone, when it packs it.
  if (global && env._PACOTE_NO_PREPARE_) return undoGlobalLink();
  const forCheckout = !global && isRoot(env.npm_config_local_prefix) && !/^(pack|publish|link)$/.test(env.npm_command);
  if (forCheckout) return;
  // These were meant for the outer command, and would misdirect the one that fetches the build tools.
  for (const name of ["global", "location", "prefix", "dry_run", "json", "omit"]) delete env[`npm_config_${name}`];
  ensureDependencies();
  ensureBuild();
});
