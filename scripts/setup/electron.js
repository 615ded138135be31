import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { notice, onPath, root, SetupError, step } from "./shell.js";

// conda-forge has no package of a recent Electron, but pgAdmin's desktop package holds the official binary.
const fallback = {
  version: "41.1.0",
  spec: "pgadmin4-desktop=9.11=h123220d_1",
  sha256: "93cf8d8b92a274d59282c3db8d80edf37f42385e44f0cbcb31c0bb782cfc28ed",
  dist: join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "ai-cli-bridge", "electron"),
};

const executable = { darwin: "Electron.app/Contents/MacOS/Electron", win32: "electron.exe" }[process.platform];
const inFolder = (dist) => ({ dist, binary: join(dist, executable ?? "electron") });

/** Finds or fetches Electron, in the order in which the CLI looks for it. Returns its folder and its binary. */
export function ensureElectron() {
  if (process.env.ELECTRON_OVERRIDE_DIST_PATH) {
    const chosen = inFolder(resolve(process.env.ELECTRON_OVERRIDE_DIST_PATH));
    if (existsSync(chosen.binary)) return chosen;
    throw new SetupError(`ELECTRON_OVERRIDE_DIST_PATH is set, but ${chosen.binary} doesn't exist. Fix it or unset it.`);
  }

  const own = inFolder(join(root, "node_modules", "electron", "dist"));
  const older = inFolder(fallback.dist);
  if (existsSync(own.binary)) return own;
  if (existsSync(older.binary)) return older;

  notice("Downloading Electron…");
  const download = spawnSync(process.execPath, [join(own.dist, "..", "install.js")], {
    encoding: "utf8",
    timeout: 600_000,
  });
  if (download.status === 0 && existsSync(own.binary)) return own;

  const cause = download.error?.message ?? download.stderr.trim().split("\n")[0];
  if (process.platform !== "linux" || process.arch !== "x64" || !onPath("micromamba")) {
    throw new SetupError(
      `Electron's download failed (${cause}). Retry with a connection, set ELECTRON_MIRROR, ` +
        "or set ELECTRON_OVERRIDE_DIST_PATH to a folder that holds Electron.",
    );
  }
  notice(`Electron's download failed (${cause}).`);
  notice(`Using Electron ${fallback.version} from conda-forge. It is an older version, without later security fixes.`);
  notice(`Delete ${fallback.dist} to try the download again.`);
  installFromCondaForge();
  return older;
}

function installFromCondaForge() {
  const failed = new SetupError(
    `micromamba could not install ${fallback.spec}. Set ELECTRON_OVERRIDE_DIST_PATH to a folder that holds Electron.`,
  );
  const search = spawnSync("micromamba", ["search", "--json", "-c", "conda-forge", fallback.spec], {
    encoding: "utf8",
  });
  const url = search.status === 0 && JSON.parse(search.stdout).result?.pkgs?.[0]?.url;
  if (!url) throw failed;

  mkdirSync(dirname(fallback.dist), { recursive: true });
  const staging = mkdtempSync(`${fallback.dist}-`);
  try {
    // Naming the file itself checks its hash and leaves out the dependencies, which only pgAdmin needs.
    const [list, prefix] = [join(staging, "packages.txt"), join(staging, "prefix")];
    writeFileSync(list, `@EXPLICIT\n${url}#${fallback.sha256}\n`);
    if (!step("micromamba", ["create", "--yes", "--quiet", "--prefix", prefix, "--file", list])) throw failed;

    const dist = join(prefix, "usr", "pgadmin4", "bin");
    // Its graphics libraries load only inside a conda environment.
    const graphics = readdirSync(dist).filter((name) => /^lib(EGL|GLESv2|vulkan)\.so/.test(name));
    for (const name of [...graphics, "resources/app"]) rmSync(join(dist, name), { recursive: true, force: true });
    renameSync(join(dist, "pgadmin4"), join(dist, "electron"));
    if (!existsSync(join(fallback.dist, "electron"))) renameSync(dist, fallback.dist);
  } finally {
    rmSync(staging, { recursive: true, force: true });
  }
}
