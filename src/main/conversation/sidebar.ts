import { siteIdOf } from "./conversation-url";
import type { LivePage } from "./live-page";

const depth = 12;

/** The addresses of the first conversations in the sidebar. */
export async function newestConversations({ pane, config }: LivePage, signal: AbortSignal): Promise<string[]> {
  const { links } = await pane.call("sidebarLinks", undefined, signal);
  const { host } = new URL(config.base_url);
  const urls = links.map(({ url }) => url).filter((url) => URL.parse(url)?.host === host && siteIdOf(url, config));
  return [...new Set(urls)].slice(0, depth);
}
