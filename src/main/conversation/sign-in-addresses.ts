import type { TargetConfig } from "../../shared/config";

/** For a config that names no sign-in address. */
const usualSignInPath = /\/(log-?in|sign[-_]?in|sso|oauth2?|authorize)(\.\w+)?(\/|$)/i;

const matches = (pattern: string | undefined, url: string) => pattern !== undefined && new RegExp(pattern).test(url);

export function isSignInAddress(url: string, { login_url, base_url }: TargetConfig): boolean {
  if (login_url !== undefined) return matches(login_url, url);
  const looksLikeOne = (address: string) => usualSignInPath.test(URL.parse(address)?.pathname ?? "");
  return looksLikeOne(url) && !looksLikeOne(base_url);
}

export function isCheckAddress(url: string, { human_check_url }: TargetConfig): boolean {
  return matches(human_check_url, url);
}

/** Whether an address is on the chat's own host. */
export function isHomeAddress(url: string, { base_url, conversation_url }: TargetConfig): boolean {
  const hostOf = (address: string) => URL.parse(address)?.host.replace(/^www\./, "");
  return hostOf(url) === hostOf(base_url) || matches(conversation_url, url);
}
