import { unescape } from "node:querystring";
import type { Element, Nodes } from "hast";
import { fromHtml } from "hast-util-from-html";
import { toMdast } from "hast-util-to-mdast";
import { writeMarkdown } from "../../../shared/markdown/write";
import type { Item } from "./json-items";
import { importLimits, unusable } from "./sources";
import { takeoutTime } from "./takeout-time";

export function htmlToMarkdown(html: string): string {
  const tree = toMdast(fromHtml(html, { fragment: true }), { nodeHandlers: { comment: () => undefined } });
  return writeMarkdown(tree.type === "root" ? tree.children : [tree], { escape: true, lineBreak: "\n" }).trim();
}

const cellStart = /<div[^<>]{0,200}class=["'][^"'<>]{0,200}\bouter-cell\b/;

function elements(node: Nodes): Element[] {
  const inside = "children" in node ? node.children.flatMap(elements) : [];
  return node.type === "element" ? [node, ...inside] : inside;
}

const textOf = (node: Nodes): string =>
  node.type === "text" ? node.value : "children" in node ? node.children.map(textOf).join("") : "";

/** One `outer-cell` as the entry that Takeout's JSON form has for it. */
function readCell(html: string): unknown {
  const all = elements(fromHtml(html, { fragment: true }));
  const withClass = (name: string) => all.filter(({ properties }) => String(properties.className).includes(name));
  const [[header], [content, ...others]] = [withClass("header-cell"), withClass("content-cell")];
  const lines = [""];
  let [time, replyAt]: (number | undefined)[] = [];
  // The reply can hold dates too, so the search stops at its first paragraph.
  for (const child of content?.children ?? []) {
    const tag = child.type === "element" ? child.tagName : "";
    if (/^(p|div|h\d|ul|ol|pre|table)$/.test(tag)) break;
    if (tag === "br") lines.push("");
    else lines[lines.length - 1] += textOf(child);
    const found = tag === "br" || lines.length === 1 ? undefined : takeoutTime(lines.at(-1) ?? "");
    if (found !== undefined) [time, replyAt] = [found, child.position?.end.offset];
    if (found !== undefined) break;
  }
  const reply = replyAt
    ? html.slice(replyAt, content?.children.at(-1)?.position?.end.offset).replace(/^(\s|<br\/?>)+/, "")
    : "";
  const ownElements = [content, ...others].flatMap((cell) => (cell ? elements(cell) : []));
  const addresses = ownElements
    .filter(
      (element) =>
        others.some((cell) => elements(cell).includes(element)) ||
        (element.position?.start.offset ?? 0) < (replyAt ?? 0),
    )
    .map(({ properties }) => String(properties.href ?? properties.src ?? ""));
  const prompt = (time === undefined ? lines : lines.slice(0, -1)).join("\n");
  return {
    header: header ? textOf(header).trim() : "",
    title: prompt.replace(/\n(Attached\s\d+\sfiles?|\d+\sgenerated\simages?)\.[^]*$/, ""),
    time: time === undefined ? "" : new Date(time).toISOString(),
    safeHtmlItem: [{ html: reply }],
    details: addresses,
    fromHtml: true,
    attachedFiles: addresses.filter((address) => !/^(\w+:|#|\/)/.test(address)).map((name) => unescape(name)),
  };
}

/** Cuts Takeout's HTML, which is often one very long line, into its entries. */
export class TakeoutCells {
  private readonly decoder = new TextDecoder();
  private rest = "";
  private line = 1;
  private inCell = false;

  constructor(private readonly label: string) {}

  *push(chunk: Buffer): Generator<Item> {
    let from = Math.max(this.inCell ? 1 : 0, this.rest.length - 500);
    this.rest += this.decoder.decode(chunk, { stream: true });
    for (let at = this.rest.slice(from).search(cellStart); at >= 0; at = this.rest.slice(from).search(cellStart)) {
      yield* this.take(from + at);
      [this.inCell, from] = [true, 1];
    }
    if (!this.inCell) yield* this.take(Math.max(0, this.rest.length - 500));
    if (this.rest.length > importLimits.assetBytes)
      throw unusable(this.label, "has an entry too long to be Takeout's.");
  }

  *end(): Generator<Item> {
    if (!this.inCell) return;
    const closed = (this.rest.match(/<\/div>/g)?.length ?? 0) >= (this.rest.match(/<div\b/g)?.length ?? 0);
    if (!closed) throw unusable(this.label, `is cut off at line ${this.line}. Download the export again.`);
    yield* this.take(this.rest.length);
  }

  private *take(length: number): Generator<Item> {
    const [html, line] = [this.rest.slice(0, length), this.line];
    this.rest = this.rest.slice(length);
    this.line += html.split("\n").length - 1;
    if (!this.inCell) return;
    let item: Item;
    try {
      item = { line, value: readCell(html) };
    } catch {
      item = { line, problem: "its HTML can't be read" };
    }
    yield item;
  }
}
