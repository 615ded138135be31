import type { Image, Link, PhrasingContent } from "mdast";
import { joinEscaped, type Piece } from "./escape";

export interface InlineStyle {
  /** False for what a person typed, which gets no backslashes. */
  escape: boolean;
  lineBreak: string;
  /** What precedes the text on its line, which decides what its first characters could be taken for. */
  prefix?: string;
}

const marks = { strong: "**", emphasis: "*", delete: "~~" };

/** Whether a link's text is its own URL, as with an autolink. */
export function isBareLink(label: string, url: string): boolean {
  if (!/^(https?:\/\/|www\.)\S+$|^[^\s@:]+@\S+$/.test(label)) return false;
  const plain = (address: string) => address.replace(/^(https?:\/\/|mailto:)/, "").replace(/\/$/, "");
  const encoded = label.replace(/[^\p{ASCII}\p{Surrogate}]|[[\]{}|^]/gu, encodeURIComponent);
  return plain(url) === plain(label) || plain(url) === plain(encoded);
}

export function writeInline(nodes: PhrasingContent[], style: InlineStyle): string {
  const pieces: Piece[] = [];
  const add = (kind: Piece["kind"], value: string) => {
    const last = pieces.at(-1);
    if (kind === "text" && last?.kind === "text") last.value += value;
    else pieces.push({ kind, value });
  };

  const write = (node: PhrasingContent, index: number, siblings: PhrasingContent[]): void => {
    switch (node.type) {
      case "text":
        return add("text", node.value);
      case "break":
        return add(style.lineBreak.endsWith("\n") ? "text" : "markup", style.lineBreak);
      case "html":
        return add("markup", node.value);
      case "inlineCode":
        return add("markup", codeSpan(node.value));
      case "inlineMath":
        return add("math", `$${node.value}$`);
      case "footnoteReference":
        return add("markup", `[^${node.identifier}]`);
      case "image":
        add("markup", "![");
        add("text", node.alt ?? "");
        return add("markup", `](${destination(node)})`);
      case "link": {
        const [only, ...rest] = node.children;
        if (only?.type === "text" && rest.length === 0 && !node.title && isBareLink(only.value, node.url)) {
          const bracketed = style.escape && needsAngleBrackets(only.value, siblings[index - 1], siblings[index + 1]);
          return bracketed ? add("markup", `<${only.value}>`) : add("text", only.value);
        }
        add("markup", "[");
        node.children.forEach(write);
        return add("markup", `](${destination(node)})`);
      }
      case "strong":
      case "emphasis":
      case "delete":
        add("markup", marks[node.type]);
        node.children.forEach(write);
        return add("markup", marks[node.type]);
    }
  };
  nodes.forEach(write);
  return style.escape ? joinEscaped(pieces, style.prefix) : pieces.map(({ value }) => value).join("");
}

/** Whether a parser would cut an autolink's URL short, or take the text beside it for part of the URL. */
function needsAngleBrackets(address: string, before?: PhrasingContent, after?: PhrasingContent): boolean {
  if (address.startsWith("www.")) return false;
  if (/[.,:;!?*_~]$/.test(address)) return true;
  if (before?.type === "text" && /[a-z\d]$/i.test(before.value)) return true;
  return after?.type === "text" && !/^[.,:;!?)\]'"]*(\s|$)/.test(after.value);
}

function codeSpan(code: string): string {
  const runs = new Set(code.match(/`+/g));
  let fence = "`";
  while (runs.has(fence)) fence += "`";
  const pad = /^`|`$/.test(code) || /^ .*\S.* $/.test(code) ? " " : "";
  return fence + pad + code + pad + fence;
}

function destination({ url, title }: Link | Image): string {
  const balanced = !/[()]/.test(url.replace(/\([^()]*\)/g, ""));
  const literal = (text: string) => text.replace(/\\|&(?=#?\w+;)/g, "\\$&");
  const address = literal(url).replace(/[\s<>]/g, encodeURIComponent);
  const quoted = title ? ` "${literal(title).replaceAll('"', '\\"').replace(/\s+/g, " ")}"` : "";
  return (balanced ? address : address.replace(/[()]/g, "\\$&")) + quoted;
}
