import { saidOn, trackAlarms, type Alarm } from "./alarms";
import type { PageFacts, TurnFacts } from "./facts";
import { findOwnTurns } from "./own-turns";

const keptGaps = 9;

/** What the page has shown of one exchange so far, and when. It holds no decisions. */
export interface Observation {
  page: PageFacts;
  /** The turn that the prompt became. */
  echo?: TurnFacts;
  reply: readonly TurnFacts[];
  /** Differs whenever the reply's content does. */
  version: string;
  firstTextAt?: number;
  changedAt: number;
  /** The latest times between changes of the reply. */
  gaps: readonly number[];
  /** The last moment at which unchanged text was no sign of an end: a spinner showed, or the reply was scrolled away. */
  busyAt: number;
  sawSpinner: boolean;
  spinnerGoneAt?: number;
  /** Since when the done marker has shown. */
  doneAt?: number;
  changesUnderMarker: number;
  /** The last moment at which the exchange was known to be in the page. */
  presentAt: number;
  /** Banners that were up before Send and still are. */
  oldBanners: readonly string[];
  /** The words of everything that the site was saying before Send and still is. */
  oldWords: readonly string[];
  alarms: readonly Alarm[];
  /** Since when the site has said something in or by the turn. */
  turnNoticeAt?: number;
  /** How often the text has grown at its end, as it does while a model writes. */
  growths: number;
  /** Text that had been growing when other text took its place, unless that has grown since. */
  replaced?: string;
  /** The words of a banner or human check that came after Send. */
  refusal?: string;
  stopsBefore: number;
  /** Since when Stop has been pressed or a refusal has shown. */
  breakAt?: number;
  /** The reply's length when the page was loaded anew in the middle of it, until it goes on. */
  lengthAtReload?: number;
}

const lengthOf = (reply: readonly TurnFacts[]) => reply.reduce((sum, { text }) => sum + text.length, 0);

/** Whether the end of the exchange is in the page, so that unchanged text is a sign that the reply has stopped. */
export function isMounted({ reply, echo }: Pick<Observation, "reply" | "echo">): boolean {
  return (reply.at(-1) ?? echo)?.mounted ?? true;
}

export function wasStopped({ page, stopsBefore }: Pick<Observation, "page" | "stopsBefore">): boolean {
  return page.stops > stopsBefore;
}

export function firstObservation(page: PageFacts, prompt: string | undefined, now: number): Observation {
  const nothing: Observation = {
    page: { ...page, spinner: false },
    reply: [],
    version: "",
    changedAt: now,
    gaps: [],
    busyAt: now,
    sawSpinner: false,
    changesUnderMarker: 0,
    presentAt: now,
    oldBanners: page.banners,
    oldWords: saidOn(page).map(({ words }) => words),
    alarms: [],
    growths: 0,
    stopsBefore: page.stops,
  };
  return observe(nothing, page, prompt, now);
}

/** Adds what the page shows now. */
export function observe(before: Observation, page: PageFacts, prompt: string | undefined, now: number): Observation {
  const own = findOwnTurns(page, prompt);
  const [echo, reply] = [page.turns[own.echo], page.turns.slice(own.start, own.end)];
  const version = reply.map(({ key, revision }) => `${key}.${revision}`).join();
  const changed = version !== before.version;
  const done = reply.at(-1)?.done ?? false;
  const mounted = isMounted({ reply, echo });
  const wasSpinning = before.page.spinner;
  const oldBanners = before.oldBanners.filter((words) => page.banners.includes(words));
  const said = saidOn(page);
  const oldWords = before.oldWords.filter((old) => said.some(({ words }) => words === old));
  const alarms = trackAlarms(before.alarms, said, oldWords, now);
  const banner = alarms.find(({ grave, shows }) => grave && shows)?.words;
  const refusal = page.humanCheck ? "a human check" : banner;
  const broke = refusal !== undefined || wasStopped({ ...before, page });
  return {
    page,
    echo,
    reply,
    version,
    firstTextAt: before.firstTextAt ?? (reply.length > 0 ? now : undefined),
    changedAt: changed ? now : before.changedAt,
    gaps: changed && before.version !== "" ? [...before.gaps, now - before.changedAt].slice(-keptGaps) : before.gaps,
    busyAt: page.spinner || wasSpinning || !mounted || !isMounted(before) ? now : before.busyAt,
    sawSpinner: before.sawSpinner || page.spinner,
    spinnerGoneAt: wasSpinning && !page.spinner ? now : before.spinnerGoneAt,
    doneAt: done ? (before.doneAt ?? now) : undefined,
    changesUnderMarker:
      before.changesUnderMarker + Number(changed && done && before.doneAt !== undefined && !wasSpinning),
    // A reply may be blank for a while, between a placeholder and its text.
    presentAt: isPresent({ page, echo, reply }) || isPresent(before) ? now : before.presentAt,
    oldBanners,
    oldWords,
    alarms,
    turnNoticeAt: page.turnNotices?.length ? (before.turnNoticeAt ?? now) : undefined,
    ...textHistory(before, reply.at(-1)),
    refusal,
    stopsBefore: before.stopsBefore,
    breakAt: broke ? (before.breakAt ?? now) : undefined,
    lengthAtReload: lengthAtReload(before, page, lengthOf(reply)),
  };
}

export function isPresent(seen: Pick<Observation, "page" | "echo" | "reply">): boolean {
  return isMounted(seen) || Boolean(seen.echo?.mounted) || seen.page.spinner || !seen.page.parsed;
}

/** Lengths in characters. Markdown that is still open is drawn anew, so only the start of a text is compared. */
const compared = { start: 12, leastReplaced: 30 };

function textHistory(before: Observation, turn: TurnFacts | undefined): Pick<Observation, "growths" | "replaced"> {
  const [earlier, text] = [before.reply.at(-1)?.text ?? "", turn?.text ?? ""];
  const { growths, replaced } = before;
  if (earlier === "" || earlier === text) return { growths, replaced };
  if (text.startsWith(earlier.slice(0, compared.start)))
    return text.length > earlier.length ? { growths: growths + 1, replaced: undefined } : { growths, replaced };
  const samePlace = !turn || turn.key === before.reply.at(-1)?.key;
  const wasAnswer = samePlace && growths > 0 && earlier.length >= compared.leastReplaced;
  return { growths: 0, replaced: wasAnswer ? earlier : replaced };
}

function lengthAtReload(before: Observation, page: PageFacts, length: number): number | undefined {
  const earlier = lengthOf(before.reply);
  const interrupted =
    page.document !== before.page.document && earlier > 0 && (before.page.spinner || before.page.receiving);
  const stoppedAt = interrupted ? earlier : before.lengthAtReload;
  return page.spinner || length > (stoppedAt ?? 0) ? undefined : stoppedAt;
}
