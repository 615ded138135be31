const locales = "en de fr es it pt nl pl sv da nb fi cs tr ru uk id ro hu".split(" ");
// prettier-ignore
const zones: Record<string, number> = {
  UTC: 0, GMT: 0, WET: 0, WEZ: 0, BST: 1, WEST: 1, CET: 1, MEZ: 1, CEST: 2, MESZ: 2, EET: 2, OEZ: 2, SAST: 2,
  EEST: 3, OESZ: 3, MSK: 3, IST: 5.5, WIB: 7, SGT: 8, HKT: 8, AWST: 8, JST: 9, KST: 9, AEST: 10, AEDT: 11,
  NZST: 12, NZDT: 13, BRT: -3, ADT: -3, AST: -4, EDT: -4, EST: -5, CDT: -5, CST: -6, MDT: -6, MST: -7, PDT: -7,
  PST: -8, AKDT: -8, AKST: -9, HST: -10, SEČ: 1, SELČ: 2, WITA: 8, WIT: 9, WESZ: 1, ACST: 9.5, ACDT: 10.5,
};

let months: Map<string, number> | undefined;

function monthNamed(word: string): number | undefined {
  if (!months) {
    months = new Map([
      ["sep", 8],
      ["sept", 8],
    ]);
    for (const locale of locales) {
      for (const month of ["short", "long"] as const) {
        const format = new Intl.DateTimeFormat(locale, { month, day: "numeric", timeZone: "UTC" });
        for (let index = 0; index < 12; index++) {
          const name = format.formatToParts(Date.UTC(2020, index, 15)).find(({ type }) => type === "month")?.value;
          const key = (name ?? "").toLowerCase().replace(".", "");
          if (!months.has(key)) months.set(key, index);
        }
      }
    }
  }
  return months.get(word.toLowerCase());
}

/** A time as Takeout's HTML writes it in the account's language: `Mar 10, 2026, 6:12:00 PM CET`, `10.03.2026, 18:12:00 MEZ`. */
export function takeoutTime(line: string): number | undefined {
  const parts = line.length < 80 && /^(.*\d{4}.*?)(?<!\d)(\d{1,2})[:.](\d\d)[:.](\d\d)(?!\d)(.*)$/s.exec(line.trim());
  if (!parts) return undefined;
  const [, date = "", hours, minutes, seconds, rest = ""] = parts;
  const numbers = date.match(/\d+/g) ?? [];
  const year = numbers.find((number) => number.length === 4);
  const [first, second] = numbers.filter((number) => number.length < 3).map(Number);
  if (!year || !first) return undefined;
  // In figures, the day is first unless the year is. The locales that put the month first spell it out.
  const named = second
    ? undefined
    : (date.match(/\p{L}+/gu) ?? []).map(monthNamed).find((index) => index !== undefined);
  const [month, day] = !second ? [named, first] : numbers[0] === year ? [first - 1, second] : [second - 1, first];
  if (month === undefined || month > 11 || day > 31) return undefined;

  const half =
    /\b([ap])\.?\s?m\b/i.exec(rest)?.[1]?.toLowerCase() ??
    (/下午|오후|午後/.test(date) ? "p" : /上午|오전|午前/.test(date) ? "a" : "");
  const hour = half ? (Number(hours) % 12) + (half === "p" ? 12 : 0) : Number(hours);
  const [, sign, offsetHours, offsetMinutes = 0] = /([+−-])(\d{1,2})(?::?(\d\d))?/.exec(rest) ?? [];
  const offset = sign
    ? (sign === "+" ? 1 : -1) * (Number(offsetHours) + Number(offsetMinutes) / 60)
    : zones[/\p{Lu}{3,4}/u.exec(rest)?.[0] ?? ""];
  const clock = [Number(year), month, day, hour, Number(minutes), Number(seconds)] as const;
  // An unknown zone is most likely the person's own.
  return offset === undefined ? new Date(...clock).getTime() : Date.UTC(...clock) - offset * 3_600_000;
}
