import type { PageHandlers } from "../../shared/page-calls/page-call";
import type { sidebarCalls } from "../../shared/page-calls/sidebar";
import { saysShowMore, showMoreAfter } from "../detect";
import { isEnabled } from "../dom/fields";
import { scrollerOf } from "../dom/layout";
import { queryAll, queryFirstOf } from "../dom/query";
import { elementOf, refOf } from "../dom/refs";
import { scrollList } from "../dom/scroll-list";
import { closest, selfAndAncestors } from "../dom/tree";
import type { InputContext } from "./context";

export function sidebarHandlers(page: () => InputContext): PageHandlers<typeof sidebarCalls> {
  return {
    sidebarLinks() {
      const { parts, thread, detector } = page().refresh();
      const named = queryFirstOf(document, parts.selectors("sidebar_links"));
      if (named.length === 0) named.push(...detector.sidebarRows());
      const rows = named.length > 0 ? named : queryAll(document, "a[href]");
      return { named: named.length > 0, links: rows.filter((row) => !thread.turnContaining(row)).flatMap(linkOf) };
    },

    sidebarMore(ref) {
      const row = elementOf(ref);
      const button = row && showMoreAfter(row, page().refresh().controls.composer());
      return button ? { ref: refOf(button), enabled: isEnabled(button) } : null;
    },

    async scrollSidebar({ ref, to }) {
      const row = elementOf(ref);
      // The row is gone because the list re-rendered, so there may be new rows to read.
      if (!row) return true;
      const list = scrollerOf(row);
      // A list whose first rows fit the pane can't scroll, yet may ask for more only on a scroll event.
      if (list.scrollHeight <= list.clientHeight + 1)
        for (const element of selfAndAncestors(row)) element.dispatchEvent(new Event("scroll"));
      return scrollList(list, to === "top" ? -list.scrollTop : list.clientHeight * 0.8, row);
    },
  };
}

function linkOf(row: Element) {
  const href = (closest(row, "a[href]") ?? row.querySelector("a[href]"))?.getAttribute("href");
  if (!href && saysShowMore(row)) return [];
  const url = href && URL.parse(href, document.baseURI)?.href;
  const title = row.textContent.replace(/\s+/g, " ").trim() || (row.getAttribute("aria-label") ?? "");
  return url || !href ? [{ ref: refOf(row), url: url || "", title: title.slice(0, 300) }] : [];
}
