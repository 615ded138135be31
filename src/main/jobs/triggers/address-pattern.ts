function decoded(text: string): string {
  try {
    return decodeURI(text);
  } catch {
    return text;
  }
}

/**
 * Whether an address fits a pattern such as `https://wiki.example/reports/*`, `*.example/reports` or `/reports`. The
 * host has to fit whole, so that `wiki.example` fits neither `wiki.example.net` nor a query that mentions it, and the
 * rest has to fit from its start.
 */
export function fitsAddress(pattern: string, address: string): boolean {
  const url = URL.parse(address);
  const [, scheme, host = "", rest = ""] = /^(?:([a-z]+:)\/\/)?([^/?#]*)(.*)$/is.exec(pattern.trim()) ?? [];
  if (!url || (scheme && scheme.toLowerCase() !== url.protocol)) return false;
  const [wanted, actual] = [host.toLowerCase(), host.includes(":") ? url.host : url.hostname];
  if (wanted && !(wanted.startsWith("*.") ? actual.endsWith(wanted.slice(1)) : actual === wanted)) return false;
  const path = decoded(`${url.pathname}${url.search}${url.hash}`);
  const [first = "", ...others] = decoded(/^[?#]/.test(rest) ? `/${rest}` : rest).split("*");
  // Searching part by part takes no longer than the address is long, however many stars there are.
  let at = path.startsWith(first) ? first.length : -1;
  for (const part of others) {
    const found = at === -1 ? -1 : path.indexOf(part, at);
    at = found === -1 ? -1 : found + part.length;
  }
  return at !== -1;
}
