import { estimateTokenCount } from "tokenx";
import { expect, test } from "vitest";
import { itemsOf, pageOf } from "../../src/cli/mcp/paging";

test.for([
  ["English", "A line of plain words, as in most replies.\n", 1500],
  ["Chinese", "这是一段没有换行的中文回答", 1500],
  ["emoji", "😀", 15_000],
  ["spaces", " ", 60_000],
])("pages of %s fit in tokens, and join up to the text", ([, piece, times]) => {
  const whole = piece.repeat(times);
  for (const share of [1, 1 / 7]) {
    const pages = [];
    for (let offset = 0; offset !== undefined; offset = pages.at(-1).next_offset)
      pages.push(pageOf(whole, offset, share));
    expect(pages.length).toBeGreaterThan(1);
    expect(pages.map(({ text }) => text).join("")).toBe(whole);
    for (const { text, total_chars } of pages) {
      expect(estimateTokenCount(text)).toBeLessThanOrEqual(6000 * share + 2);
      expect([text.isWellFormed(), total_chars]).toEqual([true, whole.length]);
    }
  }
});

test("rows are paged by tokens, and a row that is too large still comes", () => {
  const rows = (text: string) => Array(100).fill({ text });
  expect(itemsOf(rows("word ".repeat(40)), 0).next_offset).toBeUndefined();
  expect(itemsOf(rows("中".repeat(200)), 0).next_offset).toBeLessThan(40);
  expect(itemsOf(rows("中".repeat(20_000)), 3)).toMatchObject({ items: [{}], next_offset: 4 });
});
