import { ensureDependencies } from "./dependencies.js";
import { hasDisplay, withDisplay } from "./display.js";
import { ensureElectron } from "./electron.js";
import { foreground } from "./shell.js";
import { ensurePackages, missingBrowser, missingLibraries, missingPrograms } from "./system-packages.js";

const privateDisplay = {
  Xvfb: "xvfb",
  xauth: "xauth",
  openbox: "openbox",
  xdotool: "xdotool",
  wmctrl: "wmctrl",
  xprop: "x11-utils",
};

const waylandDesktop = { weston: "weston", Xwayland: "xwayland" };

/** Installs and builds what tests and benchmarks need, then calls `body` with two ways to run a script on a display. */
export async function withTestBed(body) {
  ensureDependencies();
  const electron = ensureElectron();
  ensurePackages(
    [...missingLibraries(electron.binary), ...missingPrograms(hasDisplay() ? {} : privateDisplay)],
    [
      ...missingPrograms(hasDisplay() ? privateDisplay : {}),
      ...missingPrograms({ ...waylandDesktop, tmux: "tmux" }),
      ...missingBrowser(),
    ],
  );

  return withDisplay((display) => {
    const env = {
      ...process.env,
      ...display,
      ELECTRON_OVERRIDE_DIST_PATH: electron.dist,
      BRIDGE_TEST_NODE: process.execPath,
    };
    return body({
      node: (args, extra) => foreground(process.execPath, args, { env: { ...env, ...extra } }),
      // better-sqlite3 needs a newer Node than the CLI does, and Electron's is the one that it runs on in the app.
      electronNode: (args, extra) =>
        foreground(electron.binary, args, { env: { ...env, ...extra, ELECTRON_RUN_AS_NODE: "1" } }),
    });
  });
}
