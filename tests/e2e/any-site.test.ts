import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, describe, expect, test } from "vitest";
import { Bridge, plainNode, repoRoot, until } from "../support";

const rigs = join(repoRoot, "..", "shared", "rigs");
const bridge = new Bridge({ AI_CLI_BRIDGE_RESPONSE_STABILITY_MS: "1200" });
afterAll(() => bridge.dispose());

const configOf = (name) => JSON.parse(readFileSync(bridge.path("config", `${name}.json`), "utf8"));
const rich =
  "Here is **the** function:\n\n```python\ndef f(x):\n    return x\n```\n\n1. First\n2. Second\n\nThat is all.";
const roles = (count) => Array.from({ length: count }, (_, at) => ({ role: at % 2 ? "assistant" : "user" }));

describe.concurrent.skipIf(!existsSync(rigs))("a front end that we didn't write, with no selectors given", () => {
  test.for(["assistant-ui", "deep-chat", "llama-cpp"])("%s", { timeout: 300_000 }, async (name, { onTestFinished }) => {
    const server = spawn(plainNode, [join(rigs, "serve.mjs"), name], { env: bridge.env });
    onTestFinished(() => void server.kill());
    const [ready] = await Promise.race([once(server.stdout, "data"), once(server, "exit")]);
    const url = /READY (\S+)/.exec(String(ready))[1];
    const ask = async (prompt, script) => {
      await fetch(`${url}script`, { method: "POST", body: JSON.stringify({ tokenMs: 5, ...script }) });
      const answer = await bridge.run(["ask", "-t", name, prompt]);
      expect(answer).toMatchObject({ code: 0, stdout: `${script.reply}\n` });
      expect(answer.stderr).not.toContain("fallback");
    };

    await bridge.ok(["add", name, url]);
    expect(await (await fetch(`${url}log`)).json()).toEqual([]);
    // On a busy machine assistant-ui itself leaves a streamed code block half drawn, so it gets inline code.
    const reply = name === "assistant-ui" ? rich.replace(/```[^]*```/, "Call `f(x)` with a list.") : rich;
    await ask("Two lines,\n\n    one indented", { reply, pauses: [{ afterChars: 12, ms: 2000 }] });
    expect(Object.keys(configOf(name).selectors)).toEqual(
      expect.arrayContaining(["input_box", "send_button", "message_blocks", "user_blocks", "spinner"]),
    );
    await ask("Again", { reply: "Short." });
    expect(await bridge.json(["list", "-t", name])).toMatchObject(roles(4));

    bridge.configure(name, { ...configOf(name), fallbacks: false });
    await bridge.ok(["close", name]);
    await ask("Again", { reply: "After a restart, by the config alone." });
  });
});

describe.concurrent("add", () => {
  test("learns from a reply that comes in one piece and repeats the prompt", async () => {
    const site = await bridge.site({ redesign: 3, transport: "websocket" });
    site.reply([{ whole: "Ready" }]);
    await bridge.ok(["add", "whole", site.url]);
    expect(await bridge.ok(["ask", "-t", "whole", "Ready"])).toBe("Ready\n");
    expect(configOf("whole").learning).toBeUndefined();
    expect(JSON.stringify(configOf("whole").selectors)).not.toMatch(/\._/);
    expect(await bridge.ok(["ask", "-t", "whole", "Next"])).toBe("You said: Next\n");
    expect(site.decoyTouches).toEqual([]);
  });

  test("doesn't take a refusal for the first reply", async () => {
    const site = await bridge.site();
    site.reply({ refuse: "Usage limit reached." });
    await bridge.ok(["add", "refused", site.url]);
    expect(await bridge.run(["ask", "-t", "refused", "Hello there"])).toMatchObject({ code: 6, stdout: "" });
    expect(configOf("refused").learning).toBe(true);
  });

  test("leaves a sign-in form alone, and keeps the target for after signing in", async () => {
    const site = await bridge.site({ signIn: "form" });
    expect((await bridge.run(["add", "locked", site.url])).stderr).toMatch(/E002.*signed out/);
    await site.person.signIn();
    await until(async () => (await bridge.json(["status", "-t", "locked"])).state === "ready", "the chat");
    expect(await bridge.ok(["ask", "-t", "locked", "Hello"])).toBe("You said: Hello\n");
  });

  test("refuses a name in use, and an address that is not a web page", async () => {
    expect((await bridge.run(["add", "claude", "http://127.0.0.1:1/"])).stderr).toMatch(/E003.*already a target/);
    expect((await bridge.run(["add", "odd", "file:///etc"])).stderr).toMatch(/E014.*not a web address/);
    expect(existsSync(bridge.path("config", "odd.json"))).toBe(false);
  });
});
