import { describe, expect, test } from "vitest";
import { saysLimit } from "../../../src/shared/site-wording";
import { play } from "./play";

const toast = (words, alarming = false) => ({ notices: [{ kind: "toast", words, alarming }] });
const inTurn = (kind, words) => ({ turnNotices: [{ kind, words }] });
const begun = { 0: { spinner: true }, 100: { reply: "It is" } };
const ended = { spinner: false, done: true };
const finished = { feed: () => ({ endedAt: 100, finishedAt: 100, vouches: true }) };

describe("what the site says", () => {
  test.each([
    ["an error box after some text", { ...begun, 500: { ...ended, ...inTurn("error", "Virhe") } }, "cut_short"],
    ["a limit in the turn", { ...begun, 500: { ...ended, ...inTurn("error", "已达到上限") } }, "refused"],
    [
      "a red toast that has gone again",
      { ...begun, 500: toast("Virhe", true), 900: { ...ended, notices: [] } },
      "cut_short",
    ],
    [
      "a plain toast as the spinner gives up",
      { 0: { spinner: true }, 500: { spinner: false, ...toast("Virhe") } },
      "refused",
    ],
    ["a plain toast beside a slow start", { 100: toast("Sent"), 9000: { reply: "a", done: true } }, "complete"],
    [
      "a banner that the reply outlives",
      { ...begun, 500: { refusal: "Limit" }, 3000: { reply: "It is so", ...ended } },
      "complete",
    ],
    ["a banner under a spinner that never goes", { ...begun, 500: { refusal: "Limit" } }, "refused"],
    [
      "an error that the site recovers from",
      { ...begun, 500: inTurn("error", "Error"), 3000: { turnNotices: [], ...ended } },
      "complete",
    ],
    [
      "Continue, a moment after a short reply that was read in one piece",
      { ...begun, 300: ended, 600: inTurn("continue", "Weiter") },
      "cut_short",
    ],
    ["a lone Retry under a fragment", { ...begun, 500: { spinner: false, ...inTurn("retry", "Retry") } }, "cut_short"],
    ["a lone Retry under a finished reply", { ...begun, 500: { ...ended, ...inTurn("retry", "Retry") } }, "complete"],
  ])("%s", (_, script, kind) => expect(play(script).kind).toBe(kind));

  test.each([
    ["You've reached your usage limit", true],
    ["Zu viele Anfragen", true],
    ["Something went wrong", false],
    ["This conversation has reached its length limit", false],
  ])("%j is a limit: %s", (words, limit) => expect(saysLimit(words)).toBe(limit));
});

describe("text that is no answer", () => {
  test("is a placeholder that stays, unless its stream vouches for it", () => {
    const script = { 0: { reply: "Thinking…", unfinished: true, done: true } };
    expect(play(script)).toMatchObject({ kind: "cut_short", sign: "placeholder" });
    expect(play(script, finished).kind).toBe("complete");
  });

  test("is a failure line that came in one piece and was not asked for", () => {
    const line = { reply: "Something went wrong", done: true };
    expect(play({ 100: line })).toMatchObject({ kind: "cut_short", sign: "error" });
    expect(play({ 50: { reply: "Something went" }, 100: line }).kind).toBe("complete");
    expect(play({ 100: line }, { rules: { prompt: "Write: something went wrong" } }).kind).toBe("complete");
  });
});
