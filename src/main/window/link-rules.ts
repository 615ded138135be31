import type { TargetConfig } from "../../shared/config";

type Site = Pick<TargetConfig, "base_url" | "hosts" | "login_url">;

export function webUrl(address: string): URL | undefined {
  const url = URL.canParse(address) ? new URL(address) : undefined;
  return url?.protocol === "https:" || url?.protocol === "http:" ? url : undefined;
}

export function belongsToSite(url: URL, site: Site): boolean {
  const base = new URL(site.base_url);
  const bare = (host: string) => host.replace(/^www\./, "");
  return (
    bare(url.host) === bare(base.host) ||
    site.hosts.some((host) =>
      host.startsWith("*.") ? `.${url.hostname}`.endsWith(host.slice(1)) : host === url.hostname || host === url.host,
    )
  );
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
