import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { queued, step } from "../../../src/main/reply/step";
import { cancelled } from "../../../src/shared/errors";
import { defaultRules, pageOf, run } from "./play";

const ignored = { echo: false, composer: "holds_prompt" };
const gaveUp = { event: { type: "gave_up" } };
const wanted = (until) => ({ event: { type: "pane_wanted", until } });
const marked = { hasMarker: true };

test("a reply needs its prompt before it, unless files went without text", () => {
  const script = { 0: { echo: false, composer: "cleared" }, 100: { reply: "a" } };
  expect(run(script, { rules: { prompt: "" } }).ending?.kind).toBe("complete");
  expect(run(script).ending?.kind).not.toBe("complete");
});

describe("whether the prompt has gone", () => {
  const refusedWith = (status) => () => ({ endedAt: 50, failure: { status, words: `HTTP ${status}` } });
  test.each([
    ["nothing happens", { 0: ignored }, undefined, "not_taken", "no"],
    ["the site takes it late", { 0: ignored, 15_000: { echo: true, reply: "a" } }, undefined, "complete", "yes"],
    ["a request holds it for long", { 0: ignored }, () => ({ sending: true }), undefined, "maybe"],
    ["the composer is locked", { 0: { ...ignored, composer: "locked" } }, undefined, undefined, "maybe"],
    ["the composer is cleared", { 0: { ...ignored, composer: "cleared" } }, undefined, undefined, "yes"],
    ["a banner refuses it", { 0: ignored, 100: { refusal: "Limit" } }, undefined, "refused", "no"],
    ["the server refuses it", { 0: ignored }, refusedWith(429), "refused", "no"],
    ["the server fails", { 0: ignored }, refusedWith(502), "broken", "maybe"],
    ["the pane leaves", { 0: ignored, 100: { left: true } }, undefined, "left", "maybe"],
  ])("when %s", (_, script, feed, kind, delivery) => {
    const result = run(script, { feed });
    expect([result.ending?.kind, result.delivery]).toEqual([kind, delivery]);
    expect(result.effects.includes("withdraw")).toBe(kind === "not_taken");
  });
});

describe("a reply that has stopped changing", () => {
  const vouching = () => ({ vouches: true, endedAt: 10 });
  const half = { 0: { reply: "Half" } };
  test.each([
    ["lacks the site's marker", marked, half, undefined, "unconfirmed"],
    ["lacks it, but its stream ended well", marked, half, vouching, "complete"],
    ["is found without the marker", { ...marked, origin: "found" }, half, vouching, "unconfirmed"],
    ["is found with it", { ...marked, origin: "found" }, { 0: { reply: "a", done: true } }, undefined, "complete"],
    ["is found on a site with none", { origin: "found" }, half, undefined, "complete"],
    ["is found, and was cut", { origin: "found" }, { 0: { reply: "a", ending: "cut" } }, undefined, "cut_earlier"],
    ["is resumed on a site with none", { origin: "resumed" }, half, vouching, "unconfirmed"],
    [
      "is resumed and seen to end",
      { origin: "resumed" },
      { 0: { reply: "a", spinner: true }, 90: { spinner: false } },
      undefined,
      "complete",
    ],
    ["follows an unanswered prompt alone", { afterUnanswered: true }, half, undefined, "complete"],
    [
      "follows one, with a second reply",
      { afterUnanswered: true },
      { ...half, 3000: { second: "b" } },
      undefined,
      "ambiguous",
    ],
    [
      "follows one whose request has answered",
      { afterUnanswered: true },
      half,
      () => ({ earlierAnswered: true }),
      "ambiguous",
    ],
  ])("and %s", (_, rules, script, feed, kind) => expect(run(script, { rules, feed }).ending.kind).toBe(kind));

  test.each([
    [{}, "complete"],
    [{ spinner: true }, "partial"],
  ])("and grows after it had ended (%j) is %s when the pane leaves", (shown, phase) => {
    const script = { 0: { reply: "a", ending: "whole", ...shown }, 20: { left: true } };
    expect(run(script, { rules: { origin: "person" } }).phase).toBe(phase);
  });
});

describe("a prompt with no reply", () => {
  test.each([
    ["is waited for while its caller waits", { 0: {}, 1000: wanted(99_000) }, 122_000],
    ["gives way to the next prompt after a grace", { 0: {}, 3000: gaveUp, 4000: wanted(99_000) }, 10_000],
    ["leaves the next prompt half of its time", { 0: {}, 3000: gaveUp, 4000: wanted(8000) }, 6000],
    ["ends at stop", { 0: {}, 3000: { event: { type: "stop" } } }, 3000],
  ])("%s", (_, script, at) => expect(run(script, { until: 200_000 })).toMatchObject({ phase: "failed", at }));

  test("doesn't give way while the site is visibly working", () => {
    expect(run({ 0: { spinner: true }, 3000: gaveUp, 4000: wanted(8000) }).ending).toBeUndefined();
  });
});

test("a prompt that is still queued at its deadline fails unsent", () => {
  const { state } = step(queued, { type: "waiting", until: 5000 }, 0);
  expect(step(state, { type: "tick" }, 4999).state.phase).toBe("queued");
  expect(step(state, { type: "tick" }, 5000).state).toMatchObject({ phase: "failed", delivery: "no" });
});

describe("in any order of events", () => {
  const rarely = fc.oneof({ arbitrary: fc.constant(false), weight: 8 }, { arbitrary: fc.constant(true), weight: 1 });
  const sometimes = (value) => fc.option(value, { nil: undefined, freq: 2 });
  const shown = fc.record({
    echo: fc.boolean(),
    reply: sometimes(fc.constantFrom("a", "ab", "Thinking")),
    spinner: rarely,
    done: fc.boolean(),
    mounted: rarely.map((gone) => !gone),
    refusal: rarely.map((refused) => (refused ? "Limit" : undefined)),
    stopped: rarely,
    reloaded: rarely,
    left: rarely,
  });
  const untouched = fc.constant({ echo: false });
  const failure = sometimes(fc.record({ status: fc.constantFrom(undefined, 429, 500), words: fc.constant("x") }));
  const stream = fc.record({ open: rarely, sending: rarely, vouches: fc.boolean(), failure });
  const rules = fc.record({ completion: fc.constantFrom("signals", "stability"), hasMarker: fc.boolean() });
  const plain = (...types) => fc.constantFrom(...types).map((type) => ({ type }));
  const event = fc.oneof(
    { weight: 3, arbitrary: plain("pane_free", "pressed", "confirmed", "withdrawn", "tick", "gave_up") },
    {
      weight: 2,
      arbitrary: rules.map((own) => ({
        type: "prepared",
        rules: { ...defaultRules, ...own },
        page: pageOf({ echo: false }),
      })),
    },
    {
      weight: 2,
      arbitrary: fc
        .tuple(fc.oneof(shown, untouched), fc.nat(3))
        .map((args) => ({ type: "page", page: pageOf(...args) })),
    },
    stream.map((facts) => ({ type: "stream", stream: facts })),
    fc
      .constantFrom("holds_prompt", "holds_prompt", "locked", "cleared")
      .map((composer) => ({ type: "composer", composer })),
    fc.oneof(
      fc.record({ type: fc.constantFrom("waiting", "pane_wanted"), until: fc.nat(200_000) }),
      rarely.map((fails) => (fails ? { type: "error", error: cancelled() } : { type: "tick" })),
      rarely.map((ends) => ({ type: ends ? "abandoned" : "stop" })),
    ),
  );
  const history = fc.array(fc.tuple(fc.constantFrom(0, 10, 200, 3000, 25_000), event), { maxLength: 60, size: "max" });
  const options = { seed: 12, numRuns: process.env.BRIDGE_TEST_LONG ? 50_000 : 2000 };
  const phases = ["queued", "preparing", "sending", "sent", "replying", "complete", "partial", "failed"];

  /** Each step of a history, with the state before it. */
  function replay(events) {
    let [state, now] = [queued, 0];
    return events.map(([ms, happened]) => {
      const before = state;
      const next = step(state, happened, (now += ms));
      state = next.state;
      return { ...next, before, event: happened, now };
    });
  }

  test("Send is pressed at most once, phases only advance, and an ending is final", () => {
    const reached = new Set();
    const holds = (events) => {
      const steps = replay(events);
      expect(steps.filter(({ effect }) => effect === "press_send").length).toBeLessThanOrEqual(1);
      for (const { state } of steps) reached.add(state.phase);
      const backwards = ({ before, state }) => phases.indexOf(state.phase) < phases.indexOf(before.phase);
      expect(steps.filter((each) => backwards(each) || (each.before.ending && each.state !== each.before))).toEqual([]);
    };
    fc.assert(fc.property(history, holds), options);
    expect(reached).toEqual(new Set(phases));
  });

  test("a prompt counts as unsent after Send only if it stayed in the composer, and was refused or withdrawn", () => {
    let unsentAfterSend = 0;
    const holds = (events) => {
      const steps = replay(events).filter(({ before }) => before.watch && !before.ending);
      const last = steps.at(-1);
      for (const { state } of steps.slice(0, -1)) expect(state.delivery).not.toBe("no");
      if (last?.state.delivery !== "no") return;
      unsentAfterSend++;
      const { ending, watch } = last.state;
      const pages = steps.flatMap(({ event }) => event.page ?? []);
      expect(pages.filter(({ turns, spinner }) => spinner || turns.some(({ role }) => role === "user"))).toEqual([]);
      expect(watch.composer).toMatch(/holds_prompt|locked/);
      expect(Boolean(watch.stream.sending)).toBe(false);
      expect(ending.kind === "refused" || last.event.type === "withdrawn").toBe(true);
    };
    fc.assert(fc.property(history, holds), options);
    expect(unsentAfterSend).toBeGreaterThan(10);
  });

  test("an exchange that has been sent, or is waiting for its pane, ends with nothing but ticks", () => {
    const holds = (events) => {
      let { state, now } = replay(events).at(-1) ?? { state: queued, now: 0 };
      if (!state.watch && state.deadline === undefined) return;
      for (let pause = 100; !state.ending && pause < 2 ** 30; pause *= 2) {
        expect(state.wakeAt).toBeDefined();
        state = step(state, { type: "tick" }, (now += pause)).state;
      }
      expect(state.ending).toBeDefined();
    };
    fc.assert(fc.property(history, holds), options);
  });
});
