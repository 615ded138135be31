import { existsSync, mkdtempSync, readFileSync, renameSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { extract } from "@electron-internal/extract-zip";
import { downloadArtifact, ElectronDownloadCacheMode } from "@electron/get";
import { makeFolder } from "../../node/private-files";
import { messageOf, systemCode } from "../../shared/errors";
import { downloadFolder, electronPackage, executableIn } from "../electron-path";

const stalledMs = 60_000;
const useOwnCopy = "set ELECTRON_OVERRIDE_DIST_PATH to a folder that holds Electron";
const diskFaults = ["EACCES", "EPERM", "EROFS", "ENOSPC", "EDQUOT", "ENOTDIR", "EEXIST", "ENOENT"];

/** Downloads, checks and unpacks Electron, and returns its folder, which appears whole or not at all. */
export async function download(): Promise<string> {
  const electron = electronPackage();
  if (!electron) throw new Error(`The electron package is missing. Install the app again, or ${useOwnCopy}.`);
  const folder = downloadFolder(process.env, electron.version);
  try {
    makeFolder(dirname(folder));
    const staging = mkdtempSync(`${folder}.partial-`);
    process.once("exit", () => rmSync(staging, { recursive: true, force: true }));
    for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.once(signal, () => process.exit(1));
    console.error(`Downloading Electron ${electron.version} to ${folder}, which is needed only once.`);
    const unpacked = join(staging, "electron");
    await extract(await fetchZip(electron, staging), { dir: unpacked });
    if (!existsSync(executableIn(unpacked))) throw new Error("the archive holds no Electron");
    renameSync(unpacked, folder);
  } catch (error) {
    // Another command may have finished the same download meanwhile.
    if (!existsSync(executableIn(folder))) throw new Error(explain(error, dirname(folder)), { cause: error });
  }
  return folder;
}

function fetchZip({ folder, version }: { folder: string; version: string }, tempDirectory: string): Promise<string> {
  const { electron_use_remote_checksums, npm_config_electron_use_remote_checksums } = process.env;
  const stalled = new AbortController();
  const watchdog = setTimeout(() => stalled.abort(new Error(`no data for ${stalledMs / 1000} s`)), stalledMs).unref();
  const show = progressLine();
  return downloadArtifact({
    artifactName: "electron",
    version,
    tempDirectory,
    cacheRoot: process.env.electron_config_cache,
    cacheMode: ElectronDownloadCacheMode.ReadOnly,
    checksums:
      electron_use_remote_checksums || npm_config_electron_use_remote_checksums
        ? undefined
        : (JSON.parse(readFileSync(join(folder, "checksums.json"), "utf8")) as Record<string, string>),
    downloadOptions: {
      quiet: true,
      signal: stalled.signal,
      getProgressCallback: async (progress: Progress) => {
        watchdog.refresh();
        show(progress);
      },
    },
  }).finally(() => process.stderr.isTTY && process.stderr.write("\r\x1b[K"));
}

interface Progress {
  transferred: number;
  total: number | null;
}

/** A terminal's line is redrawn for each megabyte, and a log gets a line for every ten. */
function progressLine(): (progress: Progress) => void {
  const { isTTY } = process.stderr;
  const megabytes = (bytes: number) => Math.floor(bytes / 1e6);
  let next = 1;
  return ({ transferred, total }) => {
    if (megabytes(transferred) < next) return;
    next = megabytes(transferred) + (isTTY ? 1 : 10);
    const line = `Electron: ${megabytes(transferred)}${total ? ` of ${megabytes(total)}` : ""} MB`;
    process.stderr.write(isTTY ? `\r${line}` : `${line}\n`);
  };
}

function explain(error: unknown, cache: string): string {
  const code = systemCode(error);
  if (code && diskFaults.includes(code))
    return `Electron can't be saved in ${cache} (${code}). Make room there and check that you may write to it, or set XDG_CACHE_HOME to another folder.`;
  // `fetch` says only "fetch failed", and keeps the reason in `cause`.
  const cause = messageOf(error instanceof Error ? (error.cause ?? error) : error);
  return `Electron could not be downloaded (${cause}). Check the network and retry, set ELECTRON_MIRROR, or ${useOwnCopy}.`;
}
