import { electronFlags, electronPath } from "../../src/client/electron-path";
import type { Bridge } from "./bridge";

export const electron = electronPath(process.env) ?? "";

/** The product adds `--no-sandbox` for root itself. An app that a test starts needs all of these. */
export const plainFlags = electronFlags(electron);
export const electronCommand = [electron, ...plainFlags.filter((flag) => flag !== "--no-sandbox")];

/**
 * Writes a small Electron app with one window on `url`, and returns its command. `setUp` runs first in its main process.
 * It keeps its data beside its script unless it is given a folder, and writes its process id to `NAME/pid`.
 */
export function desktopApp(bridge: Bridge, name: string, url: string, setUp = "") {
  const script = bridge.file(
    `${name}/main.cjs`,
    `const { app, BrowserWindow, session } = require("electron");
    if (!app.commandLine.hasSwitch("user-data-dir")) app.setPath("userData", __dirname + "/data");
    require("fs").writeFileSync(__dirname + "/pid", String(process.pid));
    ${setUp}
    app.whenReady().then(() => {
      session.defaultSession.setSpellCheckerLanguages([]);
      new BrowserWindow({ width: 1000, height: 800, webPreferences: { spellcheck: false } }).loadURL(${JSON.stringify(url)}).catch(() => {});
    });`,
  );
  return [...electronCommand, script];
}
