import { isVisuallyHidden } from "./layout";
import { childrenOf } from "./tree";

const notText = "script, style, template, svg, textarea, select, button, [role=button], [role=tooltip], time";

/** The text that a person reads in an element, without its controls. */
export function visibleText(element: Element): string {
  if (element.matches(notText) || isVisuallyHidden(element, getComputedStyle(element)) || isIconGlyph(element))
    return "";
  let text = "";
  for (const node of childrenOf(element))
    text += node instanceof Text ? node.data : node instanceof Element ? visibleText(node) : "";
  return text;
}

/** Whether the text is a ligature such as `content_copy`, which an icon font draws as a picture. */
export function isIconGlyph(element: Element): boolean {
  return (
    element.childElementCount === 0 &&
    /^[a-z_]{2,30}$/.test(element.textContent) &&
    /^[^,]*(icon|symbols)/i.test(getComputedStyle(element).fontFamily)
  );
}

export function collapseWhitespace(text: string | null | undefined): string {
  return (text ?? "").replace(/\s+/g, " ").trim();
}
