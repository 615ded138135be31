import { locale } from "./locale";

export const formatNumber = (amount: number, decimals = 0) =>
  amount.toLocaleString(locale(), { minimumFractionDigits: decimals });

/** The form that the language has for this amount, with the amount in place of `#`. In French, 0 is singular. */
export function plural(amount: number, one: string, other: string): string {
  const form = new Intl.PluralRules(locale()).select(amount) === "one" ? one : other;
  return form.replace("#", formatNumber(amount));
}

/** "A, B and C". */
export const formatList = (items: string[]) => new Intl.ListFormat(locale()).format(items);

export function formatDuration(seconds: number): string {
  const whole = Math.max(0, Math.round(seconds));
  if (whole < 60) return `${whole} s`;
  if (whole < 3600) return `${Math.floor(whole / 60)} min ${whole % 60} s`;
  return `${Math.floor(whole / 3600)} h ${Math.floor((whole % 3600) / 60)} min`;
}

/** The time for today, the day for this year, and otherwise the whole date. */
export function formatDate(iso: string): string {
  const [date, now] = [new Date(iso), new Date()];
  if (date.toDateString() === now.toDateString()) return date.toLocaleTimeString(locale(), { timeStyle: "short" });
  const year = date.getFullYear() === now.getFullYear() ? undefined : "numeric";
  return date.toLocaleDateString(locale(), { day: "numeric", month: "short", year });
}

export const formatDateTime = (iso: string) =>
  new Date(iso).toLocaleString(locale(), { dateStyle: "medium", timeStyle: "short" });
