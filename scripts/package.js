// npm run package [-- --allow-outdated-electron]: builds this system's package in dist/, with Electron inside it.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { manifest } from "./package/contents.js";
import { makeDeb } from "./package/deb.js";
import { ensureDependencies } from "./setup/dependencies.js";
import { ensureElectron } from "./setup/electron.js";
import { main, notice, root, SetupError } from "./setup/shell.js";

const allowOutdated = "--allow-outdated-electron";

await main(async () => {
  const flags = process.argv.slice(2);
  const unknown = flags.find((flag) => flag !== allowOutdated);
  if (unknown) throw new SetupError(`There is no option ${unknown}. The only one is ${allowOutdated}.`);
  ensureDependencies();
  const { dist } = ensureElectron();
  if (!existsSync(join(dist, "version"))) throw new SetupError(`${dist} has no version file. Use a whole Electron.`);
  const version = readFileSync(join(dist, "version"), "utf8").trim().replace(/^v/, "");
  const wanted = parseInt(manifest.dependencies.electron.replace(/^\D+/, ""));
  if (parseInt(version) < wanted && !flags.includes(allowOutdated)) {
    throw new SetupError(
      `Electron ${version} in ${dist} is out of date, and a package of it would lack later security fixes. Delete that ` +
        `folder or unset ELECTRON_OVERRIDE_DIST_PATH to get Electron ${wanted}, or run \`npm run package -- ${allowOutdated}\`.`,
    );
  }

  notice(`Packing, with Electron ${version}…`);
  const out = join(root, "dist");
  if (process.platform === "linux") return console.log(await makeDeb(dist, out));
  const { makeBundle } = await import("./package/bundle.js");
  console.log(await makeBundle({ platform: process.platform, arch: process.arch, electronVersion: version, out }));
});
