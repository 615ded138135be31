import { chmodSync, existsSync, readdirSync, readFileSync } from "node:fs";
import { findBrowser } from "../../src/main/panes/browser/find-browser";
import { isAlive, type Bridge } from "./bridge";

function installed() {
  try {
    return findBrowser();
  } catch {
    return undefined;
  }
}

export const browserPath = process.platform === "linux" ? installed() : undefined;

/** Gives a bridge the installed browser, kept to loopback. Call it before the app starts. */
export function useBrowser(bridge: Bridge) {
  const rules = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost";
  const launcher = bridge.file("browser", `#!/bin/sh\nexec "${browserPath}" "${rules}" --disable-gpu "$@"\n`);
  chmodSync(launcher, 0o755);
  bridge.env.AI_CLI_BRIDGE_BROWSER = launcher;
}

/** The browser that is running on a target's profile, with its command line. */
export function browserOf(bridge: Bridge, name: string) {
  const folder = `--user-data-dir=${bridge.path("data", "profiles", name, "browser")}`;
  for (const pid of (existsSync("/proc") ? readdirSync("/proc") : []).map(Number).filter(Boolean)) {
    try {
      const command = readFileSync(`/proc/${pid}/cmdline`, "utf8").replaceAll("\0", " ");
      if (command.includes(folder) && !/--type=|browser-guard|^\/bin\/sh/.test(command) && isAlive(pid))
        return { pid, command };
    } catch {
      // It ended while we looked.
    }
  }
  return undefined;
}
