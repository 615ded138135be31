// The schemas are in a file of their own, so that the page script and `ask` can use this one without loading zod.
import type { z } from "zod";
import type { blockSchema, roleSchema, turnContentSchema } from "./content-schemas";

export type Role = z.infer<typeof roleSchema>;
export type Block = z.infer<typeof blockSchema>;
export type TurnContent = z.infer<typeof turnContentSchema>;

export function withoutRef({ ref: _, ...block }: Block): Block {
  return block;
}

/** The text blocks of one or more turns, as one document. */
export function textOf(blocks: readonly Block[]): string {
  return blocks.flatMap((block) => (block.type === "text" ? [block.text] : [])).join("\n\n");
}
