import { noStartPage, type TargetConfig } from "../../shared/config";
import { BridgeError } from "../../shared/errors";
import { webAddressOf } from "../../shared/web-address";
import { belongsToSite } from "../targets/site-hosts";

const uuid = /[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}/gi;
const startPage =
  /^(|new|draft|new[-_]?(chat|conversation|session|thread)|chat|chats|app|home|index\.\w+|login|sign-?in|[a-z]{2}(-[a-z]{2})?)$/i;
const idParameter = /^(c|id|cid|(chat|conv|conversation|thread|session)[_-]?(id)?)$/i;

type Addressing = Pick<TargetConfig, "base_url" | "conversation_url" | "provisional_url">;

/** Whether this is a stand-in for a new conversation's address, which leads nowhere once the page has gone. */
export function isProvisional(url: string, { provisional_url }: Addressing): boolean {
  return provisional_url !== undefined && new RegExp(provisional_url).test(url);
}

/** The site's id of the conversation at this URL; nothing for a new chat or any other page. */
export function siteIdOf(url: string, config: Addressing): string | undefined {
  if (isProvisional(url, config)) return undefined;
  if (config.conversation_url) {
    const match = new RegExp(config.conversation_url).exec(url);
    return match ? (match[1] ?? match[0]) : undefined;
  }
  const [page, base] = [URL.parse(url), new URL(config.base_url)];
  if (page?.host !== base.host) return undefined;
  const parameter = [...page.searchParams].find(
    ([name, value]) => idParameter.test(name) && !startPage.test(value),
  )?.[1];
  if (parameter) return parameter;
  const route = routeOf(page);
  const segments = route.split("/");
  // `/c/ab` is a conversation, and `/en` is a language.
  const named = segments.length > 2 && /^(c|s|t|chat)$/.test(segments.at(-2) ?? "") && segments.at(-1) !== "new";
  if (!named && startPage.test(segments.at(-1) ?? "")) return undefined;
  const id = route.match(uuid)?.at(-1);
  return id ?? (route === routeOf(base) ? undefined : named ? segments.at(-1) : route);
}

function routeOf({ pathname, hash }: URL): string {
  const inHash = /^#(!?\/|.*\d)/.test(hash) ? hash.replace(/^#!?\/?|\?.*/g, "") : "";
  return `${pathname.replace(/\/$/, "")}/${inHash}`.replace(/\/$/, "");
}

/** The start page of a desktop app whose window was found at this address, which may be a conversation's. */
export function startPageOf(found: string, config: Addressing): string {
  const url = URL.parse(found.replace(/#.*/s, ""));
  if (!url) return noStartPage;
  const inConversation =
    siteIdOf(url.href, { ...config, base_url: url.href }) || /\/(c|chat)\/[^/]+$/.test(url.pathname);
  const isFile = url.protocol === "file:" || /\.html?$/.test(url.pathname);
  if (!inConversation) return url.href;
  return URL.parse(isFile ? url.pathname : "/", url.href)?.href ?? url.href;
}

type Loading = Pick<TargetConfig, "base_url"> & Partial<Pick<TargetConfig, "name" | "host" | "hosts">>;

/** A desktop app's window may give its page the run of the machine, so no other site is ever loaded in it. */
function appUrl(given: string, { name, base_url, hosts = [] }: Loading): string {
  if (base_url === noStartPage)
    throw new BridgeError("E002", `${name}'s addresses are not known yet. Run \`ai-cli-bridge open ${name}\` first.`);
  const url = URL.parse(given, base_url);
  const schemes = [new URL(base_url).protocol, "https:", ...(hosts.length > 0 ? ["http:"] : [])];
  if (url && schemes.includes(url.protocol) && belongsToSite(url, { base_url, hosts })) return url.href;
  throw new BridgeError(
    "E014",
    `"${given}" is not one of ${name}'s own pages, and a desktop app loads no others. Give an address under ${base_url}, or list its host in the config's hosts.`,
  );
}

/** An address that a pane may load: a web page, a page of a built-in site in its own pane, or a desktop app's own. */
export function loadableUrl(given: string, config: Loading): string {
  if (config.host === "app") return appUrl(given.trim(), config);
  const text = given.trim();
  const url = text.startsWith("/") ? URL.parse(text, config.base_url) : URL.parse(webAddressOf(text) ?? text);
  if (url && (/^https?:$/.test(url.protocol) || url.protocol === new URL(config.base_url).protocol)) return url.href;
  throw new BridgeError(
    "bad_address",
    `"${given}" is not a web address. Give one that starts with https:// or http://.`,
  );
}
