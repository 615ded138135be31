import { buttons } from "../dom/fields";
import { isShown } from "../dom/layout";
import { contains, selfAndAncestors } from "../dom/tree";
import { collapseWhitespace } from "../dom/visible-text";

const levelsUp = 8;
const siblingsAfter = 4;

/**
 * The part of the page that belongs to the latest turn: its row, and what follows that in the thread. It is found
 * without searching the thread. `others` are elements that it must not include, such as the turn before.
 */
export function areaOf(turn: Element, others: readonly Element[]): Element[] {
  const holdsOther = (element: Element) => others.some((other) => contains(element, other));
  const ancestors = [...selfAndAncestors(turn)].slice(0, levelsUp);
  const shared = ancestors.findIndex((element) => element === document.body || holdsOther(element));
  const row = (shared === -1 ? ancestors.at(-1) : ancestors[shared - 1]) ?? turn;
  const area = [row];
  for (const element of [...selfAndAncestors(row)].slice(0, 2)) {
    if (element !== row && others.every((other) => contains(element, other))) break;
    let next = element.nextElementSibling;
    for (let count = 0; next && count < siblingsAfter && !holdsOther(next); count++, next = next.nextElementSibling)
      if (!next.matches("aside, nav, script, style")) area.push(next);
  }
  return area;
}

/** The matches in an area that show. Code is left out, since highlighters mark tokens as `error`. */
export function shownIn(area: readonly Element[], selector: string): Element[] {
  return area
    .flatMap((root) => [...(root.matches(selector) ? [root] : []), ...root.querySelectorAll(selector)])
    .filter((element) => !element.closest("pre, code, .katex, math, svg") && isShown(element));
}

export const captionOf = (control: Element): string => collapseWhitespace(control.textContent);

/** The other buttons of the bar or list that a button is in. */
export function neighboursOf(button: Element): Element[] {
  let group = button.parentElement;
  while (group?.childNodes.length === 1 && group.parentElement) group = group.parentElement;
  const near = group?.querySelectorAll(`:scope > :is(${buttons}), :scope > * > :is(${buttons}):only-child`) ?? [];
  return [...near].filter((other) => other !== button);
}
