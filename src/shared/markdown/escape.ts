import type { Nodes } from "mdast";
import { parseMarkdown } from "./parse";

/** A stretch of one paragraph: text that must read back as it is, markup, or maths. */
export interface Piece {
  kind: "text" | "markup" | "math";
  value: string;
}

/** What could be taken for markup. An address comes first, so that nothing inside it is escaped. */
const possibleMarkup = new RegExp(
  [
    String.raw`(?<address>(?:https?://|www\.)[^\s<\]]*[\p{L}\p{N}/])`,
    String.raw`(?<=^|\n)(?<start>#(?=#*(?:\s|$))|>|[-+](?=\s|$)|[-=:|](?=[-=:| ]*(?:\n|$))|\*(?=\s))`,
    String.raw`(?<=(?:^|\n)\d{1,9})(?<number>[.)])(?=\s|$)`,
    String.raw`(?<=\s)#(?=#*$)`,
    String.raw`\\(?=[!-/:-@[-\x60{-~\n]|$)`,
    String.raw`(?<! )\*|\*(?! )`,
    String.raw`(?<![\p{L}\p{N}]_*)_|_(?!_*[\p{L}\p{N}])`,
    String.raw`[\x60[\]~$]|<(?!\s)|!$|&(?=#?\w+;)`,
  ].join("|"),
  "gu",
);

const cache = new Map<string, string>();
const cacheLimit = 2000;

/**
 * Joins the pieces of a paragraph with as few backslashes as possible. Each kind of special
 * character is left unescaped if the paragraph then still parses as it does with everything escaped.
 */
export function joinEscaped(pieces: Piece[], prefix = ""): string {
  const kinds = new Set<string>();
  const write = (escapes: (kind: string) => boolean, math?: string) => {
    const written = pieces.map(({ kind, value }) => {
      if (kind !== "text") return kind === "math" ? (math ?? value) : value;
      return value.replace(possibleMarkup, (match: string, address?: string, start?: string, number?: string) => {
        if (address) return match.replace(/&(?=#?\w+;)/g, "\\&");
        const kind = start || number ? "line" : match === "]" ? "[" : match;
        return escapes(kind) ? `\\${match}` : match;
      });
    });
    return written.join("");
  };

  const safe = write((kind) => Boolean(kinds.add(kind)));
  if (kinds.size === 0) return safe;
  const key = prefix + safe;
  const known = cache.get(key);
  if (known !== undefined) return known;

  // An entity is always escaped, because the parser's way of decoding one is refused under Trusted Types.
  const dollars = dollarsCouldPair(pieces);
  const fixed = (kind: string) => kind === "&" || (kind === "$" && dollars);
  const shapeWith = (escaped: Set<string>) => {
    const candidate = write((kind) => kind === "&" || escaped.has(kind), "%x%");
    return shapeOf(parseMarkdown(prefix + candidate.replaceAll("$", "%")));
  };

  kinds.delete("$");
  let needed = new Set<string>();
  const wanted = kinds.size > 0 ? shapeWith(kinds) : undefined;
  if (wanted !== undefined && shapeWith(needed) !== wanted) {
    needed = new Set(kinds);
    for (const kind of kinds) {
      needed.delete(kind);
      if (shapeWith(needed) !== wanted) needed.add(kind);
    }
  }

  const result = write((kind) => fixed(kind) || needed.has(kind));
  // A streaming reply is written again at every token, and only its last paragraph has changed.
  if (cache.size >= cacheLimit) cache.clear();
  cache.set(key, result);
  return result;
}

/**
 * Whether a literal `$` could open or close a formula. In a paragraph with no maths, dollars are left as the model
 * wrote them.
 */
function dollarsCouldPair(pieces: Piece[]): boolean {
  const lastMath = pieces.findLastIndex(({ kind }) => kind === "math");
  if (lastMath < 0) return false;
  const count = (some: Piece[]) =>
    some.flatMap(({ kind, value }) => (kind === "text" && value.match(/\$/g)) || []).length;
  return count(pieces.slice(0, lastMath)) > 0 || count(pieces) > 1 || pieces[lastMath + 1]?.value[0] === "$";
}

function shapeOf(node: Nodes): string {
  if (node.type === "text") return node.value;
  const inside = "children" in node ? node.children.map(shapeOf).join("") : "value" in node ? node.value : "";
  return `\0${node.type}\0${inside}\0`;
}
