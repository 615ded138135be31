/** Whether a reply so far reads like "Thinking…", which a site replaces and doesn't continue. */
export function isPlaceholder(text: string): boolean {
  return text.length < 50 && /^[*_]*\p{L}+( \p{L}+){0,4} ?(…|\.{3})[*_]*$/u.test(text);
}
