import type { Notice } from "../../shared/page-calls/chat";
import { saysFailure } from "../../shared/site-wording";
import type { PageFacts } from "./facts";

/** Something that the site has said outside the turns since Send. It is kept after it has gone, as a toast soon does. */
export interface Alarm {
  kind: Notice["kind"] | "banner";
  words: string;
  /** Its selector, its look or its wording says that it is a failure. Otherwise only its timing can. */
  grave: boolean;
  at: number;
  shows: boolean;
}

type Said = Omit<Alarm, "at" | "shows">;

export function saidOn({ banners, notices = [] }: PageFacts): Said[] {
  const isBanner = ({ words }: Notice) => banners.some((banner) => words.includes(banner));
  return [
    ...banners.map((words): Said => ({ kind: "banner", words, grave: true })),
    ...notices
      .filter((notice) => !isBanner(notice))
      .map((notice) => ({ kind: notice.kind, words: notice.words, grave: isGrave(notice) })),
  ];
}

/** A question may be the model's own, which can speak of any failure. */
const isGrave = ({ kind, words, alarming }: Notice) => kind !== "question" && (Boolean(alarming) || saysFailure(words));

/** Updates the alarms from what the page says now. Notices from before Send (`old`) count only if a second copy shows. */
export function trackAlarms(known: readonly Alarm[], said: Said[], old: readonly string[], now: number): Alarm[] {
  const copies = (list: readonly string[], words: string) => list.filter((other) => other === words).length;
  const all = said.map(({ words }) => words);
  const fresh = new Map(
    said.filter(({ words }) => copies(all, words) > copies(old, words)).map((it) => [it.words, it]),
  );
  return [
    ...known.filter(({ words }) => !fresh.has(words)).map((alarm) => ({ ...alarm, shows: false })),
    ...[...fresh.values()].map((alarm) => {
      const at = known.find(({ words, shows }) => shows && words === alarm.words)?.at ?? now;
      return { ...alarm, at, shows: true };
    }),
  ].slice(-keptAlarms);
}

/** Only the latest are kept, because a banner that counts down makes a new alarm each second. */
const keptAlarms = 12;
