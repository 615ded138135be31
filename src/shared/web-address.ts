export const isWebAddress = (source: string) => /^https?:\/\//i.test(source);

/** A web address as people type it, with or without its scheme, written in full. Undefined if it is none. */
export function webAddressOf(typed: string): string | undefined {
  const text = typed.trim();
  const local = /^(localhost|127\.[\d.]+|\[::1\])(:\d+)?([/?#]|$)/i.test(text);
  // A name without a dot can't be told from a scheme, as in `javascript:1`.
  const bareHost = /^[\p{L}\p{N}_-]+(\.[\p{L}\p{N}_-]+)+(:\d+)?([/?#]|$)/u.test(text);
  const url = URL.parse(local ? `http://${text}` : bareHost ? `https://${text}` : text);
  // Chromium escapes a space in a host's name, where the standard refuses it.
  return url && isWebAddress(url.href) && !url.hostname.includes("%") ? url.href : undefined;
}
