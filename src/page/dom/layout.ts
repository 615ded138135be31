import { parentOf, selfAndAncestors } from "./tree";

/** Whether the element is rendered. It reads styles only, so it never forces a layout. */
export function isShown(element: Element, options: { opacity?: boolean } = {}): boolean {
  if (element.checkVisibility({ visibilityProperty: true, opacityProperty: options.opacity })) return true;
  return (
    getComputedStyle(element).display === "contents" && [...element.children].some((child) => isShown(child, options))
  );
}

/** Unlike `isShown`, this counts an element that has `visibility: hidden` while it fades in, unless it is a template. */
export function isRendered(element: Element): boolean {
  return isShown(element) || (element.checkVisibility() && !element.closest("[id*=template i], [class*=template i]"));
}

/** Whether the element is hidden or for screen readers only. Opacity is ignored, because streamed words fade in. */
export function isVisuallyHidden(element: Element, style: CSSStyleDeclaration): boolean {
  if (style.display === "none") return true;
  if (style.visibility === "hidden") {
    return !element.parentElement || getComputedStyle(element.parentElement).visibility !== "hidden";
  }
  if (style.position !== "absolute") return false;
  if (/^rect\([01]px/.test(style.clip) || style.clipPath === "inset(50%)") return true;
  // Reading `style.width` would force a layout.
  const isOnePixel = (side: string) => String(element.computedStyleMap().get(side)) === "1px";
  return style.overflow === "hidden" && isOnePixel("width") && isOnePixel("height");
}

/** The nearest ancestor that scrolls vertically. */
export function scrollerOf(element: Element): Element {
  for (const candidate of selfAndAncestors(parentOf(element))) {
    const scrolls = /auto|scroll|overlay/.test(getComputedStyle(candidate).overflowY);
    if (scrolls && candidate !== document.body && candidate.scrollHeight > candidate.clientHeight + 1) return candidate;
  }
  return document.body.scrollHeight > document.body.clientHeight + 1 &&
    /auto|scroll/.test(getComputedStyle(document.body).overflowY) &&
    getComputedStyle(document.documentElement).overflowY !== "visible"
    ? document.body
    : (document.scrollingElement ?? document.documentElement);
}

/** Whether the element shows its last child at the top. */
export function isColumnReverse(element: Element | undefined): boolean {
  const style = element && getComputedStyle(element);
  return style?.flexDirection === "column-reverse" && style.display.endsWith("flex");
}

/** Scroll events and observers run once a frame. A page out of sight may get none, so each is awaited for `eachMs` at most. */
export async function waitForFrames(count: number, eachMs = 300): Promise<void> {
  for (let left = count; left > 0; left--) {
    await new Promise((resolve) => {
      requestAnimationFrame(resolve);
      setTimeout(resolve, eachMs);
    });
  }
}
