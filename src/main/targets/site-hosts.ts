import type { TargetConfig } from "../../shared/config";

/** Whether the URL is on the target's own host, with or without `www.`, or on one that its `hosts` lists. */
export function belongsToSite(url: URL, site: Pick<TargetConfig, "base_url" | "hosts">): boolean {
  const base = new URL(site.base_url);
  // Every file has the same empty host, so an app's own are those in the folder of its start page.
  if (url.protocol === "file:")
    return base.protocol === "file:" && url.href.startsWith(new URL(".", base).href) && !/%2f|%5c/i.test(url.pathname);
  const bare = (host: string) => host.replace(/^www\./, "");
  return (
    bare(url.host) === bare(base.host) ||
    site.hosts.some((host) =>
      host.startsWith("*.") ? `.${url.hostname}`.endsWith(host.slice(1)) : host === url.hostname || host === url.host,
    )
  );
}
