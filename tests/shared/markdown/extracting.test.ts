import { expect, test } from "vitest";
import { codeBlocks } from "../../../src/shared/markdown/code-blocks";
import { plainText } from "../../../src/shared/markdown/plain-text";

test("fenced code is found in lists and quotes, with its exact text", () => {
  expect(codeBlocks("- a\n  ```py\n  if x:\n      y\n  ```\n\n> ````\n> ```\n> ````\n\n    indented")).toEqual([
    { language: "py", code: "if x:\n    y" },
    { language: "", code: "```" },
  ]);
});

test("plain text keeps the shape of lists, tables and code", () => {
  const markdown =
    "# T\n\n- **a**\n  1. [b](http://b.test/)\n\n| x | y |\n| --- | --- |\n| long | 2 |\n\n```\n  *c*\n```";
  expect(plainText(markdown)).toBe("T\n\n- a\n  1. b (http://b.test/)\n\nx     y\nlong  2\n\n  *c*");
});
