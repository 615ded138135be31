import type { Query } from "../dom/query";
import { featuresOf, type Feature } from "./features";
import { costs } from "./weights";

export interface SelectorOptions {
  query: Query;
  /** Whether a selector with these matches, the element among them, will do. */
  accept: (matches: Element[]) => boolean;
  /** What is in the element may name it, as an icon names its button. */
  byContents?: boolean;
  transient?: boolean;
  maxCost?: number;
  /** The element's own part of the selector has to pass this. */
  only?: (css: string) => boolean;
  /** In spite of `only`, its bare tag will do, on a path from something that has a name. */
  orTag?: boolean;
}

const maxTried = 120;
const isTag = ({ css }: Feature) => /^[a-z]/.test(css);

/** The selector for this element that is likeliest to last, among those that are accepted. */
export function selectorFor(element: Element, wanted: SelectorOptions): Feature | undefined {
  const { query, accept, maxCost = Infinity } = wanted;
  const options = optionsFor(element, wanted).filter(({ cost }) => cost <= maxCost);
  const passes = ({ css }: Feature) => element.matches(css) && accept(query(css));
  const stable = options.filter(({ cost }) => cost < costs.hashed).slice(0, maxTried);
  return (
    stable.find(passes) ??
    options
      .filter(({ cost }) => cost >= costs.hashed)
      .slice(0, maxTried)
      .find(passes)
  );
}

/** A selector for this element alone: one that says what it is, if there is one, and by position as a last resort. */
export function uniqueSelector(element: Element, query: Query, preferred?: RegExp): string {
  const accept = (matches: Element[]) => matches.length === 1;
  const wanted = { query, accept, byContents: true, maxCost: costs.hashed - 1 };
  const stable =
    (preferred && selectorFor(element, { ...wanted, only: (css) => preferred.test(css) })) ??
    selectorFor(element, wanted);
  if (stable) return stable.css;
  const steps: string[] = [];
  for (let at: Element | null = element; at; at = at.parentElement) {
    const anchor = steps.length > 0 ? featuresOf(at).find(({ cost }) => cost <= costs.plain) : undefined;
    const anchored = [anchor?.css, ...steps].join(" > ");
    if (anchor && accept(query(anchored))) return anchored;
    const later = [...(at.parentNode?.children ?? [])].filter(({ localName }) => localName === at.localName).reverse();
    steps.unshift(
      `${CSS.escape(at.localName)}${later.length > 1 ? `:nth-last-of-type(${later.indexOf(at) + 1})` : ""}`,
    );
  }
  return steps.join(" > ");
}

function optionsFor(element: Element, { byContents, transient, only, orTag }: SelectorOptions): Feature[] {
  const tag = CSS.escape(element.localName);
  const features = featuresOf(element, transient);
  const own = [
    ...features.filter(({ cost }) => cost < costs.hashed).slice(0, 8),
    ...features.filter(({ cost }) => cost >= costs.hashed).slice(0, 3),
  ];
  let compounds = [...own];
  own.forEach((first, index) => {
    for (const second of own.slice(index + 1)) {
      if (!isTag(second)) compounds.push({ css: first.css + second.css, cost: second.cost + 1 + first.cost / 10 });
    }
  });
  for (const inner of byContents ? [...element.querySelectorAll("*")].slice(0, 4) : []) {
    for (const { css, cost } of featuresOf(inner, transient)
      .filter(({ cost }) => cost < costs.plain)
      .slice(0, 3)) {
      compounds.push({ css: `${tag}:has(${inner.parentElement === element ? "> " : ""}${css})`, cost: cost + 2.5 });
    }
  }
  if (only) compounds = compounds.filter(({ css }) => only(css));
  // A bare tag or a utility class turns up anywhere, so it counts only on a path from something that has a name.
  const options = compounds.filter(({ cost }) => cost < costs.utility - 1 || cost >= costs.hashed);
  const ends = compounds.toSorted((a, b) => a.cost - b.cost).slice(0, 14);
  if (!only || orTag) ends.push({ css: tag, cost: costs.utility + 3 });
  let path = " > ";
  let anchors = 0;
  for (let at = element.parentElement, depth = 0; at && anchors < 3; at = at.parentElement, depth++) {
    const named = at.localName === "body" ? [{ css: "body", cost: costs.utility }] : featuresOf(at);
    const [anchor] = named.filter(({ cost }) => cost <= costs.plain || at.localName === "body");
    if (anchor) {
      anchors++;
      for (const { css, cost } of ends) {
        const base = cost + 1 + anchor.cost / 4 + Math.min(depth, 8) / 2;
        options.push({ css: anchor.css + path + css, cost: base });
        if (cost < costs.utility - 1) options.push({ css: `${anchor.css} ${css}`, cost: cost + 1 + anchor.cost / 4 });
      }
    } else if (depth === 0) {
      for (const hashed of named.filter(({ cost }) => cost >= costs.hashed).slice(0, 2))
        options.push(...ends.map(({ css, cost }) => ({ css: hashed.css + path + css, cost: cost + costs.hashed })));
    }
    path = ` > ${CSS.escape(at.localName)}${path}`;
  }
  options.push(
    ...compounds
      .filter(({ cost }) => cost < costs.hashed)
      .map(({ css, cost }) => ({ css, cost: Math.min(cost + 9, costs.hashed - 1) })),
  );
  return options.sort((a, b) => a.cost - b.cost);
}
