/** Letters and digits only, so that one text compares equal however it was marked up or spaced. */
export function gist(text: string): string {
  return text.replace(/[^\p{L}\p{N}]+/gu, "") || text.replace(/\s+/g, "");
}
