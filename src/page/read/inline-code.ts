import { linesOf } from "./code";
import { isNamed } from "./names";

const holdsSentences = /^(p|li|td|th|h[1-6]|strong|b|em|i|a)$/;

/** Whether the element is code within a sentence, though a site has drawn it as a `span` or as a block. */
export function isInlineCode(element: Element): boolean {
  const { localName, parentElement, previousSibling, nextSibling } = element;
  if (!/^(span|code|pre|div)$/.test(localName) || !holdsSentences.test(parentElement?.localName ?? "")) return false;
  if (localName === "span" && !isNamed(element, "code")) return false;
  if (localName === "code" && getComputedStyle(element).display !== "block") return false;
  if (localName === "div" && element.querySelectorAll("pre").length !== 1) return false;
  const code = localName === "div" ? linesOf(element) : element;
  if (code.textContent.includes("\n") || code.querySelector("div, pre, br, button")) return false;
  if (localName === "span") return true;
  // A Markdown renderer puts newlines around a real block, so a space between it and a word means inline code.
  const before = previousSibling instanceof Text && /\S $/.test(previousSibling.data);
  const after = nextSibling instanceof Text && /^( \S|[.,;:!?)])/.test(nextSibling.data);
  return (
    (before || after) && (localName === "code" || !/\blang(uage)?-(?!text|plain)/.test(linesOf(element).className))
  );
}
