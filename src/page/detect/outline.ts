import { childrenOf } from "../dom/tree";
import { isGenerated } from "./features";

/** Attributes whose values are a site's own vocabulary, and never what someone wrote. */
const vocabulary =
  /^(role|type|contenteditable|aria-(busy|hidden|disabled|expanded|haspopup|live)|data-(test-?id|slot|state|status|(.*-)?role))$/;
const maxLines = 50_000;

const isWord = (value: string) => /^[a-z][a-z_-]{0,39}$/i.test(value) && !isGenerated(value);

/** The page's structure, with no text, addresses or ids. */
export function outline(root: Element): string {
  const lines: string[] = [];
  const visit = (element: Element, indent: string): void => {
    if (lines.length >= maxLines || /^(head|script|style|noscript|template)$/.test(element.localName)) return;
    const attributes = [...element.attributes].flatMap(({ name, value }) => {
      if (name === "class") return `class="${[...element.classList].filter(isWord).join(" ")}"`;
      if (name === "id" || !isWord(name)) return [];
      return vocabulary.test(name) && isWord(value) ? `${name}="${value}"` : name;
    });
    lines.push(
      `${indent}<${[element.localName, ...attributes].join(" ")}>${element.shadowRoot ? " #shadow-root" : ""}`,
    );
    for (const node of element.localName === "svg" ? [] : childrenOf(element)) {
      if (node instanceof Element) visit(node, `${indent} `);
      else if (node instanceof Text && node.data.trim()) lines.push(`${indent} #text`);
    }
  };
  visit(root, "");
  return lines.join("\n");
}
