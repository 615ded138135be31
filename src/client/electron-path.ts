import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { packageRoot } from "../node/installation";
import type { Env } from "../node/paths";
import { BridgeError } from "../shared/errors";

const executable =
  { darwin: "Electron.app/Contents/MacOS/Electron", win32: "electron.exe" }[process.platform as string] ?? "electron";

function electronPackage(): string | undefined {
  try {
    return dirname(createRequire(join(packageRoot, "package.json")).resolve("electron/package.json"));
  } catch {
    return undefined;
  }
}

function downloaded(folder: string | undefined): string | undefined {
  if (!folder || !existsSync(join(folder, "path.txt"))) return undefined;
  return join(folder, "dist", readFileSync(join(folder, "path.txt"), "utf8"));
}

/** The Electron program to run, downloaded first if there is none. */
export function electronPath(env: Env): string {
  const override = env.ELECTRON_OVERRIDE_DIST_PATH;
  if (override) {
    if (existsSync(join(override, executable))) return join(override, executable);
    throw new BridgeError(
      "E001",
      `ELECTRON_OVERRIDE_DIST_PATH is ${override}, which holds no Electron. Correct it or unset it.`,
    );
  }
  if (process.versions.electron) return process.execPath;
  const folder = electronPackage();
  const cached = join(env.XDG_CACHE_HOME || join(homedir(), ".cache"), "ai-cli-bridge", "electron", executable);
  const found = [downloaded(folder), cached].find((path) => path && existsSync(path));
  if (found) return found;

  // Its progress would corrupt the results on stdout.
  if (folder) spawnSync(process.execPath, [join(folder, "install.js")], { stdio: "ignore", timeout: 600_000 });
  const fresh = downloaded(folder);
  if (fresh) return fresh;
  throw new BridgeError(
    "E001",
    "Electron is not installed and could not be downloaded. Connect to the network and retry, or set ELECTRON_OVERRIDE_DIST_PATH to a folder that holds it.",
  );
}

export function electronFlags(electron: string): string[] {
  if (process.platform !== "linux") return [];
  return [
    // Chromium refuses to start as root with its sandbox on. Everyone else keeps it.
    ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
    ...(existsSync(join(dirname(electron), "libEGL.so")) ? [] : ["--disable-gpu"]),
  ];
}
