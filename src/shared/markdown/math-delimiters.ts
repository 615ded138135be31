import type { Nodes } from "mdast";
import { parseMarkdown } from "./parse";

/** A formula ends within its paragraph, and before another of its kind opens. */
const body = (opener: string) => String.raw`((?:\\[^${opener}]|(?!\n[ \t>]*\r?\n)[^\\]){1,20000}?)`;
const formulas = new RegExp(String.raw`\\\\|\\\(${body("(")}\\\)|\\\[${body("[")}\\\](?!\()|\$\$([^$\n]+)\$\$`, "g");

/** What may stand before a block on its line: indentation, and the marks of quotations and lists. */
const containers = /^(?:[ \t>]|[-*+] |\d+[.)] )*$/;

/** `\[1\]` is also how Markdown writes a literal bracket, so a display formula has to look like one. */
const looksLikeMath = /^\s[^]*\s$|\\[a-zA-Z]|(?<!\\)[_^]|[=+<>]|\d\s*[-*/]\s*\d/;

function codeIn(node: Nodes): Nodes[] {
  if (["code", "inlineCode", "math"].includes(node.type)) return [node];
  return "children" in node ? node.children.flatMap(codeIn) : [];
}

/**
 * Rewrites the other ways in which models write maths as `$$`, which the Markdown parser knows: `\( \)`, `\[ \]`, a
 * `math` fence, and `$$ $$` on one line. That has to come before parsing, which would take a formula's backslashes for
 * escapes and its lines for lists and headings. Code is left alone.
 */
export function withDollarDelimiters(markdown: string): string {
  if (!/\\[([]|\$\$.+\$\$|(?:```|~~~) *math/.test(markdown)) return markdown;
  let [result, from] = ["", 0];
  for (const node of codeIn(parseMarkdown(markdown))) {
    const [start = from, end = from] = [node.position?.start.offset, node.position?.end.offset];
    // An indented line within a formula is parsed as code.
    if (
      node.type === "code" &&
      /\\\[(?:(?!\\\]|\n\s*\n|```|~~~)[^])*$/.test(markdown.slice(Math.max(from, start - 2000), start + 3))
    )
      continue;
    const code = markdown.slice(start, end);
    const isMath = node.type === "code" && node.lang === "math";
    result += rewrite(markdown, from, start) + (isMath ? code.replace(/^[`~]+.*|[`~]{3,}$/g, "$$$$") : code);
    from = end;
  }
  return result + rewrite(markdown, from, markdown.length);
}

function rewrite(markdown: string, from: number, to: number): string {
  const replace = (whole: string, inline?: string, brackets?: string, dollars?: string, index = 0) => {
    const formula = (inline ?? brackets ?? dollars)?.replace(/^(?:\s*\n[ \t>]*)?\s*|(?:\n[ \t>]*)?$/g, "").trimEnd();
    if (!formula || (brackets !== undefined && !looksLikeMath.test(brackets))) return whole;
    const [start, end] = [from + index, from + index + whole.length];
    const before = markdown.slice(markdown.lastIndexOf("\n", start) + 1, start);
    if (inline === undefined && containers.test(before) && /^[ \t]*(?:\r?\n|$)/.test(markdown.slice(end, end + 80))) {
      const indent = before.replace(/[^>\t]/g, " ");
      return `$$\n${indent}${formula}\n${indent}$$`;
    }
    if (dollars !== undefined) return whole;
    // Dollars that touch would be read as one longer delimiter, so a word joiner keeps them apart.
    const [lead, trail] = [before.endsWith("$"), /^(?:\$|\\[([])/.test(markdown.slice(end, end + 2))].map((touches) =>
      touches ? "\u2060" : "",
    );
    return `${lead}$$ ${inline === undefined ? String.raw`\displaystyle ` : ""}${formula.replace(/\r?\n[ \t>]*/g, " ")} $$${trail}`;
  };
  return markdown.slice(from, to).replace(formulas, replace);
}
