import type { LivePage } from "../../conversation/live-page";
import { siteIdOf } from "../../conversation/conversation-url";
import { syncTimings } from "./timings";

/** Finds the addresses of sidebar rows that are buttons and not links, by pressing each once. */
export class PressedRows {
  /** By a row's title and how many rows of that title come before it. Undefined if pressing it led nowhere. */
  private readonly addresses = new Map<string, string | undefined>();

  constructor(private readonly page: LivePage) {}

  /** The number of rows that opened no conversation with an address. */
  get unresolved(): number {
    return [...this.addresses.values()].filter((url) => url === undefined).length;
  }

  /** The sidebar's mounted rows, each with its address. It presses no more than `limit` rows in all, unless that is 0. */
  async links(limit: number, signal: AbortSignal) {
    const { page, addresses } = this;
    for (;;) {
      // Each press may redraw the list, so it is read anew.
      const { named, links } = await page.pane.call("sidebarLinks", undefined, signal);
      const counts = new Map<string, number>();
      const rows = links.map((link) => {
        const count = (counts.get(link.title) ?? 0) + 1;
        counts.set(link.title, count);
        return { link, key: `${count} ${link.title}` };
      });
      const next = rows.find(({ link, key }) => !link.url && !addresses.has(key));
      if (!next || (limit > 0 && addresses.size - this.unresolved >= limit)) {
        const resolved = rows.map(({ link, key }) => ({ ...link, url: link.url || (addresses.get(key) ?? "") }));
        return { named, links: resolved.filter(({ url }) => url !== "") };
      }
      addresses.set(next.key, await this.press(next.link.ref, signal));
      // The site gives its conversations no addresses, so the other rows would tell no more.
      if (this.unresolved === addresses.size && addresses.size > 1) return { named, links: [] };
    }
  }

  private async press(ref: number, signal: AbortSignal): Promise<string | undefined> {
    const { page } = this;
    const current = () => siteIdOf(page.signals.url, page.config);
    const before = current();
    await page.awaitPace(signal);
    await page.pane.call("clickDirectly", ref, signal);
    const moved = await page.until(
      syncTimings.addressAfterPress,
      signal,
      () => current() !== undefined && current() !== before,
    );
    // Only the very first row pressed can be the conversation that was already open.
    return moved || (before !== undefined && this.addresses.size === 0) ? page.signals.url : undefined;
  }
}
