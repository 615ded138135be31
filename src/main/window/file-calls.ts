import { mkdir, mkdtemp, writeFile } from "node:fs/promises";
import { basename, join } from "node:path";
import { app, dialog, shell, type BrowserWindow } from "electron";
import type { WindowHandlers } from "./ipc";

/** The window's calls that touch files. `pasted` is where attachments that came from the clipboard wait. */
export function fileCalls(
  window: BrowserWindow,
  pasted: string,
): Pick<WindowHandlers, "saveFile" | "keepAttachment" | "pickFolder" | "showInFolder"> {
  return {
    async saveFile({ name, data }) {
      const defaultPath = join(app.getPath("downloads"), basename(name));
      const { canceled, filePath } = await dialog.showSaveDialog(window, { defaultPath });
      if (canceled) return undefined;
      await writeFile(filePath, data);
      return filePath;
    },
    async keepAttachment({ name, data }) {
      await mkdir(pasted, { recursive: true, mode: 0o700 });
      const path = join(await mkdtemp(join(pasted, "file-")), basename(name) || "pasted");
      await writeFile(path, data, { mode: 0o600 });
      return path;
    },
    async pickFolder(title) {
      const { filePaths } = await dialog.showOpenDialog(window, {
        title,
        defaultPath: app.getPath("documents"),
        properties: ["openDirectory", "createDirectory"],
      });
      return filePaths[0];
    },
    showInFolder: (path) => shell.showItemInFolder(path),
  };
}
