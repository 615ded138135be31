export const pluralize = (amount: number, noun: string) =>
  `${amount.toLocaleString()} ${noun}${amount === 1 ? "" : "s"}`;

export function formatDuration(seconds: number): string {
  const whole = Math.max(0, Math.round(seconds));
  if (whole < 60) return `${whole} s`;
  if (whole < 3600) return `${Math.floor(whole / 60)} min ${whole % 60} s`;
  return `${Math.floor(whole / 3600)} h ${Math.floor((whole % 3600) / 60)} min`;
}

/** The time for today, the day for this year, and otherwise the whole date. */
export function formatDate(iso: string): string {
  const [date, now] = [new Date(iso), new Date()];
  if (date.toDateString() === now.toDateString()) return date.toLocaleTimeString([], { timeStyle: "short" });
  const year = date.getFullYear() === now.getFullYear() ? undefined : "numeric";
  return date.toLocaleDateString([], { day: "numeric", month: "short", year });
}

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

/** An address as people type it. */
export function withScheme(address: string): string {
  if (/^[a-z][\w+.-]*:(?!\d+(\/|$))/i.test(address)) return address;
  return `${/^(localhost|127\.0\.0\.1)\b/.test(address) ? "http" : "https"}://${address}`;
}

/** The label of a retry button, which warns when the site has already received the prompt once. */
export const retryLabel = (sent: boolean) => (sent ? "Send again" : "Retry");
