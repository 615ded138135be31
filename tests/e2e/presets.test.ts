// Each preset against our own small imitation of its site's current layout, with fallbacks off.
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { afterAll, test } from "vitest";
import { Bridge } from "../support";

const fixture = (name) => readFileSync(join(import.meta.dirname, "fixtures", "layouts", name), "utf8");
const withPicker = ["chatgpt", "claude", "gemini", "grok"];
const presets = [...withPicker, "deepseek", "perplexity", "mistral", "qwen", "kimi", "copilot"];
const bridge = new Bridge();
const server = createServer((request, response) => {
  const name = request.url.slice(1);
  const page = presets.includes(name)
    ? `<!doctype html>${fixture(`${name}.html`)}<script>${fixture("play.js")}</script>`
    : "";
  response.writeHead(200, { "content-type": "text/html; charset=utf-8" }).end(page);
}).listen(0, "127.0.0.1");
await once(server, "listening");
afterAll(async () => {
  await bridge.dispose();
  server.close();
});

test.concurrent.for(presets)("%s sends, attaches, picks a model, reads and stops", async (name, { expect }) => {
  const base_url = `http://127.0.0.1:${server.address().port}/${name}`;
  bridge.configure(name, {
    extends: name,
    base_url,
    fallbacks: false,
    min_interval_ms: 0,
    timeouts: { response_stability_ms: 400, response_wait: 30 },
  });
  const picks = withPicker.includes(name);
  const file = bridge.file(`${name}.txt`, "notes");

  const reply = await bridge.ok(["ask", "-t", name, "hello", "--attach", file, ...(picks ? ["--model", "deep"] : [])]);
  expect(reply).toBe(`Got **hello, ${name}.txt${picks ? ", Deep" : ""}**.\n\n\`\`\`python\nif a:\n    b()\n\`\`\`\n`);

  const asking = bridge.start(["ask", "-t", name, "endless"]);
  const roles = async () => (await bridge.json(["list", "-t", name])).map(({ role }) => role);
  await expect.poll(roles).toEqual(["user", "assistant", "user", "assistant"]);
  await bridge.ok(["stop", "-t", name]);
  expect(await asking.done).toMatchObject({ code: 7, stdout: expect.stringMatching(/^Got \*\*endless/) });
});
