import type { Block } from "../../shared/content";

const previewLength = 60;

/** Up to 60 characters as a person counts them, cut between words, with `...` for what is left out. */
export function preview(text: string): string {
  const flat = text.slice(0, 4000).replace(/\s+/g, " ").trim();
  const characters: string[] = [];
  for (const { segment } of new Intl.Segmenter().segment(flat)) if (characters.push(segment) > previewLength) break;
  if (characters.length <= previewLength) return flat;
  const room = previewLength - 3;
  const boundary = characters.lastIndexOf(" ", room);
  return `${characters.slice(0, boundary > 0 ? boundary : room).join("")}...`;
}

export function describe(block: Block): { preview: string; title?: string; length: number } {
  const length = (text: string) => text.length - (text.match(/[\u{10000}-\u{10ffff}]/gu)?.length ?? 0);
  if (block.type === "text") return { preview: preview(block.text), length: length(block.text) };
  if (block.type === "image") return { preview: preview(block.src), length: block.src.length };
  const content = block.html || (block.source?.text ?? "");
  const words = content.slice(0, 20_000).replace(/<(style|script)[^]*?<\/\1>|<[^>]*>/g, " ");
  return { preview: preview(block.title ?? words), title: block.title, length: length(content) };
}
