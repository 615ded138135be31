import { existsSync } from "node:fs";
import { basename, join, parse } from "node:path";
import { app, type DownloadItem, type Event, type WebContents } from "electron";
import type { WindowEvent } from "../../shared/window";

const downloading = new Set<string>();

function freePath(fileName: string): string {
  const { name, ext } = parse(basename(fileName) || "download");
  for (let copy = 0; ; copy++) {
    const path = join(app.getPath("downloads"), `${name}${copy ? ` (${copy})` : ""}${ext}`);
    if (!downloading.has(path) && !existsSync(path)) return path;
  }
}

/** Saves a site's downloads in the Downloads folder, never over another file. */
export function saveDownloads(pane: WebContents, send: (event: WindowEvent) => void): void {
  const { session } = pane;
  const save = (_: Event, item: DownloadItem) => {
    const path = freePath(item.getFilename());
    const about = { type: "download", name: basename(path), path } as const;
    downloading.add(path);
    item.setSavePath(path);
    send({ ...about, state: "started" });
    item.once("done", (_, state) => {
      downloading.delete(path);
      send({ ...about, state: state === "completed" ? "saved" : "failed" });
    });
  };
  session.on("will-download", save);
  pane.once("destroyed", () => session.off("will-download", save));
}
