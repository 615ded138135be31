import { accessSync, constants, statSync } from "node:fs";
import { posix, win32 } from "node:path";
import type { Env } from "../../../node/paths";
import { BridgeError } from "../../../shared/errors";

const names = ["google-chrome-stable", "google-chrome", "chromium", "chromium-browser", "chrome"];
const flatpaks = ["com.google.Chrome", "org.chromium.Chromium"];

/** Where each system's installers put a browser that they don't put on PATH. */
function usualPlaces(env: Env, platform: NodeJS.Platform): string[] {
  const within = (folders: (string | undefined)[], programs: string[], path = posix) =>
    programs.flatMap((program) => folders.flatMap((folder) => (folder ? [path.join(folder, program)] : [])));
  if (platform === "win32") {
    const programs = ["Google\\Chrome", "Chromium"].map((maker) => `${maker}\\Application\\chrome.exe`);
    return within(
      [env.ProgramFiles ?? "C:\\Program Files", env["ProgramFiles(x86)"], env.LOCALAPPDATA],
      programs,
      win32,
    );
  }
  if (platform === "darwin") {
    const programs = ["Google Chrome", "Chromium"].map((name) => `Applications/${name}.app/Contents/MacOS/${name}`);
    return within(["/", env.HOME], programs);
  }
  const exported = flatpaks.map((id) => `flatpak/exports/bin/${id}`);
  return ["/opt/google/chrome/chrome", ...within(["/var/lib", env.HOME && `${env.HOME}/.local/share`], exported)];
}

/** Every path at which a browser is looked for, in order. */
export function browserCandidates(env: Env, platform: NodeJS.Platform): string[] {
  const path = platform === "win32" ? win32 : posix;
  const folders = (env.PATH ?? "").split(path.delimiter).filter((folder) => path.isAbsolute(folder));
  const given = env.AI_CLI_BRIDGE_BROWSER;
  return (given ? [given] : [...names, ...usualPlaces(env, platform)])
    .map((name) => (platform === "win32" && !path.extname(name) ? `${name}.exe` : name))
    .flatMap((name) => (path.isAbsolute(name) ? [name] : folders.map((folder) => path.join(folder, name))));
}

/** The app's own environment decides, not a caller's: no call gets to choose a program to run. */
export function findBrowser(env: Env = process.env, platform = process.platform): string {
  const found = browserCandidates(env, platform).find(isProgram);
  if (found) return found;
  const given = env.AI_CLI_BRIDGE_BROWSER;
  const problem = given
    ? `AI_CLI_BRIDGE_BROWSER is "${given}", which is not a program. Give the full path of Chrome or Chromium`
    : "The browser host needs Chrome or Chromium, and neither is on PATH. Install one, or name it in AI_CLI_BRIDGE_BROWSER";
  throw new BridgeError("E003", `${problem}, then run \`ai-cli-bridge quit\` and retry.`);
}

function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}
