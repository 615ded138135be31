import { describe, expect } from "vitest";
import { gate, until, type Reply, type SiteOptions } from "../support";
import { expectFailure } from "../support/expect-failure";
import { sharedApp } from "../support/shared-app";

const { bridge, test } = sharedApp();

// Every pause is well past the stability window, so only a real signal can bridge it.
const config = { timeouts: { response_stability_ms: 800, response_wait: 40 } };
const pause = { pause: 2000 };
const unmarked = { doneMarker: false };
const bare = { ...unmarked, spinner: false, stopButton: false };
const noise = { telemetry: true, longPoll: true, clock: true };
const ticks = Array.from({ length: 9 }, (_, count) => [{ replace: `Count ${count + 1}` }, { pause: 200 }]).flat();
const toolCall = ["Searching. ", { spinner: false }, pause, { spinner: true }, "Found."];
const slowText = "Each of these words is painted long after it arrived.";

const endings: [name: string, options: SiteOptions, reply: Reply, text: string][] = [
  ["a long silence before anything shows", bare, [pause, "Late."], "Late."],
  ["a long silence in an empty message", { ...bare, placeholder: true }, [pause, "Late."], "Late."],
  ["a long pause with a spinner", { ...unmarked, transport: "websocket" }, ["One ", pause, "two."], "One two."],
  ["a long pause without a spinner", bare, ["One ", pause, "two."], "One two."],
  ["a long pause without a spinner, over XHR", { ...bare, transport: "xhr" }, ["One ", pause, "two."], "One two."],
  ["a spinner that drops between tool calls", { stopButton: false }, toolCall, "Searching. Found."],
  ["a spinner that drops, with no marker", { ...unmarked, stopButton: false }, toolCall, "Searching. Found."],
  ["text still painting after the stream closed", { paintMs: 120 }, slowText, slowText],
  ["text still painting, with no marker", { ...unmarked, paintMs: 120 }, slowText, slowText],
  ["a reply identical to the last", { ...bare, messageIds: false }, [pause, "Same."], "Same."],
  ["text that changes while its size doesn't", { ...bare, transport: "websocket" }, ticks, "Count 9"],
  ["a page that never goes quiet", { ...unmarked, noise }, "Calm.", "Calm."],
  ["old turns unmounting", { keepLast: 2, messageIds: false }, ["New ", { pause: 300 }, "one."], "New one."],
  ["a reply in one piece", bare, [{ whole: "At once." }], "At once."],
  ["several assistant messages in one turn", {}, ["First.", { message: true }, pause, "Second."], "First.\n\nSecond."],
  ["a reply that talks about limits", {}, "You've reached your usage limit.", "You've reached your usage limit."],
  ["thinking before the answer", {}, [{ thinking: "Hmm, let me see" }, pause, "Four."], "Four."],
];

describe.concurrent("ask prints the whole new reply after", () => {
  test.for(endings)("%s", async ([, options, reply, text], { target }) => {
    const { site, ok, open } = await target(options, config);
    await open("--conversation", site.seed("Earlier", ["Go", "Same."]).url);
    site.reply(reply);
    expect(await ok(["ask", "Go"])).toBe(`${text}\n`);
    expect(site.log).toMatchObject([{ text: "Go", state: "done" }]);
  });

  test("an old error banner", async ({ target }) => {
    const { site, ok, run } = await target({}, config);
    site.reply({ refuse: "Try again later" }, ["Fine ", pause, "now."]);
    expectFailure(await run(["ask", "One"]), "E011", "Try again later");
    expect(await ok(["ask", "Two"])).toBe("Fine now.\n");
  });

  test("a done marker, whatever the network and the stability window", async ({ target }) => {
    const { ok } = await target({ noise }, { timeouts: { response_stability_ms: 600_000 } });
    expect(await ok(["ask", "Now"])).toBe("You said: Now\n");
  });

  test("the spec's spinner and stability alone", async ({ target }) => {
    const { site, ok } = await target({}, { ...config, completion: "stability" });
    site.reply(["One ", pause, "two."]);
    expect(await ok(["ask", "Go"])).toBe("One two.\n");
  });
});

describe.concurrent("a reply that doesn't finish", () => {
  const endless = ["The start", { until: gate().opened }];

  test("at a usage limit is E011, in the site's words, with what arrived", async ({ target }) => {
    const { site, run } = await target({}, config);
    site.reply(["The start", { pause: 300 }, { limit: "Limit reached until 5 pm" }]);
    const result = await run(["ask", "Go", "--json"]);
    expect(result.code).toBe(6);
    const error = { code: "E011", message: expect.stringContaining("Limit reached until 5 pm") };
    expect(JSON.parse(result.stdout)).toMatchObject([{ status: "partial", text: "The start", error }]);
  });

  test.for(["stop", "newChat", "openConversation"] as const)(
    "after the person's %s is E012",
    async (act, { target }) => {
      const { site, start, json } = await target({}, config);
      site.seed("Other", ["Elsewhere", "Another answer"]);
      site.reply(endless);
      const asking = start(["ask", "Go"]);
      await site.shows("The start");
      await until(async () => (await json(["list"])).at(-1)?.preview === "The start", "the app to have read it");
      await (act === "openConversation" ? site.person[act]("Other") : site.person[act]());
      expectFailure(await asking.done, "E012");
      expect(asking.stdout()).toBe("The start\n");
    },
  );

  test("because the connection dropped is E012", async ({ target }) => {
    const { site, run } = await target(unmarked, config);
    site.reply(["The start", { cut: true }]);
    expectFailure(await run(["ask", "Go"]), "E012");
  });

  test.for([
    [["ask"], 7],
    [["send", "--strict"], 7],
    [["send"], 0],
  ] as const)("in time makes %s exit with %i", async ([command, code], { target }) => {
    const { site, run, open } = await target({}, config);
    await open();
    site.reply(endless);
    const result = await run([...command, "Go", "--timeout", "8"]);
    expect(result).toMatchObject({ code, stdout: command[0] === "ask" ? "The start\n" : "" });
    expect(result.stderr).toMatch(code === 0 ? /warning/i : "E012");
  });

  test.for(["Ctrl-C", "stop"])("is stopped on the site by %s", async (how, { target }) => {
    const { site, start, ok } = await target({}, config);
    site.reply(endless);
    const asking = start(["ask", "Go"]);
    await site.shows("The start");
    if (how === "stop") await ok(["stop"]);
    else asking.child.kill("SIGINT");
    expect((await asking.done).code).not.toBe(0);
    await until(() => site.log[0].state === "stopped", "the site to stop");
    expect(await ok(["ask", "Next"])).toBe("You said: Next\n");
  });
});

describe.concurrent("following a reply", () => {
  test("--stream prints it as it grows, once, and --timeout may pass 600", async ({ target }) => {
    const [{ site, start }, hold] = [await target(), gate()];
    const rest = "\n\nThen **bold**, and:\n\n```js\nlet a = 1;\n```\n\nDone.";
    site.reply([{ whole: "First paragraph.\n\nSecond one." }, { until: hold.opened }, rest]);
    const asking = start(["ask", "Go", "--stream", "--timeout", "1800"]);
    await until(() => asking.stdout().includes("First paragraph."), "the text before a pause");
    hold.open();
    expect(await asking.done).toMatchObject({ code: 0, stdout: `First paragraph.\n\nSecond one.${rest}\n` });
  });

  test("wait prints the reply to the person's own prompt, then the latest again", async ({ target }) => {
    const { site, ok, open } = await target();
    await open();
    site.reply(["Half ", pause, "and whole."]);
    await site.person.send("Typed by hand");
    await site.shows("Half");
    expect([await ok(["wait"]), await ok(["wait"])]).toEqual(["Half and whole.\n", "Half and whole.\n"]);
  });

  test("--code gives only the code", async ({ target }) => {
    const { site, ok } = await target();
    site.reply("Run:\n\n```sh\nmake\n\n\tmake test\n```\n\nThat is all.");
    expect(await ok(["ask", "How?", "--code"])).toBe("make\n\n\tmake test\n");
    expect(await ok(["extract", "1", "--code"])).toBe("make\n\n\tmake test\n");
  });

  test("content that arrives after the end still reaches the archive", async ({ target }) => {
    const [{ site, json }, hold] = [await target(), gate()];
    site.reply(["Answer.", { end: true }, { until: hold.opened }, { whole: " Late source." }]);
    const [reply] = await json(["ask", "Go"]);
    const stored = () => bridge.ok(["history", "show", reply.conversation_id]);
    expect(await stored()).toContain("Answer.");
    hold.open();
    await until(async () => (await stored()).includes("Answer. Late source."), "the stored turn to grow");
  });
});
