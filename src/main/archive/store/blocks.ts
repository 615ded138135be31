import type { Block } from "../../../shared/content";
import { decodeDataUrl } from "../../../shared/file-names";
import type { FileStore } from "./file-store";

/** A block as it is kept: `text` is what search sees, and `html`, `source` and `file` are hashes in the file store. */
export type KeptBlock = { text: string; partial?: true } &
  // `shown` marks a prompt as we sent it. It is the page's text for it, by which it is known again, if that differs.
  (
    | { type: "text"; shown?: string }
    | ({ type: "canvas"; title?: string; kind?: Kind; html?: string; source?: string; language?: string } & KeptBytes)
    | ({ type: "image"; address?: string } & KeptBytes)
  );
type Kind = Extract<Block, { type: "canvas" }>["kind"];
type KeptBytes = { file?: string; media_type?: string };

export const kindBits = { text: 1, code: 2, canvas: 4, image: 8 };

const searchedArtifactCharacters = 500_000;
const separator = "\n\n";
const entities: Record<string, string> = { amp: "&", lt: "<", gt: ">", quot: '"', nbsp: " ", "#39": "'" };

/** Half a surrogate pair doesn't survive UTF-8, and a text has to read back as it was indexed. */
export const wellFormed = (text: string) =>
  /[\ud800-\udfff\0]/.test(text) ? text.replace(/[\p{Cs}\0]/gu, "\ufffd") : text;

function visibleText(html: string): string {
  return html
    .replace(/<(script|style)\b[^]*?(?:<\/\1>|$)/gi, " ")
    .replace(/<\/?(?:span|b|i|em|strong|code|a)\b[^<>]*>/gi, "")
    .replace(/<[^<>]*>/g, " ")
    .replace(/&(amp|lt|gt|quot|nbsp|#39);/g, (_, name: string) => entities[name] ?? "")
    .replace(/\s+/g, " ")
    .trim();
}

export function keepBlock(block: Block, files: FileStore): KeptBlock {
  const partial = block.partial ? { partial: true as const } : undefined;
  if (block.type === "text") return { type: "text", text: wellFormed(block.text), ...partial };
  const data = decodeDataUrl(block.src ?? "");
  const bytes = data && { file: files.offer(Buffer.from(data.bytes)), media_type: data.mediaType };
  if (block.type === "image") {
    const text = wellFormed(block.alt ?? "");
    if (!bytes) return { type: "image", text, address: block.src, partial: true };
    return { type: "image", text, ...bytes, ...partial };
  }
  const body = (block.source?.text ?? visibleText(block.html)).slice(0, searchedArtifactCharacters);
  return {
    type: "canvas",
    text: wellFormed([block.title, body].filter(Boolean).join("\n")),
    ...(block.title && { title: block.title }),
    ...(block.html && { html: files.offer(block.html) }),
    ...(block.source && { source: files.offer(block.source.text), language: block.source.language }),
    ...(block.kind && { kind: block.kind }),
    ...bytes,
    ...partial,
  };
}

/** A block whose file has gone missing comes back as partial. */
export function restoreBlock(block: KeptBlock, files: FileStore): Block {
  const partial = (missing: boolean) => (block.partial || missing ? { partial: true } : undefined);
  if (block.type === "text") return { type: "text", text: block.text, ...partial(false) };
  const bytes = block.file ? files.read(block.file) : undefined;
  const src = bytes && `data:${block.media_type};base64,${bytes.toString("base64")}`;
  if (block.type === "image") {
    return { type: "image", ...(block.text && { alt: block.text }), src: src ?? block.address ?? "", ...partial(!src) };
  }
  const [html, source] = [block.html, block.source].map((hash) => (hash ? files.read(hash)?.toString() : ""));
  return {
    type: "canvas",
    ...(block.title && { title: block.title }),
    html: html ?? "",
    ...(source && { source: { text: source, language: block.language ?? "" } }),
    ...(block.kind && { kind: block.kind }),
    ...(src && { src }),
    ...partial(html === undefined || source === undefined || (block.file !== undefined && !src)),
  };
}

export function hashesOf(blocks: readonly KeptBlock[]): string[] {
  return blocks.flatMap((block) => {
    if (block.type === "text") return [];
    const hashes = block.type === "canvas" ? [block.html, block.source, block.file] : [block.file];
    return hashes.filter((hash) => hash !== undefined);
  });
}

export function messageText(blocks: readonly KeptBlock[]): string {
  return blocks.flatMap((block) => (block.type === "text" ? [block.text] : [])).join(separator);
}

export function kindsOf(blocks: readonly KeptBlock[]): number {
  let kinds = 0;
  for (const { type, text } of blocks) {
    kinds |= kindBits[type];
    const fenced = type === "text" && (text.includes("```") || text.includes("~~~"));
    if (fenced && /^[ \t>*+\-\d.)]*(?:```|~~~)/m.test(text)) kinds |= kindBits.code;
  }
  return kinds;
}

/** The columns of a turn. Every block's text is in `text`, once; `blocks` holds the rest and each text's length. */
export interface BlockColumns {
  text: string;
  blocks: string | null;
}

export function toColumns(blocks: readonly KeptBlock[]): BlockColumns {
  const [first] = blocks;
  if (blocks.length === 1 && first?.type === "text" && !first.partial && first.shown === undefined)
    return { text: first.text, blocks: null };
  return {
    text: blocks.map(({ text }) => text).join(separator),
    blocks: JSON.stringify(blocks.map((block) => ({ ...block, text: block.text.length }))),
  };
}

export function fromColumns({ text, blocks }: BlockColumns): KeptBlock[] {
  if (blocks === null) return [{ type: "text", text }];
  let start = 0;
  return (JSON.parse(blocks) as { text: number }[]).map((block) => {
    const own = text.slice(start, start + block.text);
    start += block.text + separator.length;
    return { ...block, text: own } as KeptBlock;
  });
}
