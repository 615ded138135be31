import { estimateTokenCount, sliceByTokens } from "tokenx";
import { z } from "zod";

/** Clients cut or refuse a tool's result by its tokens, and a Chinese character costs what an English word does. */
const pageTokens = 6000;
/** The estimate is far too low for runs of spaces and for Base64, so a page's length is bounded as well. */
export const pageCharacters = 24_000;

export const offsetParam = z.int().min(0).default(0).describe("The `next_offset` of the page before");
export const pageFields = {
  total_chars: z.number(),
  next_offset: z.number().optional().describe("There is more: call again with this as `offset`"),
};

/** How many pages a text fills, as a fraction. */
export function pagesIn(text: string): number {
  return Math.max(estimateTokenCount(text) / pageTokens, text.length / pageCharacters);
}

/**
 * One page of a text, or this share of one. It ends at a line break where one is near, and never within a character.
 * Offsets count characters, so they hold whatever the size of the page before.
 */
export function pageOf(whole: string, offset: number, share = 1) {
  const longest = whole.slice(offset, offset + Math.ceil(pageCharacters * share)).replace(/\p{Surrogate}$/u, "");
  const size = (pagesIn(longest) <= share ? longest : sliceByTokens(longest, 0, pageTokens * share) || longest).length;
  let end = offset + size;
  if (end >= whole.length) return { text: whole.slice(offset), total_chars: whole.length };
  const lineEnd = whole.lastIndexOf("\n", end - 1) + 1;
  if (lineEnd > offset + size * 0.8) end = lineEnd;
  else if ((whole.codePointAt(end - 1) ?? 0) > 0xffff) end--;
  return { text: whole.slice(offset, end), total_chars: whole.length, next_offset: end };
}

/** As many of the items from `offset` on as fit a page, and at least one. */
export function itemsOf<Item>(all: Item[], offset: number): { items: Item[]; next_offset?: number } {
  let [end, room] = [offset, 1];
  while (end < all.length && ((room -= pagesIn(JSON.stringify(all[end]))) > 0 || end === offset)) end++;
  return { items: all.slice(offset, end), ...(end < all.length && { next_offset: end }) };
}
