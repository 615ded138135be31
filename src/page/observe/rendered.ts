import { queryAll } from "../dom/query";
import { isField } from "../input/composer";

export const isFrame = (element: Element) => element.matches("iframe, frame");

export function normalizeText(text: string): string {
  return text.replace(/\s+/g, " ").trim();
}

/** An element's children as they are drawn: its shadow tree, or what is slotted into it. */
export function drawnChildren(element: Element): (Element | Text)[] {
  if (isField(element) || isFrame(element) || element.matches("select, canvas, video, audio, noscript")) return [];
  const slotted = element instanceof HTMLSlotElement ? element.assignedNodes() : [];
  const nodes = slotted.length > 0 ? slotted : [...(element.shadowRoot ?? element).childNodes];
  const style = getComputedStyle(element);
  const folded = element.matches("details:not([open])") || style.contentVisibility === "hidden";
  return nodes.filter((node): node is Element | Text =>
    node instanceof Element
      ? node.checkVisibility() || (!folded && getComputedStyle(node).display === "contents")
      : node instanceof Text && !folded && style.visibility === "visible",
  );
}

/** A hidden element may still have visible children. */
export const isVisible = (element: Element) => getComputedStyle(element).visibility === "visible";

export function isInline(element: Element): boolean {
  return element.localName !== "br" && /^(inline|contents|ruby|math)$/.test(getComputedStyle(element).display);
}

/** The visible elements below `root`, in the order in which they are drawn. */
export function drawnElements(root: Element | null = document.documentElement): Element[] {
  const found: Element[] = [];
  const visit = (parent: Element) => {
    for (const child of drawnChildren(parent)) {
      if (child instanceof Text) continue;
      if (isVisible(child)) found.push(child);
      visit(child);
    }
  };
  if (root) visit(root);
  return found;
}

/** The elements of the page's body that are not visible. Those that are never drawn, such as scripts, are left out. */
export function hiddenElements(): Element[] {
  const drawn = new Set(drawnElements());
  const hidden = (element: Element) => !drawn.has(element) && !element.checkVisibility({ visibilityProperty: true });
  return queryAll(document.body ?? document, ":not(script, style, template, noscript, option, optgroup)").filter(
    hidden,
  );
}

/** Returns a function that gives an element's visible text, and remembers its parts for one pass over the page. */
export function textReader(): (element: Element) => string {
  const read = new Map<Element, string>();
  const raw = (element: Element): string => {
    let text = read.get(element);
    text ??= element.matches("input[type=submit], input[type=button], input[type=reset]")
      ? (element as HTMLInputElement).value
      : drawnChildren(element)
          .map((child) => (child instanceof Text ? child.data : isInline(child) ? raw(child) : ` ${raw(child)} `))
          .join("");
    read.set(element, text);
    return text;
  };
  return (element) => normalizeText(raw(element));
}
