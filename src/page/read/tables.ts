import { queryAll } from "../dom/query";
import { closest } from "../dom/tree";
import { isNamed } from "./names";

const rows = "tr, [role=row]";
const turnsPage = /next|prev|forward|backward|[上下]一页/i;

/** A narrow layout hides the row of headings, and repeats them beside each cell. */
export function isTableHead(element: Element): boolean {
  const head = element.localName === "tr" ? element.parentElement : element;
  return head?.localName === "thead" && head.childElementCount === 1;
}

/** The controls and the count that a site puts beside a table, to show it a page at a time. */
export function isPager(element: Element): boolean {
  if (!isNamed(element, "pager") || element.matches(rows) || element.querySelector(rows)) return false;
  const { parentElement } = element;
  return Boolean((parentElement?.parentElement ?? parentElement)?.querySelector(rows));
}

export function hasOtherPages(pager: Element): boolean {
  return queryAll(pager, "button, a, li, [role=button]").some(
    (control) =>
      ["aria-label", "title", "class"].some((name) => turnsPage.test(control.getAttribute(name) ?? "")) &&
      !closest(control, "[disabled], [aria-disabled=true], [class$=disabled], [class*='disabled ']") &&
      !control.querySelector("[disabled]"),
  );
}
