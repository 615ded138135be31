// A site whose server asks the model again by itself, and says so on an event source that all conversations share.
import { expect, test } from "vitest";
import { play } from "./play";
import { readStream } from "./read-stream";

const event = (value) => `data: ${JSON.stringify(value)}\n\n`;
const delta = (text) => event({ type: "delta", conversation_id: "c1", message_id: "m1", delta: text });
const retry = (message, conversation_id = "c1") =>
  event({ type: "status", conversation_id, status: { type: "retry", attempt: 1, message } });
const retryIn = (received, reply = "") =>
  readStream(
    [
      { startedAt: -1000, received },
      { path: "/c1/prompt", hasBody: true, sent: "Go on", endedAt: 1, status: 204 },
    ],
    "Go on",
    reply,
  ).retry;

test("a retry is read with its cause, unless it is another conversation's", () => {
  expect(retryIn([retry("Rate limit reached")])).toEqual({
    status: 429,
    words: "Rate limit reached",
    afterText: false,
  });
  expect(retryIn([retry("Rate limit reached", "c2")])).toBeUndefined();
});

test("a retry comes after text only if the page shows what the failed attempt wrote", () => {
  const text = [delta("It began "), delta("like this")];
  expect(retryIn([...text, retry("Connection reset")], "It began like this").afterText).toBe(true);
  expect(retryIn([retry("Connection reset"), ...text], "It began like this").afterText).toBe(false);
});

test.each([
  ["a limit is a refusal", {}, { status: 429 }, { kind: "refused", retrying: true }],
  ["a fragment is broken", { reply: "a" }, { afterText: true }, { kind: "broken", retrying: true }],
  ["any other failure is waited out", {}, {}, { kind: "never" }],
])("while a site retries, %s", (_, shown, said, ending) => {
  const feed = () => ({ retry: { words: "No", afterText: false, ...said } });
  expect(play({ 0: { spinner: true, ...shown } }, { feed })).toMatchObject(ending);
});
