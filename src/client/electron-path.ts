import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { text } from "node:stream/consumers";
import { isFallbackRuntime } from "../node/electron-runtime";
import { builtPath, packageRoot } from "../node/installation";
import type { Env } from "../node/paths";
import { BridgeError, cancelled } from "../shared/errors";

const executables: Record<string, string> = { darwin: "Electron.app/Contents/MacOS/Electron", win32: "electron.exe" };
export const executableIn = (folder: string, platform: string = process.platform) =>
  join(folder, executables[platform] ?? "electron");

/** The `electron` package, which names a version and its checksums. An installed bundle has none. */
export function electronPackage(): { folder: string; version: string } | undefined {
  try {
    const manifest = createRequire(join(packageRoot, "package.json")).resolve("electron/package.json");
    const { version } = JSON.parse(readFileSync(manifest, "utf8")) as { version: string };
    return { folder: dirname(manifest), version };
  } catch {
    return undefined;
  }
}

const cacheFolder = (env: Env) => join(env.XDG_CACHE_HOME || join(homedir(), ".cache"), "ai-cli-bridge");

/** The user's own cache, because after `sudo npm install --global` only root can write to the package. */
export const downloadFolder = (env: Env, version: string) =>
  join(cacheFolder(env), `electron-${version}-${process.platform}-${process.arch}`);

/** The folder of the Electron that is on this machine, if there is one. */
export function electronFolder(env: Env): string | undefined {
  const override = env.ELECTRON_OVERRIDE_DIST_PATH;
  if (override) {
    if (existsSync(executableIn(override))) return override;
    throw new BridgeError(
      "E001",
      `ELECTRON_OVERRIDE_DIST_PATH is ${override}, which holds no Electron. Correct it or unset it.`,
    );
  }
  const own = electronPackage();
  const current = own ? [join(own.folder, "dist"), downloadFolder(env, own.version)] : [];
  return [...current, join(cacheFolder(env), "electron")].find((folder) => existsSync(executableIn(folder)));
}

/** The Electron program to run, if there is one. */
export function electronPath(env: Env): string | undefined {
  if (process.versions.electron && !env.ELECTRON_OVERRIDE_DIST_PATH) return process.execPath;
  const folder = electronFolder(env);
  return folder && executableIn(folder);
}

/** The Electron program to run, downloaded first if there is none. The download shows its progress on stderr. */
export async function ensureElectron(env: Env, signal?: AbortSignal): Promise<string> {
  const found = electronPath(env);
  if (found) return found;
  // Electron's downloader takes its mirror and proxy from its process's environment, which need not be `env`.
  const child = spawn(process.execPath, [builtPath("get-electron", "index.js")], {
    env,
    signal,
    stdio: ["ignore", "pipe", "inherit"],
  });
  const [said, [code]] = await Promise.all([text(child.stdout), once(child, "close")]).catch((error: unknown) => {
    throw signal?.aborted ? cancelled() : error;
  });
  if (code === 0) return executableIn(said);
  throw signal?.aborted ? cancelled() : new BridgeError("E001", said || "Electron's download was interrupted. Retry.");
}

export function electronFlags(electron: string, platform = process.platform): string[] {
  if (platform !== "linux") return [];
  return [
    // Chromium refuses to start as root with its sandbox on. Everyone else keeps it.
    ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
    ...(isFallbackRuntime(electron) ? ["--disable-gpu"] : []),
  ];
}
