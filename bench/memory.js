// The app with three panes against a blank Electron window that holds the same three pages, by summed PSS. Linux only.
// Neither side is made to collect its garbage.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { Bridge, repoRoot, until } from "../tests/support/index.ts";
import { flags, summedPss } from "./processes/tree.js";

const rounds = 3;
const settleMs = 15_000;
const warmUpMs = 3000;

const blankApp = `
const { app, BrowserWindow, WebContentsView } = require("electron");
app.setPath("userData", __dirname + "/data");
app.whenReady().then(() => {
  const window = new BrowserWindow({ width: 1440, height: 900 });
  window.loadURL("about:blank");
  require("./urls.json").forEach((url, index) => {
    const view = new WebContentsView({ webPreferences: { partition: "persist:" + index, spellcheck: false } });
    view.setBounds({ x: 200 + index * 410, y: 70, width: 400, height: 660 });
    window.contentView.addChildView(view);
    view.webContents.loadURL(url);
  });
});`;

async function measure(folder, env, sites, waitMs = settleMs) {
  const child = spawn(process.execPath, [folder, ...flags], { env, stdio: "ignore" });
  try {
    await Promise.all(sites.map((site) => site.shows("A table")));
    await sleep(waitMs);
    return summedPss(child.pid);
  } finally {
    child.kill();
    await once(child, "exit");
    await until(() => sites.every((site) => site.openTabs === 0), "the pages to close");
  }
}

export default async function memory() {
  const bridge = new Bridge();
  try {
    const names = ["one", "two", "three"];
    const sites = await Promise.all(names.map(async (name) => (await bridge.target({}, {}, name)).site));
    const turns = ["A table, please", "A table:\n\n| a | b |\n| - | - |\n| 1 | 2 |\n\n```js\nlet a = 1;\n```"];
    const urls = sites.map((site) => site.seed("Tables", Array(10).fill(turns).flat()).url);
    bridge.file("blank/package.json", JSON.stringify({ name: "blank", main: "main.js" }));
    bridge.file("blank/main.js", blankApp);
    bridge.file("blank/urls.json", JSON.stringify(urls));
    const layout = { open: names, visible: names, side: "none" };
    bridge.file(
      "home/data/window.json",
      JSON.stringify({ layout, urls: Object.fromEntries(names.map((name, index) => [name, urls[index]])) }),
    );

    // A first start also creates the profiles and their caches, which takes memory that no later start does.
    for (const folder of [`${bridge.dir}/blank`, repoRoot]) await measure(folder, bridge.env, sites, warmUpMs);
    const pairs = [];
    for (let round = 0; round < rounds; round++) {
      const blank = await measure(`${bridge.dir}/blank`, bridge.env, sites);
      pairs.push({ blank, app: await measure(repoRoot, bridge.env, sites) });
    }
    const { app, blank } = pairs.sort((a, b) => a.app / a.blank - b.app / b.blank)[rounds >> 1];
    const ratios = pairs.map((pair) => (pair.app / pair.blank).toFixed(2)).join(", ");
    const detail = `${app.toFixed(0)} MB against ${blank.toFixed(0)} MB, the median of the ratios ${ratios}`;
    return [
      {
        name: "memory with three panes / a blank window with the same pages",
        value: app / blank,
        limit: { max: 1.25 },
        detail,
      },
    ];
  } finally {
    await bridge.dispose();
  }
}
