import type { Nodes } from "mdast";
import { parseMarkdown } from "./parse";

export interface CodeBlock {
  /** Empty when the fence names none. */
  language: string;
  code: string;
}

/** The fenced code blocks of a document in order, those in lists and quotes too. */
export function codeBlocks(markdown: string): CodeBlock[] {
  const within = (node: Nodes): CodeBlock[] => {
    if ("children" in node) return node.children.flatMap(within);
    const start = node.position?.start.offset ?? 0;
    const fenced = node.type === "code" && /^(```|~~~)/.test(markdown.slice(start, start + 3));
    return fenced ? [{ language: node.lang ?? "", code: node.value }] : [];
  };
  return within(parseMarkdown(markdown));
}
