// A cold `ask` against bare Electron loading the same page. Each side is timed from its spawn, and its CPU time is that of
// all its processes at the same moment, which other work on the machine disturbs far less. Linux only.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { Bridge } from "../tests/support/index.ts";
import { flags, processTree, readProc } from "./processes/tree.js";

const rounds = 9;

const bareApp = `
const { app, BrowserWindow } = require("electron");
app.setPath("userData", __dirname + "/data");
app.whenReady().then(async () => {
  const window = new BrowserWindow({ width: 1440, height: 900, webPreferences: { partition: "persist:site", spellcheck: false } });
  await window.loadURL(process.env.PAGE);
  console.log("loaded");
});`;

/** User and system time, of each process and of its children that have ended. The kernel counts in hundredths. */
function cpuMs(root) {
  const times = processTree(root).flatMap((pid) => readProc(pid, "stat").split(") ").at(-1).split(" ").slice(11, 15));
  return times.reduce((sum, ticks) => sum + Number(ticks) * 10, 0);
}

const reading = (start, child) => ({ ms: performance.now() - start, cpu: cpuMs(child.pid) });

async function bare(bridge, site) {
  const start = performance.now();
  const child = spawn(process.execPath, [`${bridge.dir}/bare`, ...flags], {
    env: { ...bridge.env, PAGE: site.url },
    stdio: ["ignore", "pipe", "ignore"],
  });
  await once(child.stdout, "data");
  const loaded = reading(start, child);
  child.kill();
  await once(child, "exit");
  return loaded;
}

async function coldAsk(bridge, target) {
  const start = performance.now();
  const { child, done } = target.start(["ask", "Hello"]);
  const readings = {};
  target.site.intercept = ({ url }) => {
    if (url === "/") readings.page ??= reading(start, child);
    if (url === "/api/chat") readings.prompt ??= reading(start, child);
    return false;
  };
  const { code, stderr } = await done;
  target.site.intercept = undefined;
  if (code !== 0) throw new Error(stderr);
  await bridge.quit();
  return readings;
}

export default async function start() {
  const bridge = new Bridge({}, process.env.BRIDGE_BENCH_CLI);
  try {
    const target = await bridge.target();
    bridge.file("bare/package.json", JSON.stringify({ name: "bare", main: "main.js" }));
    bridge.file("bare/main.js", bareApp);
    const samples = [];
    // The first round creates both profiles.
    for (let round = 0; round <= rounds; round++)
      samples.push({ bare: await bare(bridge, target.site), ...(await coldAsk(bridge, target)) });
    const median = (side, unit) =>
      samples
        .slice(1)
        .map((sample) => sample[side][unit])
        .sort((a, b) => a - b)[rounds >> 1];
    const row = (name, side, unit, limit) => ({
      name,
      value: median(side, unit) / median("bare", unit),
      limit,
      detail: `${median(side, unit).toFixed(0)} ms against ${median("bare", unit).toFixed(0)} ms; medians of ${rounds}`,
    });
    return [
      row("A cold `ask` to its request for the site's page, against bare Electron loading it", "page", "ms", {
        max: 1.4,
      }),
      row("The same in CPU time", "page", "cpu"),
      row("A cold `ask` to the site having the prompt, against bare Electron loading its page", "prompt", "ms"),
      row("The same in CPU time", "prompt", "cpu"),
    ];
  } finally {
    await bridge.dispose();
  }
}
