import type { TargetConfig } from "../../../shared/config";
import { BridgeError } from "../../../shared/errors";
import type { SidebarLink } from "../../../shared/page-calls/sidebar";
import type { Chat } from "../../sessions/chat";
import { siteIdOf } from "../../conversation/conversation-url";
import type { LivePage } from "../../conversation/live-page";
import { notFound } from "../../conversation/not-found";
import { PressedRows } from "./pressed-rows";
import { stopIfRefused } from "./refusal";
import { syncTimings } from "./timings";

export type Listed = SidebarLink & { siteId: string };

const maxIdleSteps = 200;
// With no config to go by, a link is followed only if it ends in an id: the others include "Sign out".
const endsInId = /[/=#](?=[\w-]*\d)[\w-]{8,}\/?$|\/(c|chat|conversation|thread)s?\/\d+\/?$/;

/** Scrolls through the sidebar and returns its conversations in order, with a reason if there may be more. */
export async function listSidebar(
  chat: Chat,
  { limit, signal, onFound }: { limit: number; signal: AbortSignal; onFound: (count: number) => void },
): Promise<{ listed: Listed[]; cut?: string }> {
  const { page } = chat;
  const found = new Map<string, Listed>();
  let last: Listed | undefined;
  let strays = false;
  const pressed = new PressedRows(page);
  const look = async () => {
    const { named, links } = await pressed.links(limit, signal);
    const rows = links.flatMap((link) => conversationOf(link, named, page.config));
    const before = found.size;
    for (const row of rows) if (!found.has(row.siteId)) found.set(row.siteId, row);
    last = rows.at(-1) ?? last;
    strays = named && rows.length === 0;
    onFound(found.size);
    return found.size > before;
  };
  const scroll = async (to: "top" | "next") => last && page.pane.call("scrollSidebar", { ref: last.ref, to }, signal);

  let since = 0;
  let stuck = false;
  /** Presses "Show more", and returns whether that brought rows. */
  const showMore = async () => {
    const button = last && (await page.pane.call("sidebarMore", last.ref, signal));
    if (!button?.enabled) return false;
    await page.awaitPace(signal);
    since = Date.now();
    await page.pane.call("clickDirectly", button.ref, signal);
    // A list that mounts only the rows in view shows the new ones once it is scrolled.
    const came = async () => (await look()) || ((await scroll("next")) === true && look());
    if (await arrives(page, { since, quietMs: syncTimings.firstRows }, came, signal)) return true;
    stuck = Boolean(last && (await page.pane.call("sidebarMore", last.ref, signal))?.enabled);
    return false;
  };

  await arrives(page, { since, quietMs: syncTimings.firstRows }, look, signal);
  stopIfRefused(page, since, found.size === 0);
  if (strays) throw unrecognised(page.config);
  if (found.size === 0 && !page.config.selectors.sidebar_links?.length) throw notFound(page, "sidebar_links");
  if (await scroll("top")) {
    found.clear();
    await look();
  }
  const enough = () => limit > 0 && found.size >= limit;
  for (let idle = 0; last && !enough(); idle++) {
    if (idle > maxIdleSteps) return { listed: [...found.values()], cut: "it scrolls on without showing more" };
    const stepAt = Date.now();
    const moved = await scroll("next");
    if (moved) since = stepAt;
    if (await look()) idle = 0;
    else if (moved) continue;
    else if (!stuck && (await showMore())) idle = 0;
    else if (await arrives(page, { since, quietMs: syncTimings.moreRows }, look, signal)) idle = 0;
    else if (!(await scroll("next"))) break;
    // More rows cost the site a request, like a page.
    if (idle === 0 && page.pane.requests.since(stepAt).length > 0) await page.awaitPace(signal);
  }
  if (enough()) return { listed: [...found.values()].slice(0, limit) };
  const broken = page.pane.requests
    .since(since)
    .find(({ failure, status = 0 }) => failure !== undefined || status === 429 || status >= 500);
  stopIfRefused(page, since, broken !== undefined && since > 0);
  const cause = broken && (broken.failure ?? `HTTP ${broken.status}`);
  const skipped = pressed.unresolved > 0 ? `${pressed.unresolved} of its rows opened no conversation` : undefined;
  const unanswered = stuck ? "its button for more conversations showed none" : undefined;
  return { listed: [...found.values()], cut: cause ? `a request failed (${cause})` : (unanswered ?? skipped) };
}

/** Waits for something that the page may be fetching, until it has come or the page has gone quiet. */
export async function arrives(
  page: LivePage,
  { since, quietMs }: { since: number; quietMs: number },
  came: () => boolean | Promise<boolean>,
  signal: AbortSignal,
): Promise<boolean> {
  const fetching = () =>
    page.pane.requests.since(since).some(({ endedAt }) => !endedAt || Date.now() - endedAt < syncTimings.afterFetch);
  for (const began = Date.now(); ; await page.nextChange(syncTimings.askAgain, signal)) {
    await page.refresh(signal);
    if (await came()) return true;
    if (Date.now() - began > (fetching() ? syncTimings.slowestFetch : quietMs)) return false;
  }
}

function conversationOf(link: SidebarLink, named: boolean, config: TargetConfig): Listed[] {
  const siteId = siteIdOf(link.url, config);
  const host = URL.parse(link.url)?.host;
  const ours = [new URL(config.base_url).host, ...config.hosts].some((own) => own === host);
  const plausible = named || config.conversation_url !== undefined || endsInId.test(link.url);
  return siteId && ours && plausible ? [{ ...link, siteId }] : [];
}

function unrecognised({ name }: TargetConfig): BridgeError {
  return new BridgeError(
    "E004",
    `${name}: what selectors.sidebar_links matches doesn't link to conversations. Check it and conversation_url.`,
    { part: "sidebar_links" },
  );
}
