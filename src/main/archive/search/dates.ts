import { BridgeError } from "../../../shared/errors";
import { baseOf } from "../../../shared/search/find-text";

type Side = "since" | "until";

/** The first moment of a year, month or day, and the first after it. An exact time is a period of no length. */
type Period = [start: Date, end: Date];

const monthNames = [
  "january janvier",
  "february fevrier",
  "march mars",
  "april avril",
  "may mai",
  "june juin",
  "july juillet",
  "august aout",
  "september septembre",
  "october octobre",
  "november novembre",
  "december decembre",
].map((names) => names.split(" "));

const instant = (time: Date): Period => [time, new Date(time.getTime() + 1)];
const dayOf = (year: number, month: number, day: number): Period => [
  new Date(year, month, day),
  new Date(year, month, day + 1),
];

function isoPeriod(text: string): Period | undefined {
  const [, year, month, day, time] = /^(\d{4})(?:-(\d\d)(?:-(\d\d)([T ]\d\d:\d\d.*)?)?)?$/.exec(text) ?? [];
  const [y, m, d] = [Number(year), Number(month ?? 1) - 1, Number(day ?? 1)];
  const start = new Date(y, m, d);
  if (start.getMonth() !== m || start.getDate() !== d) return undefined;
  if (time) return instant(new Date(text.replace(" ", "T")));
  return day ? dayOf(y, m, d) : [start, month ? new Date(y, m + 1) : new Date(y + 1, 0)];
}

function periodAgo(text: string, now: Date): Period | undefined {
  const daysBack = ["today", "yesterday"].indexOf(text);
  if (daysBack >= 0) return dayOf(now.getFullYear(), now.getMonth(), now.getDate() - daysBack);
  const [, digits, unit] =
    /^(\d{1,4}) ?(?:(h|d|w|m|y)|(h)ours?|(d)ays?|(w)eeks?|(m)o(?:nths?)?|(y)ears?)(?: ago)?$/
      .exec(text)
      ?.filter(Boolean) ?? [];
  if (!unit) return undefined;
  const [count, then] = [Number(digits), new Date(now)];
  if (unit === "h") return instant(new Date(now.getTime() - count * 3_600_000));
  if (unit === "d" || unit === "w") then.setDate(now.getDate() - count * (unit === "w" ? 7 : 1));
  else {
    then.setMonth(now.getMonth() - count * (unit === "y" ? 12 : 1));
    // A day that the month lacks, such as 31 February, has run over into the next month.
    if (then.getDate() !== now.getDate()) then.setDate(0);
  }
  return instant(then);
}

/** Without a year, it is the latest such month that had begun by `now`. */
function namedMonth(text: string, now: Date): Period | undefined {
  const [, name, year] = /^([a-z]{3,})\.?(?:[ ,-]+(\d{4}))?$/.exec(text) ?? [];
  const [month, other] = monthNames.flatMap((names, index) =>
    name && names.some((one) => one.startsWith(name)) ? [index] : [],
  );
  if (month === undefined || other !== undefined) return undefined;
  const y = year ? Number(year) : now.getFullYear() - Number(month > now.getMonth());
  return [new Date(y, month), new Date(y, month + 1)];
}

function momentOf(side: Side, given: string, now: Date, latest = now): number {
  const words = baseOf(given.trim());
  const period = isoPeriod(given.trim()) ?? periodAgo(words, now) ?? namedMonth(words, latest);
  const moment = period && (side === "since" ? period[0].getTime() : period[1].getTime() - 1);
  if (moment !== undefined && !Number.isNaN(moment)) return moment;
  throw new BridgeError(
    "E014",
    `"${given}" is not a date for ${side}. Write it as 2026-03-31, 2026-03-31T14:00, march or 7d.`,
  );
}

/** The first and last moment of a range, in local time. "november" to "february" is one winter. */
export function rangeOf(given: Partial<Record<Side, string>>, now = new Date()): Partial<Record<Side, number>> {
  const until = given.until === undefined ? undefined : momentOf("until", given.until, now);
  const latest = new Date(Math.min(now.getTime(), until ?? Infinity));
  return { since: given.since === undefined ? undefined : momentOf("since", given.since, now, latest), until };
}
