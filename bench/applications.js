// Whole chat applications, added with no config. Their first run installs them, so they need BRIDGE_TEST_LONG.
import { readFileSync } from "node:fs";
import { applicationNames, startApplication } from "../tests/support/apps/index.ts";
import { Bridge } from "../tests/support/index.ts";
import { compare } from "./chat/compare.js";

const reply = "This is a reply of an ordinary length, which comes a few characters at a time.";

async function replyEnd(bridge, name, { url, backend }) {
  backend.answer({ reply });
  const lag = async (target, keys) => {
    const measure = async () => {
      const text = await bridge.ok(["ask", "-t", target, "Say a sentence"]);
      if (text !== `${reply}\n`) throw new Error(`${name} gave another reply: ${text}`);
      return Date.now() - backend.log.at(-1).lastTokenAt;
    };
    await bridge.ok(["add", target, url]);
    await measure();
    bridge.configure(target, { ...JSON.parse(readFileSync(bridge.path("config", `${target}.json`), "utf8")), ...keys });
    return measure;
  };
  // The round that warms up is each side's second exchange, so the figures begin with the third.
  const sides = { added: await lag("added", {}), stability: await lag("stable", { completion: "stability" }) };
  return compare(`Last token to \`ask\` exiting on ${name}, against stability`, 1 / 8, 7, sides);
}

export default async function applications() {
  const rows = [];
  for (const name of process.env.BRIDGE_TEST_LONG ? applicationNames : []) {
    const app = await startApplication(name);
    const bridge = new Bridge();
    try {
      rows.push(await replyEnd(bridge, name, app));
    } finally {
      await Promise.all([bridge.dispose(), app.close()]);
    }
  }
  return rows;
}
