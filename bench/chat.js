import { spawnSync } from "node:child_process";
import { setTimeout } from "node:timers/promises";
import { Bridge, cliPath, plainNode } from "../tests/support/index.ts";
import { compare } from "./chat/compare.js";

async function replyEnd(bridge) {
  const lag = async (config) => {
    const { site, ok } = await bridge.target({ tokenMs: 20 }, config);
    return async () => {
      await ok(["ask", "Say a sentence of an ordinary length"]);
      return Date.now() - site.log.at(-1).lastTokenAt;
    };
  };
  const sides = { "done marker": await lag({}), stability: await lag({ completion: "stability" }) };
  return compare("Last token to `ask` exiting, against stability", 1 / 25, 7, sides);
}

async function status(bridge) {
  await (await bridge.target()).open();
  const time = (args) => () => {
    const start = performance.now();
    if (spawnSync(plainNode, args, { env: bridge.env }).status !== 0) throw new Error(`${args.join(" ")} failed`);
    return performance.now() - start;
  };
  return compare("`status`, against `node -e 0`", 1.8, 31, {
    status: time([cliPath, "status"]),
    node: time(["-e", "0"]),
  });
}

async function delivery(bridge) {
  const { site, ok } = await bridge.target({ editor: "prosemirror", respond: () => "Got it." });
  const deliver = (length) => async () => {
    const prompt = "A line of a prompt, about as long as lines of code or prose tend to be.\n"
      .repeat(300)
      .slice(0, length);
    await ok(["new"]);
    const start = Date.now();
    await ok(["ask", "--typing", "instant", prompt]);
    if (site.prompts.at(-1) !== prompt) throw new Error("The prompt was altered");
    return site.log.at(-1).receivedAt - start;
  };
  const sides = { "20,000 characters": deliver(20_000), "40 characters": deliver(40) };
  return compare("Starting `ask` to the site having a long prompt, against a short one", 3, 7, sides);
}

async function pageScript(bridge) {
  const used = async ({ name }) =>
    (await bridge.json(["status"])).targets.find((pane) => pane.name === name).page_script;
  const thread = async (turns) => {
    const target = await bridge.target({ tokenMs: 40, respond: () => "Some more words. ".repeat(40) });
    await target.open("--conversation", target.site.seed("Thread", turns).url);
    await target.ok(["list"]);
    return target;
  };
  const perUpdate = (target) => async () => {
    const before = await used(target);
    await target.ok(["ask", "Go on"]);
    const after = await used(target);
    return (after.ms - before.ms) / (after.updates - before.updates);
  };
  const [long, short] = [await thread(2000), await thread(20)];
  const sides = { "2,000 turns": perUpdate(long), "20 turns": perUpdate(short) };
  const row = await compare("Page-script time per streamed update, long thread against short", 1.5, 5, sides);

  await setTimeout(3000);
  const before = await used(long);
  await setTimeout(5000);
  const value = (await used(long)).updates - before.updates;
  return [row, { name: "Page-script updates in an idle pane", value, limit: { max: 0 }, detail: "over 5 s" }];
}

export default async function chat() {
  const rows = [];
  for (const measure of [replyEnd, status, delivery, pageScript]) {
    const bridge = new Bridge();
    try {
      rows.push(await measure(bridge));
    } finally {
      await bridge.dispose();
    }
  }
  return rows.flat();
}
