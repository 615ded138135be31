import type { Part, Selectors } from "../../shared/config";

const joined = new WeakMap<string[], string>();

/** A part's selectors as one. Within a turn they all apply, since it can hold cards and code of several kinds. */
export function anyOf(selectors: Selectors, part: Part): string {
  const list = selectors[part];
  if (!list?.length) return "";
  let selector = joined.get(list);
  // `:is` forgives a selector that is invalid, which must not cost the reply.
  if (selector === undefined) joined.set(list, (selector = `:is(${list.join(", ")})`));
  return selector;
}

export function is(element: Element, selectors: Selectors, part: Part): boolean {
  const selector = anyOf(selectors, part);
  return selector !== "" && element.matches(selector);
}

/** The element itself if it is that part, or else the first such part in it. */
export function partIn(element: Element, selectors: Selectors, part: Part): Element | undefined {
  for (const entry of selectors[part] ?? []) {
    const selector = `:is(${entry})`;
    const match = element.matches(selector)
      ? element
      : (element.querySelector(selector) ?? element.shadowRoot?.querySelector(selector));
    if (match) return match;
  }
  return undefined;
}
