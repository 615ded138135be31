import { buttons } from "../dom/fields";
import { isShown } from "../dom/layout";
import { queryAll } from "../dom/query";
import { closest, contains, outermost, pageOrder, selfAndAncestors } from "../dom/tree";
import { collapseWhitespace } from "../dom/visible-text";
import { markupNameOf } from "./element-names";
import type { DetectorHost } from "./host";
import { selectorFor } from "./selector-for";
import { appWords, peripheral, splitWords } from "./vocabulary";
import { costs } from "./weights";

const pressable = `a[href], ${buttons}, [role=option], [role=menuitem], [role=link], li`;

/**
 * A selector for the sidebar's conversations. A row that is no link gets pressed by `sync`, so it has to stand in a
 * list that the site itself calls its history, and the selector may match nothing outside that list.
 */
export function sidebarSelector(page: DetectorHost): string | undefined {
  const composer = page.composer();
  const isRow = (element: Element) =>
    isShown(element) &&
    element.textContent.trim() !== "" &&
    (element.localName !== "li" || getComputedStyle(element).cursor === "pointer") &&
    !page.inTurn(element);
  const rows = outermost(page.query(pressable).filter(isRow)).flatMap((row) => {
    const list = historyAround(row);
    return list && !(composer && contains(list, composer)) ? [{ row, list }] : [];
  });
  const isCommand = (row: Element) =>
    appWords.sidebarCommand.test(splitWords(row.textContent).trim()) || (!row.matches("a[href]") && saysShowMore(row));
  const listed = rows.filter(({ row }) => !isCommand(row));
  const { row, list } = listed.find((each) => each.row.matches("a[href]")) ?? listed[0] ?? {};
  if (!row || !list) return undefined;
  const peers = listed.filter((other) => other.row.localName === row.localName && isSameDepth(other.row, row));
  const known = new Set(peers.map((peer) => peer.row));
  return selectorFor(row, {
    query: page.query,
    accept: (matches) => matches.length === known.size && matches.every((match) => known.has(match)),
    // The selector has to match every row, so it can't rest on one row's title or on the mark of the open one.
    only: (css) => !/title|aria-label|^#/.test(css),
    orTag: true,
    maxCost: costs.hashed - 1,
  })?.css;
}

export const saysShowMore = (element: Element) =>
  [element.textContent, element.ariaLabel ?? ""].some((label) => appWords.showMore.test(splitWords(label).trim()));

/** The button after the sidebar's last row that lists older conversations. Links are skipped, as they leave the page. */
export function showMoreAfter(row: Element, composer: Element | undefined): Element | undefined {
  for (const around of selfAndAncestors(row)) {
    if (around === document.body || (composer && contains(around, composer))) break;
    const button = queryAll(around, `${buttons}, a:not([href]), a[href="#"], [tabindex]`).find(
      (each) => !contains(row, each) && pageOrder(row, each) < 0 && isShown(each) && saysShowMore(each),
    );
    if (button || around.matches(peripheral)) return button;
  }
  return undefined;
}

const isSameDepth = (a: Element, b: Element) => [...selfAndAncestors(a)].length === [...selfAndAncestors(b)].length;

/** The nearest element around a row that is named or headed as the list of conversations, if that is in a sidebar. */
function historyAround(row: Element): Element | undefined {
  const ancestors = [...selfAndAncestors(row)];
  if (!closest(row, peripheral) && !ancestors.some((at) => appWords.sidebar.test(namesOf(at)))) return undefined;
  return ancestors.slice(1, 7).find((at) => {
    const heading = at.firstElementChild;
    const title = heading && !contains(heading, row) ? collapseWhitespace(heading.textContent) : "";
    return appWords.historyName.test(namesOf(at)) || appWords.historyHeading.test(splitWords(title).trim());
  });
}

const namesOf = (element: Element) =>
  `${markupNameOf(element)} ${splitWords(`${element.getAttribute("data-slot") ?? ""} ${element.ariaLabel ?? ""}`)}`;
