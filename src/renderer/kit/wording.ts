import { kitText } from "./text";

export const fileNameOf = (path: string) => path.split(/[\\/]/).at(-1) ?? path;
export const hostOf = (url = "") => (/^https?:/.test(url) ? URL.parse(url)?.host.replace(/^www\./, "") : undefined);

/** Two letters that tell "Claude" from "Claude work". */
export function initialsOf(label: string): string {
  const [first = "", ...others] = label.trim().split(/\s+/);
  const [one = "", two = ""] = first;
  const [last] = others.at(-1) ?? "";
  return one.toUpperCase() + (last?.toUpperCase() ?? two);
}

/** An excerpt of Markdown without its noisiest marks. */
export const stripMarkdown = (excerpt: string) => excerpt.replaceAll(/`+|\*\*(?=\S)|(?<=\S)\*\*|(?<=^|\s)#{2,6} /g, "");

/** The label of a retry button, which warns when the site has already received the prompt once. */
export const retryLabel = (sent: boolean) => (sent ? kitText.sendAgain : kitText.retry);
