import type { PageHandlers } from "../shared/page-calls/page-call";
import type { sidebarCalls } from "../shared/page-calls/sidebar";
import { closest, lineage, queryAll, queryFirstOf, scrollerOf } from "./dom";
import { elementOf, refOf } from "./refs";
import type { Watcher } from "./watcher";

export function sidebarHandlers(watcher: () => Watcher): PageHandlers<typeof sidebarCalls> {
  return {
    sidebarLinks() {
      const { parts, thread } = watcher();
      const named = queryFirstOf(document, parts.selectors("sidebar_links"));
      const rows = named.length > 0 ? named : queryAll(document, "a[href]");
      return { named: named.length > 0, links: rows.filter((row) => !thread.turnAround(row)).flatMap(linkOf) };
    },

    async scrollSidebar({ ref, to }) {
      const row = elementOf(ref);
      // The list has drawn its rows anew, which is as good as a move.
      if (!row) return true;
      const list = scrollerOf(row);
      const before = list.scrollTop;
      list.scrollBy({ top: to === "top" ? -before : list.clientHeight * 0.8, behavior: "instant" });
      const moved = Math.abs(list.scrollTop - before) >= 1;
      // A list whose first rows fit the pane can't scroll, yet may ask for more only on a scroll event.
      if (list.scrollHeight <= list.clientHeight + 1)
        for (const element of lineage(row)) element.dispatchEvent(new Event("scroll"));
      for (let frames = moved ? 3 : 0; frames > 0; frames--) await nextFrame();
      return moved;
    },
  };
}

function linkOf(row: Element) {
  const href = (closest(row, "a[href]") ?? row.querySelector("a[href]"))?.getAttribute("href");
  const url = href && URL.parse(href, document.baseURI)?.href;
  const title = row.textContent.replace(/\s+/g, " ").trim() || (row.getAttribute("aria-label") ?? "");
  return url ? [{ ref: refOf(row), url, title: title.slice(0, 300) }] : [];
}

function nextFrame(): Promise<unknown> {
  return new Promise((resolve) => {
    requestAnimationFrame(resolve);
    setTimeout(resolve, 300);
  });
}
