import { stripVTControlCharacters } from "node:util";
import { expect, test } from "vitest";
import { createProgram } from "../../src/cli/program";
import { MarkdownStream } from "../../src/cli/screen/markdown-stream";
import { settledPart } from "../../src/cli/settled-text";

const render = (markdown: string, colour = false) =>
  new MarkdownStream({ width: 30, colour }).linesFor(markdown, true).join("\n");

test.each([
  ["1. Run\n\n   ```py\n   if a:\n       b()\n   ```", "1. Run\n   ```py\n   if a:\n       b()\n   ```"],
  ["- one two three four five six seven\n  - [x] done", "• one two three four five six\n  seven\n  • [x] done"],
  ["| a | b |\n|-|-:|\n| 日本 | 10 |", "a    │  b\n─────┼───\n日本 │ 10"],
  ["<div>kept</div>\n\n$$\na_1 \\\\ b\n$$", "<div>kept</div>\n\n$$\na_1 \\\\ b\n$$"],
  ["[a](http://b) ~~no~~ a\\_b", "a (http://b) ~~no~~ a_b"],
])("%j loses nothing on a terminal", (markdown, shown) => expect(render(markdown)).toBe(shown));

test("a wide table wraps its cells and keeps every word", () => {
  const shown = render(`| a | b |\n|-|-|\n| ${"word ".repeat(20)} | ${"x".repeat(50)} |`);
  expect(Math.max(...shown.split("\n").map((line) => line.length))).toBeLessThanOrEqual(30);
  expect([shown.match(/word/g)?.length, shown.match(/x/g)?.length]).toEqual([20, 50]);
});

test("no control character of a reply is printed, however it is written", () => {
  const bad = "\x1b[2J\x07\x9b&#27;&#13;&#12;x";
  const places = [
    bad,
    `\`${bad}\``,
    `\`\`\`${bad}\n${bad}\n\`\`\``,
    `![${bad}](<${bad}>)`,
    `<p>${bad}`,
    `|${bad}|\n|-|`,
  ];
  expect(render(places.join("\n\n"))).not.toMatch(/[^\P{Cc}\n]/u);
});

test.each([3, 7, 40])("a reply that grows by %i characters is printed once, as it would be whole", (step) => {
  const reply = [
    "# Title",
    "A paragraph that is long enough to wrap twice, with **some bold words** in it.",
    "1. one\n\n2. two\n   - inner\n\n3. three",
    "```js\n/* a\n   b */\nconst c = 'a line that is longer than the screen';\n\nend();\n```",
    "| a | b |\n| - | - |\n| 1 | 2 |\n| a wider cell | 3 |",
    "> quoted\n>\n> again",
    "The end.",
  ].join("\n\n");
  const stream = new MarkdownStream({ width: 30, colour: true });
  const lines: string[] = [];
  for (let end = step; end < reply.length; end += step) {
    const settled = settledPart(reply.slice(0, end));
    if (settled.startsWith(stream.source)) lines.push(...stream.linesFor(settled, false));
  }
  expect(lines.length).toBeGreaterThan(15);
  lines.push(...stream.linesFor(reply, true));
  expect(stripVTControlCharacters(lines.join("\n"))).toBe(stripVTControlCharacters(render(reply, true)));
});

test("every command has a group in --help, and asking comes first", () => {
  const program = createProgram();
  const ungrouped = program.commands.filter((command) => !command.helpGroup()).map((command) => command.name());
  expect(ungrouped, "Add these to src/cli/help-groups.ts").toEqual([]);
  expect(program.helpInformation()).toMatch(/\n\nAsk and chat:\n +ask /);
  expect(program.helpInformation()).not.toContain("Commands:");
});
