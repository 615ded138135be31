import { BridgeError } from "../../../shared/errors";

export interface Conventions {
  decimal?: "." | ",";
  date_order?: "dmy" | "mdy";
}

/** The value goes in the details, because a message is logged and the value may be part of a reply. */
const unusable = (message: string, actual: string) => new BridgeError("E014", message, { actual });

/** A text with plain digits and minus signs, and without the Markdown emphasis that a reply puts around an answer. */
const plainOf = (text: string) =>
  text
    .normalize("NFKC")
    .replace(/[−–]/g, "-")
    .trim()
    .replace(/^[*_`]+|[*_`]+$/g, "");

/** A dash is a minus sign unless it joins the number to a word, as in COVID-19. */
const minus = String.raw`(?<![\p{L}\p{N}-][*_)]*)-`;

/** The one number in a text, with whatever currency or unit around it. It never guesses at 1.234. */
export function toNumber(text: string, { decimal }: Conventions = {}): number {
  const plain = plainOf(text);
  if (/^[+-]?\d+(\.\d+)?e[+-]?\d+$/i.test(plain)) return Number(plain);
  const found = [...plain.matchAll(/(?:(?<!\p{L})[.,])?\d+(?:[.,]\d+|[ '’]\d{3}(?!\d))*/gu)];
  const [match] = found;
  if (!match || found.length > 1) throw unusable("The value is not one number. Narrow it down with a pattern.", text);
  const digits = match[0].replace(/[ '’]/g, "");
  const marks = digits.replace(/\d/g, "");
  if (!decimal && /^[1-9]\d{0,2}[.,]\d{3}$/.test(match[0]))
    throw unusable('The number\'s mark could be a decimal or a thousands one. Set decimal: "." or ",".', text);
  const last = marks.at(-1);
  const point = decimal ?? (last && marks.indexOf(last) === marks.length - 1 ? last : undefined);
  const [whole = "", fraction = "0", extra] = point ? digits.split(point) : [digits];
  if (extra !== undefined || /\D/.test(fraction) || !/^(\d*|\d{1,3}([.,]\d{2,3})*[.,]\d{3})$/.test(whole))
    throw unusable('The number\'s digits are grouped oddly. Check "decimal".', text);
  const before = plain.slice(0, match.index);
  const negative = new RegExp(String.raw`${minus}\p{Sc}?$`, "u").test(before) || /^\(\p{Sc}?[\d.,]+\)$/u.test(plain);
  return Number(`${negative ? "-" : ""}${whole.replace(/\D/g, "")}.${fraction}`);
}

const scales: [RegExp, number][] = [
  [/^(k|thousand)$/i, 3],
  [/^(m|mm|mn|mio|million|millions|millionen)$/i, 6],
  [/^(b|bn|mrd|md|mds|billion|billions|milliard|milliards|milliarden)$/i, 9],
  [/^(t|tn|trillion)$/i, 12],
];

/** Words that multiply an amount, by a factor that differs between languages or that we don't know. */
const otherScale =
  /^(mil|bil|tril|thousand|tausend|hundred|lakh|lacs?$|crore|cr$|тыс|млн|млрд|милли|[千百万萬億亿兆만억])/i;

/** How many zeros the word after an amount stands for. */
function zerosAfter(after: string, text: string): number {
  const word = /^ ?(\p{L}+)/u.exec(after)?.[1] ?? "";
  const [, zeros] = scales.find(([name]) => name.test(word)) ?? [];
  if (zeros === undefined && otherScale.test(word))
    throw unusable("The amount has a word for its scale that can't be read. Ask for it in digits.", text);
  return zeros ?? 0;
}

/** The decimal mark that an amount's currency implies, where its only mark is that currency's usual thousands one. */
function impliedDecimal(amount: string): Conventions["decimal"] {
  if (/(?:(?<!R)\$|[£¥₹₩]|\b(?:USD|GBP|JPY|CNY|INR|AUD|CAD)) ?-?\d{1,3},\d{3}(?![\d.,]\d)/.test(amount)) return ".";
  return /(?<![\d.,])\d{1,3}\.\d{3} ?(?:€|EUR\b)/.test(amount) ? "," : undefined;
}

/** An amount of money as a number. Beyond `toNumber`, it reads $1,200, $1.2M, (USD 5), 5.00- and 12,- €. */
export function toAmount(text: string, conventions: Conventions = {}): number {
  const plain = plainOf(text);
  const amount = plain.replace(/(?<=\d)[.,]--?/, "");
  const [, before = "", after = ""] = /^(\D*).*\d(\D*)$/s.exec(amount) ?? [];
  const zeros = zerosAfter(after, text);
  const decimal = conventions.decimal ?? (zeros === 0 && !/\b0[.,]/.test(amount) ? impliedDecimal(amount) : undefined);
  const size = Math.abs(toNumber(amount, { decimal }));
  const unit = String.raw`(?:\p{Lu}{0,3}\p{Sc}|\p{Lu}{3})?`;
  const negative =
    new RegExp(String.raw`(?:${minus}${unit} ?|[\p{Sc}\p{Lu}]-)$`, "u").test(before.replace(/(?<=\S) - $/, " ")) ||
    new RegExp(String.raw`^ ?${unit}-(?: ?${unit})$`, "u").test(after) ||
    new RegExp(String.raw`^${unit} ?\(${unit} ?[\d.,' ]+${unit}\)$`, "u").test(amount);
  return Number(`${negative ? "-" : ""}${size}e${zeros}`);
}

const months = "january february march april may june july august september october november december".split(" ");

function partsOf(text: string, order: Conventions["date_order"]): number[] | undefined {
  const iso = /\b(\d{4})[-/.](\d\d?)[-/.](\d\d?)(?!\d)/.exec(text);
  if (iso) return iso.slice(1).map(Number);
  const [, first, second, year] = (/\b(\d\d?)[-/.] ?(\d\d?)[-/.] ?(\d{4})\b/.exec(text) ?? []).map(Number);
  if (first !== undefined && second !== undefined && year !== undefined) {
    if (!order && first <= 12 && second <= 12 && first !== second)
      throw unusable("The date could be day first or month first. Set date_order: dmy or mdy.", text);
    return (order ?? (first > 12 ? "dmy" : "mdy")) === "dmy" ? [year, second, first] : [year, first, second];
  }
  const dayFirst = /\b(?<day>\d\d?)(?:st|nd|rd|th|\.)?[ -](?:of )?(?<month>[a-z]{3,})\.?,?[ -](?<year>\d{4})\b/i;
  const monthFirst = /\b(?<month>[a-z]{3,})\.? (?<day>\d\d?)(?:st|nd|rd|th)?,? (?<year>\d{4})\b/i;
  const named = (dayFirst.exec(text) ?? monthFirst.exec(text))?.groups;
  const month = months.findIndex((name) => name.startsWith(named?.month?.toLowerCase() ?? "?")) + 1;
  return named && [Number(named.year), month, Number(named.day)];
}

/** The date in a text, as 2026-03-31. */
export function toDate(text: string, { date_order }: Conventions = {}): string {
  const [year = NaN, month = NaN, day = NaN] = partsOf(text.replace(/\s+/g, " "), date_order) ?? [];
  const date = new Date(Date.UTC(year, month - 1, day));
  if (date.getUTCFullYear() !== year || date.getUTCMonth() !== month - 1)
    throw unusable("The value is not a date such as 2026-03-31, 31/03/2026 or 31 March 2026.", text);
  return date.toISOString().slice(0, 10);
}

const lower = (text: string) => text.toLowerCase();
const upper = (text: string) => text.toUpperCase();

export const transforms = {
  trim: (text: string) => text.trim(),
  number: toNumber,
  currency: toAmount,
  date: toDate,
  lower,
  upper,
  lowercase: lower,
  uppercase: upper,
  title: (text: string) => lower(text).replace(/(?<![\p{L}\p{M}\p{N}]|\p{L}['’])\p{L}/gu, upper),
};
