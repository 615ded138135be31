import { stripVTControlCharacters } from "node:util";
import type { Nodes } from "mdast";
import { parseMarkdown } from "../../shared/markdown/parse";
import { renderBlock, renderBlocks, type Look } from "./render-markdown";

/**
 * Renders growing Markdown as lines that are only ever added to, so that scrolling, resizing and typing can't garble
 * them. Only the last two blocks are parsed again as the text grows.
 */
export class MarkdownStream {
  /** The text that has been rendered so far. */
  source = "";
  /** Where the blocks that may still grow begin, and the lines of theirs that have been given out. */
  private offset = 0;
  private given: string[] = [];

  constructor(private readonly look: Look) {}

  /** The lines that this longer text adds. Unless it is whole, those that could still change are held back. */
  linesFor(text: string, whole: boolean): string[] {
    this.source = text;
    const open = text.slice(this.offset);
    const blocks = parseMarkdown(open).children;
    const lines = renderBlocks(blocks, this.look);
    const last = blocks.at(-1);
    const held = whole || !last ? 0 : unsettledLines(last, this.look);
    const ready = lines.slice(0, Math.max(0, lines.length - held));
    // Later text can change how a line reads, as when it closes an emphasis. The line is then printed again.
    const changed = this.given.findIndex((line, at) => at < ready.length && !sameText(line, ready[at] ?? ""));
    const added = ready.slice(changed === -1 ? this.given.length : changed);
    if (added.length > 0) this.given = ready;

    // The block before the last stays open too: a line such as "2" may yet become that list's next item.
    const kept = blocks.length > 2 ? blocks.at(-2)?.position?.start : undefined;
    if (kept?.offset !== undefined) {
      this.given = this.given.slice(renderBlocks(blocks.slice(0, -2), this.look).length + 1);
      this.offset += open.lastIndexOf("\n", kept.offset) + 1;
    }
    return added;
  }
}

const sameText = (a: string, b: string) => stripVTControlCharacters(a) === stripVTControlCharacters(b);

/** The last line and the gap before it may change, as may a fence's last line of code, and a table's column widths. */
function unsettledLines(block: Parameters<typeof renderBlock>[0], look: Look): number {
  const { length } = renderBlock(block, look);
  const innermost = innermostBlock(block).type;
  const count = innermost === "table" ? length : innermost === "code" || innermost === "math" ? 2 : 1;
  return count >= length ? length + 1 : count;
}

function innermostBlock(node: Nodes): Nodes {
  const holdsBlocks = node.type === "list" || node.type === "listItem" || node.type === "blockquote";
  const last = holdsBlocks ? node.children.at(-1) : undefined;
  return last ? innermostBlock(last) : node;
}
