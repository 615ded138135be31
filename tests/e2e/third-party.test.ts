import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, describe, expect, test } from "vitest";
import { Bridge, plainNode, repoRoot } from "../support";

const rigs = join(repoRoot, "..", "shared", "rigs");
const bridge = new Bridge();
afterAll(() => bridge.dispose());

const code = "def f(x):\n    if x:\n        return [1, 2]\n\n    return None";
const prompt = "Two lines,\n\n    one indented 😀";

describe.concurrent.skipIf(!existsSync(rigs))("a chat front end that we didn't write", () => {
  // The first run installs the front end.
  test.for(["assistant-ui", "deep-chat", "llama-cpp"])("%s", { timeout: 300_000 }, async (name, { onTestFinished }) => {
    const server = spawn(plainNode, [join(rigs, "serve.mjs"), name], { env: { ...process.env, NODE_ENV: undefined } });
    onTestFinished(() => void server.kill());
    let complaints = "";
    server.stderr.on("data", (chunk) => (complaints += chunk));
    const [ready] = await Promise.race([once(server.stdout, "data"), once(server, "exit")]);
    const url = /READY (\S+)/.exec(String(ready))?.[1];
    expect(url, complaints).toBeDefined();

    const { notes: _, ...selectors } = JSON.parse(readFileSync(join(rigs, "selectors.json"), "utf8"))[name];
    bridge.configure(name, { base_url: url, selectors });
    const ask = async (text: string, script: object) => {
      await fetch(`${url}script`, { method: "POST", body: JSON.stringify({ tokenMs: 5, ...script }) });
      return bridge.ok(["ask", "-t", name, text]);
    };

    // On a busy machine assistant-ui itself leaves a streamed code block half drawn, so it gets inline code.
    const sample = name === "assistant-ui" ? "Call `f(x)` with a list." : `\`\`\`python\n${code}\n\`\`\``;
    const reply = `Here is **the** function:\n\n${sample}\n\n1. First\n2. Second\n\nThat is all.`;
    expect(await ask(prompt, { reply, pauses: [{ afterChars: 12, ms: 2500 }] })).toBe(`${reply}\n`);
    expect(await ask("Again", { reply: "Short.", firstTokenMs: 2500 })).toBe("Short.\n");
    expect(await (await fetch(`${url}log`)).json()).toMatchObject([{ prompt }, { prompt: "Again" }]);
    const roles = ["user", "assistant", "user", "assistant"].map((role) => ({ role, type: "text" }));
    expect(await bridge.json(["list", "-t", name])).toMatchObject(roles);
  });
});
