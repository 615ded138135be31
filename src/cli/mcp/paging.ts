import { z } from "zod";

/** About 6,000 tokens, which fits the common clients' limits on a tool's result. */
export const pageCharacters = 24_000;

export const offsetParam = z.int().min(0).default(0).describe("The `next_offset` of the page before");
export const pageFields = {
  total_chars: z.number(),
  next_offset: z.number().optional().describe("There is more: call again with this as `offset`"),
};

/** One page of a text. It ends at a line break where one is near, and never within a character. */
export function pageOf(whole: string, offset: number, size = pageCharacters) {
  let end = offset + size;
  if (end >= whole.length) return { text: whole.slice(offset), total_chars: whole.length };
  const lineEnd = whole.lastIndexOf("\n", end - 1) + 1;
  if (lineEnd > offset + size * 0.8) end = lineEnd;
  else if ((whole.codePointAt(end - 1) ?? 0) > 0xffff) end--;
  return { text: whole.slice(offset, end), total_chars: whole.length, next_offset: end };
}

/** As many of the items from `offset` on as fit a page, and at least one. */
export function itemsOf<Item>(all: Item[], offset: number): { items: Item[]; next_offset?: number } {
  let [end, room] = [offset, pageCharacters];
  while (end < all.length && ((room -= JSON.stringify(all[end]).length) > 0 || end === offset)) end++;
  return { items: all.slice(offset, end), ...(end < all.length && { next_offset: end }) };
}
