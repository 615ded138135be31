// What a reply costs as it gets longer, and what reading it costs the page. Linux only.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { createServer as createSocketServer, connect } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { Bridge, until } from "../tests/support/index.ts";
import { replyOfLength, startSite } from "./long-reply/site.js";

const rounds = 3;
const [short, long] = [replyOfLength(10_000), replyOfLength(100_000)];
/** Lets the archive's and the page's last work count too. */
const settleMs = 1500;
// The screen is virtual, and Chromium refuses to start as root with its sandbox on.
const flags = ["--disable-gpu", ...(process.getuid() === 0 ? ["--no-sandbox"] : [])];

/** Holds the page at the pane's size, and sends a prompt in a fresh copy of it for each line of input. */
const blankApp = `
const { app, BrowserWindow } = require("electron");
app.setPath("userData", __dirname + "/data");
app.whenReady().then(() => {
  const { url, width, height } = require("./page.json");
  const { webContents: page } = new BrowserWindow({ width, height, useContentSize: true });
  require("node:readline").createInterface({ input: process.stdin }).on("line", async (line) => {
    if (line === "load") await page.loadURL(url);
    else await page.executeJavaScript("box.value = 'Go on'; send()");
    console.log(page.getOSProcessId());
  });
});`;

/** The time that a process's threads have run for, in milliseconds. */
const cpuOf = (pid) =>
  readdirSync(`/proc/${pid}/task`).reduce(
    (sum, thread) => sum + parseInt(readFileSync(`/proc/${pid}/task/${thread}/schedstat`, "utf8")) / 1e6,
    0,
  );
/** The bytes that a process has caused to be written to storage. */
const writtenBy = (pid) => Number(/^write_bytes: (\d+)/m.exec(readFileSync(`/proc/${pid}/io`, "utf8"))[1]);
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** A socket in front of the app's, which counts the bytes that the app sends. */
async function countingSocket(bridge) {
  const counter = { path: `${bridge.dir}/counted.sock`, bytes: 0 };
  counter.server = createSocketServer((client) => {
    const app = connect(`${bridge.home}/cache/bridge.sock`).on("data", (chunk) => (counter.bytes += chunk.length));
    for (const end of [client, app]) end.on("error", () => {});
    client.pipe(app).pipe(client);
  }).listen(counter.path);
  await once(counter.server, "listening");
  return counter;
}

async function readByUs(bridge, site, socket, reply) {
  await bridge.ok(["new", "-t", "long"]);
  await sleep(settleMs);
  const { pid, targets } = await bridge.json(["status"]);
  const totals = () => ({
    socket: socket.bytes / 1000,
    cpu: cpuOf(pid),
    disk: writtenBy(pid) / 1000,
    pane: cpuOf(targets[0].renderer_pid),
  });
  site.reply = reply;
  const before = totals();
  const env = { AI_CLI_BRIDGE_SOCKET: socket.path };
  const printed = await bridge.ok(["ask", "-t", "long", "--stream", "Go on"], { env });
  if (printed !== `${reply}\n`) throw new Error("The reply was not printed exactly");
  await sleep(settleMs);
  return Object.fromEntries(Object.entries(totals()).map(([name, total]) => [name, total - before[name]]));
}

async function unread(bridge, site, reply) {
  bridge.file("blank/package.json", JSON.stringify({ name: "blank", main: "main.js" }));
  bridge.file("blank/main.js", blankApp);
  bridge.file("blank/page.json", JSON.stringify({ url: site.url, ...site.viewport }));
  const child = spawn(process.execPath, [`${bridge.dir}/blank`, ...flags], {
    env: bridge.env,
    stdio: ["pipe", "pipe", "ignore"],
  });
  const order = async (line) => {
    child.stdin.write(`${line}\n`);
    return Number((await once(child.stdout, "data"))[0]);
  };
  const play = async (text) => {
    site.reply = text;
    const pid = await order("load");
    await sleep(settleMs);
    const before = cpuOf(pid);
    await order("send");
    await sleep(settleMs);
    return cpuOf(pid) - before;
  };
  try {
    await play(short);
    return await play(reply);
  } finally {
    child.kill();
    await once(child, "exit");
  }
}

export default async function longReply() {
  const [bridge, site] = [new Bridge(), await startSite()];
  const socket = await countingSocket(bridge);
  try {
    bridge.configure("long", { base_url: site.url, selectors: site.selectors });
    await bridge.ok(["open", "long"]);
    await until(() => site.viewport, "the page to load");
    // The first reply warms up.
    await readByUs(bridge, site, socket, short);
    const samples = { short: [], long: [], unread: [] };
    for (let round = 0; round < rounds; round++) {
      samples.short.push(await readByUs(bridge, site, socket, short));
      samples.long.push(await readByUs(bridge, site, socket, long));
      samples.unread.push({ pane: await unread(bridge, site, long) });
    }
    const row = (name, figure, unit, against, max) => {
      const [value, base] = ["long", against].map((side) => median(samples[side].map((sample) => sample[figure])));
      const detail = `${value.toFixed(0)} ${unit} against ${base.toFixed(0)} ${unit}; medians of ${rounds}`;
      return { name, value: value / base, limit: { max }, detail };
    };
    return [
      row("Socket bytes, a 100 kB reply against a 10 kB one", "socket", "kB", "short", 12),
      row("Main's CPU, a 100 kB reply against a 10 kB one", "cpu", "ms", "short", 12),
      row("Disk writes, a 100 kB reply against a 10 kB one", "disk", "kB", "short", 12),
      row("The pane's CPU for a 100 kB reply, against the same page unread", "pane", "ms", "unread", 1.2),
    ];
  } finally {
    socket.server.close();
    await bridge.dispose();
    site.close();
  }
}
