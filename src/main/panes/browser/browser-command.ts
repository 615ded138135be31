import { execFile } from "node:child_process";
import { displaySwitches } from "../../../node/display";

/** What the browser prints for `--version`, or nothing if it fails. */
export async function browserVersion(program: string, platform = process.platform): Promise<string> {
  // On Windows, Chrome ignores the switch and opens a window.
  if (platform === "win32") return "";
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
    "--disable-default-apps",
    "--disable-domain-reliability",
    "--disable-sync",
    `--disable-features=${[...onlineFeatures, ...disabled].join()}`,
    // Chromium refuses to start as root with its sandbox on.
    ...(isRoot ? ["--no-sandbox"] : []),
  ];
}

export const automationSwitches = [
  // These stop updates of revoked certificates and of Safe Browsing's lists, which a person who signs in must have.
  "--disable-background-networking",
  "--disable-component-update",
  "--remote-debugging-pipe",
  "--enable-automation",
  // A reply has to keep arriving while the window is covered.
  "--disable-background-timer-throttling",
  "--disable-backgrounding-occluded-windows",
  "--disable-renderer-backgrounding",
  // A page that comes back from this cache has no new document to put the page script in.
  "--disable-back-forward-cache",
];
