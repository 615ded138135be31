import { z } from "zod";

export const roleSchema = z.enum(["user", "assistant"]);

const common = {
  /** The page showed only part of this block, or none of its contents. */
  partial: z.boolean().optional(),
  /** The page script's handle on the element, valid until the page reloads. Never stored. */
  ref: z.number().optional(),
};

export const blockSchema = z.discriminatedUnion("type", [
  z.object({
    type: z.literal("text"),
    /** Markdown for a reply; the person's own turns as they typed them. */
    text: z.string(),
    ...common,
  }),
  z.object({
    type: z.literal("canvas"),
    title: z.string().optional(),
    /** Raw innerHTML of the container, of the panel that it opens, or of its frame. Empty when only `source` is known. */
    html: z.string(),
    /** The artifact as a file, where that is not `html`: a document's Markdown, or a program's code. */
    source: z.object({ text: z.string(), language: z.string() }).optional(),
    /** From an import: an uploaded or generated `file`, or `unknown` content, whose `source` is the export's JSON. */
    kind: z.enum(["file", "unknown"]).optional(),
    /** A file that is not text, as a data URL. */
    src: z.string().optional(),
    ...common,
  }),
  z.object({
    type: z.literal("image"),
    alt: z.string().optional(),
    /** A data URL once the bytes are known, otherwise the image's address. */
    src: z.string(),
    ...common,
  }),
]);

/** What one message holds. Its text comes first, then its artifacts and images in page order. */
export const turnContentSchema = z.object({
  blocks: z.array(blockSchema),
  /** The model's reasoning, kept apart from the answer. */
  thinking: z.string().optional(),
});
