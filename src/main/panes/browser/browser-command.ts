import { execFile } from "node:child_process";
import { accessSync, constants, statSync } from "node:fs";
import { delimiter, isAbsolute, join } from "node:path";
import { displaySwitches } from "../../../node/display";
import { BridgeError } from "../../../shared/errors";

const names = ["google-chrome-stable", "google-chrome", "chromium", "chromium-browser", "chrome"];
const elsewhere = [
  "/opt/google/chrome/chrome",
  "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
  "/Applications/Chromium.app/Contents/MacOS/Chromium",
  "C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe",
];

/** The app's own environment decides, not a caller's: no call gets to choose a program to run. */
export function findBrowser(env = process.env): string {
  const given = env.AI_CLI_BRIDGE_BROWSER;
  const folders = (env.PATH ?? "").split(delimiter).filter((folder) => isAbsolute(folder));
  const places = (name: string) => (isAbsolute(name) ? [name] : folders.map((folder) => join(folder, name)));
  const found = (given ? [given] : [...names, ...elsewhere]).flatMap(places).find(isProgram);
  if (found) return found;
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

/** What the browser prints for `--version`, or nothing if it fails. */
export async function browserVersion(program: string): Promise<string> {
  // On Windows, Chrome ignores the switch and opens a window.
  if (process.platform === "win32") return "";
  return new Promise((resolve) => execFile(program, ["--version"], { timeout: 5000 }, (_, stdout) => resolve(stdout)));
}

const onlineFeatures = [
  "AutofillServerCommunication",
  "MediaRouter",
  "NetworkTimeServiceQuerying",
  "OptimizationHints",
  "Translate",
];

/** The switches for signing in and for automation alike. `disabled` names more Chromium features to turn off. */
export function browserSwitches(folder: string, isRoot = process.getuid?.() === 0, disabled: string[] = []): string[] {
  return [
    `--user-data-dir=${folder}`,
    // Left to itself the browser picks a keyring by how it was started, and can't read cookies saved under another.
    "--password-store=basic",
    ...displaySwitches(process.env),
    "--no-first-run",
    "--no-default-browser-check",
    "--hide-crash-restore-bubble",
    // Closing the last window has to end it.
    "--disable-background-mode",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-default-apps",
    "--disable-domain-reliability",
    "--disable-sync",
    `--disable-features=${[...onlineFeatures, ...disabled].join()}`,
    // Chromium refuses to start as root with its sandbox on.
    ...(isRoot ? ["--no-sandbox"] : []),
  ];
}

export const automationSwitches = [
  "--remote-debugging-pipe",
  "--enable-automation",
  // A reply has to keep arriving while the window is covered.
  "--disable-background-timer-throttling",
  "--disable-backgrounding-occluded-windows",
  "--disable-renderer-backgrounding",
  // A page that comes back from this cache has no new document to put the page script in.
  "--disable-back-forward-cache",
];
