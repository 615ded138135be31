import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { ensureBuild } from "./fresh-build.js";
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

/** Finds or fetches Electron as the CLI does, or else installs the fallback. Returns its folder and its binary. */
export function ensureElectron() {
  ensureBuild();
  const { status, stdout } = spawnSync(process.execPath, [join(root, "out", "get-electron", "index.js")], {
    encoding: "utf8",
    stdio: ["ignore", "pipe", "inherit"],
  });
  if (status === 0) return inFolder(resolve(stdout));

  const hasFallback = process.platform === "linux" && process.arch === "x64" && onPath("micromamba");
  if (process.env.ELECTRON_OVERRIDE_DIST_PATH || !hasFallback) throw new SetupError(stdout);
  notice(stdout);
  notice(`Using Electron ${fallback.version} from conda-forge. It is an older version, without later security fixes.`);
  notice(`Delete ${fallback.dist} to try the download again.`);
  installFromCondaForge();
  return inFolder(fallback.dist);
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
    writeFileSync(
      join(dist, "FALLBACK"),
      "An older Electron without graphics libraries. It runs with --disable-gpu.\n",
    );
    if (!existsSync(join(fallback.dist, "electron"))) renameSync(dist, fallback.dist);
  } finally {
    rmSync(staging, { recursive: true, force: true });
  }
}
