// Whole chat applications that we didn't write, each added with no config. The first run installs them.
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { Bridge } from "../support";
import { applicationNames, startApplication } from "../support/apps";
import { expectFailure } from "../support/expect-failure";

const markdown =
  "Here is **a list**:\n\n- one\n  - nested\n- two\n\n```python\ndef f(x):\n    return x\n```\n\n$$\n\\frac{a}{b}\n$$\n\nThat is all.";

describe.runIf(process.env.BRIDGE_TEST_LONG).each(applicationNames)("%s", (name) => {
  let bridge, app;
  beforeAll(async () => {
    bridge = new Bridge();
    app = await startApplication(name);
    await bridge.ok(["add", name, app.url]);
  }, 1_200_000);
  afterAll(() => Promise.all([bridge.dispose(), app?.close()]));

  function ask(prompt, script, ...flags) {
    app.backend.answer(script);
    return bridge.run(["ask", "-t", name, ...flags, prompt]);
  }
  /** Expects exactly the scripted reply, and returns what the backend received. */
  async function answered(prompt, script, ...flags) {
    const { code, stdout, stderr } = await ask(prompt, script, ...flags);
    expect({ code, stdout }, stderr).toEqual({ code: 0, stdout: `${script.reply}\n` });
    return app.backend.log.at(-1);
  }

  test("replies are exact from the first", async () => {
    await answered("Show me a list", { reply: markdown, pause: { after: 45, ms: 3500 } });
    await answered("One word", { reply: "Yes" });
    expect(await answered("One word", { reply: "Yes" })).toMatchObject({ prompt: "One word", prompts: 3 });
    await answered("Think first", { reasoning: "Let me think about that.", reply: "I have thought." });
  });

  test("--new starts a conversation", async () => {
    expect(await answered("Start again", { reply: "From the top." }, "--new")).toMatchObject({ prompts: 1 });
  });

  test("--attach delivers the file", async () => {
    const file = bridge.file("notes.txt", "The answer is 42.\n");
    expect((await answered("Read this", { reply: "I have read it." }, "--attach", file)).prompt).toContain("is 42.");
  });

  test("--model picks the model, and refuses one that isn't offered", async () => {
    const received = await answered("Who are you?", { reply: "The large one." }, "--new", "--model", "rig-large");
    expect(received).toMatchObject({ model: "rig-large", prompts: 1 });
    expectFailure(await ask("And you?", {}, "--model", "other"), "E014", "rig-small");
  });

  test("sync finds and reads every conversation, and stores none twice", async () => {
    const held = await bridge.json(["history", "list"]);
    expect(held.length).toBeGreaterThanOrEqual(3);
    const result = await bridge.json(["sync", name, "--refresh"]);
    expect(result).toMatchObject({ found: held.length, archived: held.length, failed: [] });
    expect(await bridge.json(["history", "list"])).toHaveLength(held.length);
  });

  test("HTTP 429 is E011, and the next prompt is answered", async () => {
    expectFailure(await ask("One too many", { status: 429 }), "E011", "Rate limit reached");
    await answered("And now?", { reply: "Fine again." });
  });

  test("a stream that dies is E012, and the next prompt is answered", async () => {
    expectFailure(await ask("Go on", { reply: "This reply is cut short in the middle.", dieAfter: 24 }), "E012");
    await answered("Once more", { reply: "Whole again." });
  });

  test("verify passes", { timeout: 240_000 }, async () => {
    // The reply that is to be stopped halts early. On a slow machine Chainlit takes no press while it redraws a long one.
    const pause = { after: 40, ms: 120_000 };
    app.backend.answer((prompt) => ({ reply: `You said: ${prompt}`, ...(prompt.length > 1000 && { pause }) }));
    const before = app.backend.log.length;
    const { code, stdout, stderr } = await bridge.run(["verify", name, "--yes", "--json"]);
    expect(stdout, stderr).not.toBe("");
    const { checks, prompts_sent } = JSON.parse(stdout);
    // Chainlit gives a new conversation its own address only at times.
    const isLacking = ({ ability, status }) => name === "chainlit" && ability === "reopen" && status === "not_offered";
    expect(checks.filter((check) => check.status !== "passed" && !isLacking(check))).toEqual([]);
    expect([code, prompts_sent, app.backend.log.length - before]).toEqual([0, 4, 4]);
  });
});
