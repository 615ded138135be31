import { expect, test } from "vitest";
import { settledPart } from "../../src/cli/settled-text";
import { terminalSafe } from "../../src/cli/terminal";
import { preview } from "../../src/main/conversation/preview";

test("a preview is cut between words, and an emoji counts as one character", () => {
  expect(preview("👩‍👩‍👧".repeat(60))).toBe("👩‍👩‍👧".repeat(60));
  expect(preview(`${"word ".repeat(20)}end`)).toBe(`${"word ".repeat(11).trim()}...`);
  expect(preview("字".repeat(80))).toBe(`${"字".repeat(57)}...`);
});

test.each([
  ["One two thr", "One two thr"],
  ["One \\*\\*two three", "One"],
  ["Intro\n\n```js\nlet a;\nlet b\n```", "Intro\n\n```js\nlet a;"],
  ["Intro\n\n| a | b |", "Intro"],
  ["Intro\n\n- one\n- tw", "Intro\n\n- one"],
])("of the growing reply %j, %j is safe to print", (text, settled) => {
  expect(settledPart(text)).toBe(settled);
});

test("escape codes are shown, not obeyed", () => {
  expect(terminalSafe("\x1b]0;title\x07a\tb\r\n\x9b")).toBe("␛]0;title␇a\tb\n\ufffd");
});
