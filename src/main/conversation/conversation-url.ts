import type { TargetConfig } from "../../shared/config";
import { BridgeError } from "../../shared/errors";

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

/** An address that a pane may load: a web page, or a page of a built-in site in that site's own pane. */
export function loadableUrl(given: string, config: Pick<TargetConfig, "base_url">): string {
  const text = given.trim();
  const bareHost = /^[\w-]+(\.[\w-]+)+(:\d+)?([/?#]|$)/.test(text);
  const url = text.startsWith("/") ? URL.parse(text, config.base_url) : URL.parse(bareHost ? `https://${text}` : text);
  if (url && (/^https?:$/.test(url.protocol) || url.protocol === new URL(config.base_url).protocol)) return url.href;
  throw new BridgeError(
    "bad_address",
    `"${given}" is not a web address. Give one that starts with https:// or http://.`,
  );
}
