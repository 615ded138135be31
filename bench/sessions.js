// What sessions cost in time while they work side by side, and in memory once they rest. Linux only.
import { setTimeout as sleep } from "node:timers/promises";
import { Bridge, until } from "../tests/support/index.ts";
import { compare } from "./chat/compare.js";
import { summedPss } from "./processes/tree.js";

const settleMs = 15_000;
const words = "word ".repeat(50);
const respond = (prompt) => ({ steps: [words + prompt], tokenMs: 100, tokenLength: 5 });

async function askEach({ ok }, sessions) {
  const ask = async (name) => {
    if ((await ok(["ask", "--session", name, name])) !== `${words}${name}\n`) throw new Error("A reply was wrong");
  };
  await Promise.all(sessions.map(ask));
}

const panesClosed = ({ site }) => until(() => site.openTabs === 1, "the idle background panes to close");

async function openSite(bridge) {
  const target = await bridge.target({ respond }, { timeouts: { background_idle: 3 } });
  await target.ok(["ask", "Hello"]);
  return target;
}

async function time(bridge) {
  const target = await openSite(bridge);
  let made = 0;
  const side = (length) => async () => {
    // An idle pane that was left open could be taken over, which would spare one side a page load.
    await panesClosed(target);
    const sessions = Array.from({ length }, () => `s${++made}`);
    const start = performance.now();
    await askEach(target, sessions);
    return performance.now() - start;
  };
  return compare("Three sessions at once on one site, against one", 1.3, 3, { three: side(3), one: side(1) });
}

async function memory(bridge) {
  const target = await openSite(bridge);
  const pid = await bridge.pid();
  await sleep(settleMs);
  const before = summedPss(pid);
  for (let round = 0; round < 3; round++) await askEach(target, ["one", "two", "three"]);
  const working = summedPss(pid);
  await panesClosed(target);
  await sleep(settleMs);
  const after = summedPss(pid);
  return {
    name: "Memory once the sessions are idle, against before they began",
    value: after / before,
    limit: { max: 1.1 },
    detail: `${after.toFixed(0)} MB against ${before.toFixed(0)} MB; ${working.toFixed(0)} MB with their panes open`,
  };
}

export default async function sessions() {
  const rows = [];
  for (const measure of [time, memory]) {
    const bridge = new Bridge();
    try {
      rows.push(await measure(bridge));
    } finally {
      await bridge.dispose();
    }
  }
  return rows;
}
