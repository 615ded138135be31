import { expect, test } from "vitest";
import { withDollarDelimiters } from "../../../src/shared/markdown/math-delimiters";
import { parseMarkdown } from "../../../src/shared/markdown/parse";

/** Each formula, with `display:` before one that is a block. */
function formulasIn(node) {
  if (node.type === "math") return [`display: ${node.value.replace(/\s+/g, " ")}`];
  return node.type === "inlineMath" ? [node.value] : (node.children ?? []).flatMap(formulasIn);
}

test.each([
  ["If \\(a_1 * b_1\\) and \\( c^2 \\) hold", ["a_1 * b_1", "c^2"]],
  ["\\(a\\)\\(b\\) cost \\(5\\$\\)", ["a", "b", "5\\$"]],
  ["So:\n\\[\nx = \\frac{1}{2}\n\\]\nDone", ["display: x = \\frac{1}{2}"]],
  ["\\[ E = mc^2 \\]", ["display: E = mc^2"]],
  ["\\[\na\n=\n    b\n- c\n\\]", ["display: a = b - c"]],
  ["\\[\na \\\\[2pt] b\n\\]", ["display: a \\\\[2pt] b"]],
  ["1. Step\n   \\[\n   x^2\n   \\]\n2. \\[y^2\\]", ["display: x^2", "display: y^2"]],
  ["> \\[\n> x^2\n> \\]", ["display: x^2"]],
  ["\\[\r\nx^2\r\n\\]\r\n", ["display: x^2"]],
  ["Thus \\[x=1\\] holds", ["\\displaystyle x=1"]],
  ["| a |\n| - |\n| \\(x\\) |", ["x"]],
  ["```math\nx^2\n```\n\n$$y^2$$\n\nand $$z$$", ["display: x^2", "display: y^2", "z"]],
])("%j has maths", (markdown, formulas) => {
  expect(formulasIn(parseMarkdown(withDollarDelimiters(markdown)))).toEqual(formulas);
});

test.each([
  "Use `\\(a\\)` or\n\n```sh\nsed 's/\\(a\\)/\\[x=1\\]/'\n```\n\n    grep '\\(b\\)'",
  "See \\[1\\], \\[some\\_name\\] and \\[a+b\\](not a link)",
  "A path C:\\\\(old\\\\) and \\( with no end\n\nand \\) with no start",
  "$$\n\\left\\[ x^2 \\right\\]\n$$",
])("%j is left as it is", (markdown) => {
  expect(withDollarDelimiters(markdown)).toBe(markdown);
});
