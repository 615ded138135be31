import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { play, run } from "./play";
import { readStream } from "./read-stream";

const folder = new URL("streams/", import.meta.url);
const names = readdirSync(folder).map((file) => file.replace(/\.yaml$/, ""));
const load = (name) => parse(readFileSync(new URL(`${name}.yaml`, folder), "utf8"));

/** What a fixture's `as` stands for. */
const kinds = {
  answer: { sent: '{"q":"When does it turn?"}', hasBody: true, endedAt: 5 },
  other: { endedAt: 5 },
  standing: { startedAt: -1 },
  socket: { kind: "socket", sent: "When does it turn?", standing: true },
};

function read(fixture, split = (body) => body, usualSigns = new Map()) {
  if (fixture.after) read(load(fixture.after), split, usualSigns);
  const requests = fixture.requests.map(({ as, received, ...fields }) => ({
    status: 200,
    ...kinds[as],
    ...fields,
    ...(fields.endedAt === null && { endedAt: undefined }),
    received: typeof received === "string" ? split(received) : received,
  }));
  return readStream(requests, "When does it turn?", fixture.page, { usualSigns });
}

function stateOf({ failure, finishedAt, vouches, owesFinish, open, endedAt }) {
  const states = { failed: failure, finished: finishedAt, vouches, owing: owesFinish, open, closed: endedAt };
  return Object.keys(states).find((state) => states[state]) ?? "unknown";
}

describe.each([
  ["whole", undefined],
  ["a character at a time", (body) => Array.from(body)],
])("a stream that comes %s", (_, split) => {
  test.each(names)("%s", (name) => {
    const fixture = load(name);
    const facts = read(fixture, split);
    const { words, ...expected } = fixture.expect;
    const { text = null, drawn = null, failure } = facts;
    expect({ state: stateOf(facts), text, drawn, status: failure?.status }).toMatchObject(expected);
    if (words) expect(failure.words).toContain(words);
  });
});

test("a stream too long to keep says nothing for the reply", () => {
  const piece = "word ".repeat(2 ** 17);
  const received = Array.from({ length: 16 }, (_, count) => `data: ${JSON.stringify({ t: count + piece })}\n\n`);
  const facts = readStream([{ ...kinds.answer, received: [...received, "data: [DONE]\n\n"] }], "When", `0${piece}`);
  expect(stateOf(facts)).toBe("closed");
});

describe("with its own stream, a reply", () => {
  const finished = { endedAt: 100, finishedAt: 100, lastTextAt: 100, vouches: true, drawn: "all" };
  const from = (time, facts) => ({ feed: (now) => (now < time ? { open: true } : facts) });
  const reply = { 0: { reply: "a" } };

  test("ends at once, though the site's marker is missing", () => {
    const { ending, at } = run(reply, { ...from(100, finished), rules: { hasMarker: true } });
    expect({ ...ending, at }).toEqual({ kind: "complete", by: "stream", at: 120 });
  });

  test("goes on while the page shows progress after a finished preamble", () => {
    expect(play({ 0: { reply: "a", spinner: true } }, from(100, finished))).toEqual({ kind: "never" });
  });

  test("goes on under a done marker while the stream owes its end, and fails if it then breaks", () => {
    const broken = { endedAt: 9000, lastTextAt: 0, failure: { words: "reset" } };
    const feed = (now) => (now < 9000 ? { open: true, owesFinish: true, lastTextAt: 0 } : broken);
    expect(play({ 0: { reply: "a", done: true } }, { feed })).toMatchObject({ kind: "broken", at: 9000 });
  });

  test("outlasts an early marker while its response pauses, but not for ever", () => {
    const feed = () => ({ open: true, pausedInText: true, lastTextAt: 0 });
    expect(play({ 0: { reply: "a", done: true } }, { feed })).toEqual({ kind: "complete", at: 30_000 });
  });

  test("fails when a socket never gives the finish sign that it owes", () => {
    const feed = () => ({ owesFinish: true, lastTextAt: 0 });
    expect(play(reply, { feed })).toMatchObject({ kind: "broken", at: 30_000 });
  });

  test("waits for a page that lags, then takes the stream's text if it is sure, and otherwise fails", () => {
    const script = { 0: { reply: "a", done: true }, 1000: { reply: "b" } };
    const part = { ...finished, drawn: "part" };
    expect(play(script, { feed: () => ({ ...part, text: "b c" }) })).toEqual({ kind: "complete", at: 3000 });
    expect(play(script, { feed: () => part })).toMatchObject({ kind: "broken", at: 3000 });
  });

  test("is refused by a relayed 429, and broken by any other relayed error", () => {
    const relays = (status) => from(100, { endedAt: 100, failure: { words: "No", status, relayed: true } });
    expect(play({}, relays(429))).toMatchObject({ kind: "refused", words: "No" });
    expect(play(reply, relays(undefined))).toMatchObject({ kind: "broken", words: "No", at: 1100 });
  });

  test("is not ended by a shared stream after an unanswered prompt, or by one that only loaded the conversation", () => {
    const endedBy = (rules) => run(reply, { feed: () => ({ ...finished, vouches: false }), rules }).ending.by;
    expect([endedBy({ afterUnanswered: true }), endedBy({ origin: "found" })]).toEqual(["quiet", "quiet"]);
  });
});
