import { describe, expect, test } from "vitest";
import { isUnfinished } from "../../../src/main/reply/unfinished";
import { play } from "./play";
import { readStream } from "./read-stream";

describe("the end of a reply", () => {
  test("never comes before a new reply exists", () => {
    expect(play({ 0: { done: true } })).toEqual({ kind: "never" });
  });

  test("never comes while the spinner shows, marker or not", () => {
    expect(play({ 0: { spinner: true }, 100: { reply: "a", done: true } })).toEqual({ kind: "never" });
  });

  test("follows the done marker within 100 ms, though a request is open", () => {
    const script = { 0: { spinner: true }, 100: { reply: "a" }, 500: { spinner: false, done: true } };
    expect(play(script, { feed: () => ({ open: true }) })).toEqual({ kind: "complete", at: 570 });
  });

  test("waits for text that is still painting after an early marker", () => {
    const script = { 0: { reply: "a", done: true }, 50: { reply: "b" }, 100: { reply: "c" }, 500: { reply: "d" } };
    expect(play(script).at).toBeGreaterThan(500);
  });

  test("is held by the feeding request, then by the stability window", () => {
    const feed = (now) => (now < 9000 ? { open: true } : { endedAt: 9000 });
    expect(play({ 100: { reply: "a" } }, { feed })).toEqual({ kind: "complete", at: 11_000 });
  });

  test("comes later where a stream with no end stops in mid-sentence, unless a spinner saw it through", () => {
    const words = { 100: { reply: "a" }, 200: { reply: "b" }, 300: { reply: "c" }, 400: { reply: "d" } };
    const end = (script) => play({ ...words, ...script }, { feed: () => ({ endless: true }) }).at;
    expect(end({})).toBe(2400);
    expect(end({ 0: { unfinished: true } })).toBe(10_400);
    expect(end({ 0: { unfinished: true, spinner: true }, 410: { spinner: false } })).toBe(2410);
  });

  test.each([
    ["It is", true],
    ["Steps:\n\n1.", true],
    ["```js\nrun();\n```", true],
    ["It is **done.**", false],
    ["好了。", false],
  ])("%j is unfinished: %s", (text, unfinished) => expect(isUnfinished(text)).toBe(unfinished));

  test("starts its window again when the spinner comes back", () => {
    const script = { 0: { reply: "a" }, 1500: { spinner: true }, 5000: { spinner: false } };
    expect(play(script)).toEqual({ kind: "complete", at: 7000 });
  });

  test("doesn't take an unmounted reply's silence for its end", () => {
    expect(play({ 0: { reply: "a" }, 100: { mounted: false } })).toEqual({ kind: "never" });
  });

  test("is a failure after Stop, a banner, leaving or a broken stream", () => {
    expect(play({ 0: { reply: "a" }, 50: { stopped: true, done: true } }).kind).toBe("stopped");
    expect(play({ 50: { refusal: "Limit" } })).toMatchObject({ kind: "refused", words: "Limit" });
    expect(play({ 0: { reply: "a" }, 50: { left: true } }).kind).toBe("left");
    expect(play({ 0: { reply: "a" } }, { feed: () => ({ failure: { words: "reset" } }) }).kind).toBe("broken");
    expect(play({}, { feed: () => ({ failure: { status: 429, words: "HTTP 429" } }) }).kind).toBe("refused");
  });

  test("is a failure when the marker follows a broken stream or a reload", () => {
    const feed = () => ({ endedAt: 90, failure: { words: "reset" } });
    expect(play({ 0: { reply: "a" }, 100: { done: true } }, { feed }).kind).toBe("broken");
    expect(play({ 0: { reply: "a" }, 100: { done: true, reloaded: true } }).kind).toBe("broken");
  });

  test("is a refusal under an old banner only if no reply comes", () => {
    const options = { feed: () => ({ endedAt: 100 }) };
    expect(play({ 0: { oldBanner: "Limit" } }, options)).toMatchObject({ kind: "refused", words: "Limit" });
    expect(play({ 0: { oldBanner: "Limit" }, 4000: { reply: "a" } }, options).kind).toBe("complete");
  });

  test("goes by 500 ms samples alone when completion is stability", () => {
    const options = { rules: { completion: "stability" }, feed: () => ({ open: true }) };
    expect(play({ 120: { reply: "a", done: true } }, options)).toEqual({ kind: "complete", at: 2500 });
  });
});

describe("a request holds the reply open", () => {
  const request = (fields) => ({ kind: "http", startedAt: 0, sent: "", received: "", status: 200, ...fields });
  const tokens = (text) => [...text].map((letter) => `data: ${JSON.stringify({ t: letter })}\n\n`).join("");
  const fed = request({ sent: '{"q":"Say hello"}', received: tokens("Hello wörld"), endedAt: 5 });
  const holds = (...requests) => readStream(requests, "Say hello", "Hello **wörld**").open;

  test("if the reply came back in it, in whatever pieces and escapes", () => {
    expect(holds(request({ received: tokens("Hello wörld") }))).toBe(true);
    expect(holds(request({ received: '["Hel","lo w\\u00f6","rld"]' }))).toBe(true);
  });

  test("if it carried the prompt and nothing else has answered", () => {
    expect(holds(request({ sent: "q=Say%20hello", status: undefined }))).toBe(true);
  });

  test("if it carried the prompt again after the first had ended", () => {
    expect(holds(fed, request({ sent: "Say hello", startedAt: 6, status: undefined }))).toBe(true);
  });

  test("if it carried the prompt, and a status line's words are in some other response", () => {
    const sidebar = request({ received: '{"title":"Hello wörld"}', endedAt: 3 });
    const analytics = request({ sent: "Say hello", endedAt: 3 });
    expect(holds(request({ sent: "Say hello", status: undefined }), sidebar, analytics)).toBe(true);
  });

  test("and fails it when the prompt's request failed, whatever the page then says", () => {
    const failed = request({ sent: "Say hello", status: 500, endedAt: 3 });
    expect(readStream([failed], "Say hello", "Oops.").failure).toEqual({ status: 500, words: "HTTP 500" });
  });

  test("but not if it is a long poll, a heartbeat, telemetry or a WebSocket", () => {
    expect(holds(fed, request({ status: undefined }))).toBe(false);
    expect(holds(fed, request({ received: '{"type":"hello world ping","n":1}\n'.repeat(9) }))).toBe(false);
    expect(holds(fed, request({ sent: '{"event":"sent","text":"Say hello"}' }))).toBe(false);
    expect(holds(request({ kind: "socket", received: tokens("Hello wörld") }))).toBe(false);
  });
});
