import { contains } from "./dom";
import { elementOf } from "./refs";

export function requireElement(ref: number): Element {
  const element = elementOf(ref);
  if (!element) throw new Error("gone");
  return element;
}

/** Where a click lands on the element, once it is in view; nothing if something else covers it. */
export function clickPoint(element: Element): { x: number; y: number } | undefined {
  const point = () => {
    const { left, top, width, height } = element.getBoundingClientRect();
    const [x, y] = [left + width / 2, top + height / 2];
    const hit = (element.getRootNode() as Document | ShadowRoot).elementFromPoint(x, y);
    return hit && contains(element, hit) ? { x, y } : undefined;
  };
  if (!point()) element.scrollIntoView({ block: "center", inline: "center", behavior: "instant" });
  return point();
}

export function clickDirectly(element: Element): void {
  element.dispatchEvent(new MouseEvent("click", { bubbles: true, cancelable: true, composed: true }));
}
