import type { TargetConfig } from "../../shared/config";

type Site = Pick<TargetConfig, "login_url">;

export function webUrl(address: string): URL | undefined {
  const url = URL.canParse(address) ? new URL(address) : undefined;
  return url?.protocol === "https:" || url?.protocol === "http:" ? url : undefined;
}

/** Single sign-on can pass through any host, so it is recognised by the URL's parameters, subdomain or path. */
export function looksLikeSignIn(url: URL, site: Site): boolean {
  return (
    ["client_id", "redirect_uri", "SAMLRequest"].some((key) => url.searchParams.has(key)) ||
    /^(accounts?|auth|login|signin|sso)\./i.test(url.hostname) ||
    /^(\/(api|v\d+|u|users?|accounts?))?\/(log-?in|sign[-_]?in|sso|saml2?|o?auth2?|authorize)(\/|$)/i.test(
      url.pathname,
    ) ||
    (site.login_url !== undefined && new RegExp(site.login_url).test(url.href))
  );
}
