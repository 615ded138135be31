import { endsAlike, wordingOf } from "../../../shared/markdown/wording";
import type { PageRequest, Received } from "../../panes/requests";
import type { StreamFacts } from "../facts";
import { timings } from "../timings";
import { bounds } from "./bounds";
import { carriesPrompt } from "./carriers";
import { matchRuns, type Match } from "./match";
import { outcomeOf, relayed, type Feed } from "./outcome";
import { isPayload, isSourceOf, keepsAllOf, restAfter } from "./own-markdown";
import type { Run } from "./run";
import { Source } from "./source";

/** A server's answer to telemetry is no longer than this. */
const acknowledgementBytes = 64;
/** This many letters don't begin two different texts by chance. */
const distinctLetters = 40;

/** For each shape of stream that a site has sent, the finish signs that every whole reply in it ended with. */
export type UsualSigns = Map<string, readonly string[]>;

export interface Shown {
  prompt: string;
  /** The text of each turn of the reply. */
  texts: readonly string[];
  /** The reply has artifacts or images too. */
  hasArtifacts?: boolean;
}

const failed = ({ status = 0, failure }: PageRequest) => status >= 400 || failure !== undefined;
const isOpen = ({ endedAt, unread }: PageRequest) => !endedAt || Boolean(unread);

/**
 * Puts text together from everything that a page receives during one exchange, and says how the stream stands whose
 * text is the reply's. Until one has been found, the request that carried the prompt stands in.
 */
export class StreamWitness {
  private readonly sources = new Map<PageRequest | string, Source>();
  private order = 0;
  private latest?: { shape: string; signs: string[] };

  constructor(
    private readonly sentAt: number,
    private readonly usualSigns: UsualSigns = new Map(),
  ) {}

  /** Returns whether this may have ended the reply. */
  take(received: Received, now: number): boolean {
    const { request } = received;
    // The responses of a long poll are one stream.
    const key = request.kind === "http" && !request.hasBody ? request.path : request;
    const source = this.sources.get(key) ?? new Source(() => ++this.order);
    this.sources.delete(key);
    this.sources.set(key, source);
    if (this.sources.size > bounds.sources) this.dropSource();
    const before = source.signs.at(-1);
    source.take(received, now);
    return source.signs.at(-1) !== before || request.endedAt !== undefined;
  }

  /** Notes how this reply's stream ended, as what to expect of the site's later ones. */
  rememberEnding(): void {
    if (!this.latest?.signs.length) return;
    const { shape, signs } = this.latest;
    this.usualSigns.set(shape, this.usualSigns.get(shape)?.filter((name) => signs.includes(name)) ?? signs);
  }

  /** `requests` are those that began after Send. */
  facts(requests: readonly PageRequest[], shown: Shown): StreamFacts {
    const carriers = requests.filter((request) => carriesPrompt(request, shown.prompt));
    const isAnswered = (request: PageRequest) => !failed(request) && request.bytes > acknowledgementBytes;
    const sending =
      carriers.some((request) => request.kind === "socket" || !request.endedAt || isAnswered(request)) ||
      requests.some(
        ({ hasBody, startedAt, endedAt }) => hasBody && !endedAt && startedAt < this.sentAt + timings.sendRequest,
      );
    const sourceOf = this.candidates(carriers);
    const match = matchRuns([...sourceOf.keys()], wordingOf(shown.texts.join("\n\n")));
    const source = match && sourceOf.get(match.reading.run);
    this.latest = undefined;
    if (match && source) return { ...this.fed(match, source, requests, carriers, shown), sending };
    return { ...this.unfed(carriers, shown), sending, endless: requests.some(({ kind }) => kind === "socket") };
  }

  /** A sidebar, a title or a saved conversation may hold the reply's words too, but in one piece and unasked. */
  private candidates(carriers: readonly PageRequest[]): Map<Run, Source> {
    const found = new Map<Run, Source>();
    for (const source of this.sources.values())
      for (const run of source.runs) {
        const { request } = run.last;
        const pushed = request.kind === "socket" || request.startedAt < this.sentAt;
        const isEventOf = source.isStream && run.pieces > 0;
        const streamed = !request.endedAt || (run.pieces > 1 && (source.isStream || run.first.at < run.last.at));
        if (
          !run.aside &&
          (request.status ?? 0) < 400 &&
          (carriers.includes(request) || streamed || (pushed && isEventOf))
        )
          found.set(run, source);
      }
    return found;
  }

  private fed(
    match: Match,
    source: Source,
    requests: readonly PageRequest[],
    carriers: readonly PageRequest[],
    shown: Shown,
  ): StreamFacts {
    const { run } = match.reading;
    const { request } = run.last;
    const answersPrompt = request.kind === "http" && carriers.includes(request);
    const shared =
      !answersPrompt && (request.kind === "socket" || request.startedAt < this.sentAt || source.requests.size > 1);
    const feed: Feed = { source, run, answersPrompt, shared, usualSigns: this.usualSigns.get(run.shape) ?? [] };
    const { signs, ...outcome } = outcomeOf(feed);
    // After a tool call a site may send the prompt again, and hear nothing for a long time.
    const isSequel = (other: PageRequest) =>
      other !== request && other.kind === "http" && other.startedAt > Math.max(request.startedAt, run.last.at - 50);
    const sequels = requests.filter((other) => isSequel(other) && isOpen(other));
    const saidSo = outcome.finishedAt !== undefined && signs.length > 0;
    if (!saidSo && sequels.some((other) => carriers.includes(other))) return { open: true };
    const lost = carriers.findLast(isSequel);
    if (!outcome.finishedAt && !outcome.open && !outcome.failure && lost && failed(lost) && !outcome.vouches)
      return { open: false, endedAt: lost.endedAt, failure: failureOf(lost) };

    const facts = { ...outcome, endless: shared && outcome.finishedAt === undefined, lastTextAt: run.last.at };
    if (outcome.finishedAt === undefined && !outcome.vouches) return facts;
    this.latest = { shape: run.shape, signs };
    // The same request may yet go on with another message, or the page may be about to draw one that has come.
    const goesOn =
      sequels.some((other) => (saidSo ? carriers.includes(other) && other.path === request.path : other.hasBody)) ||
      source.runs.some((other) => isNextMessage(other, run));
    return {
      ...facts,
      ...pageAgainst(match, feed, shown),
      ...(goesOn && { finishedAt: undefined }),
      open: goesOn && sequels.some((other) => carriers.includes(other)),
    };
  }

  private unfed(carriers: readonly PageRequest[], shown: Shown): StreamFacts {
    const standIns = carriers.filter(({ kind }) => kind === "http");
    const fault = this.relayedFault(carriers, shown);
    if (fault) return { open: false, endedAt: fault.at, failure: relayed(fault) };
    if (standIns.some(isOpen)) return { open: true };
    const last = standIns.at(-1);
    if (!last) return { open: false };
    const endedAt = Math.max(...standIns.map((request) => request.endedAt ?? 0));
    // What shows after every carrier has failed is the site's apology.
    if (!carriers.every(failed)) return { open: false, endedAt };
    const said = this.sources.get(last)?.signs.find((sign) => sign.kind === "error");
    return { open: false, endedAt, failure: failureOf(last, said?.words) };
  }

  /** An error or a limit that is the last word on our prompt, in a stream that has none of the page's text. */
  private relayedFault(carriers: readonly PageRequest[], { texts }: Shown) {
    const page = wordingOf(texts.join(" ").slice(0, 2000));
    for (const source of this.sources.values()) {
      const carrier = carriers.find((request) => source.requests.has(request));
      const fault = source.signs.findLast((sign) => {
        if (sign.kind !== "error" && sign.kind !== "limit") return false;
        const { conversation } = sign.ids;
        const named = carriers.some(({ path, sent }) => conversation && `${path} ${sent}`.includes(conversation));
        const quoted = sign.kind === "error" && page.includes(wordingOf(sign.words));
        if (carrier?.kind === "http") return !failed(carrier) && (page === "" || quoted || source.isStream);
        return source.isStream && (page === "" ? named || (carrier && conversation === undefined) : quoted);
      });
      const outlived = source.runs.some(({ last, pieces }) => pieces > 2 && last.order > (fault?.order ?? 0));
      const retried =
        carrier?.kind === "http" &&
        carriers.some((other) => other.startedAt > carrier.startedAt && other.path === carrier.path);
      if (fault && !outlived && !retried) return fault;
    }
    return undefined;
  }

  /** Drops the source that has been silent longest, among those that were single documents if there are any. */
  private dropSource(): void {
    const all = [...this.sources];
    const [key] = all.find(([, source]) => !source.isStream) ?? all[0] ?? [""];
    this.sources.delete(key);
  }
}

function failureOf({ status = 0, failure }: PageRequest, said?: string): StreamFacts["failure"] {
  const words = failure ?? `HTTP ${status}${said ? `: ${said}` : ""}`;
  return { status: status >= 400 ? status : undefined, words };
}

function isNextMessage(other: Run, run: Run): boolean {
  const sameKind = other.shape === run.shape && other.ids.conversation === run.ids.conversation;
  return sameKind && !other.aside && other.first.order > run.last.order && other.readings.length > 0;
}

/** How much of a stream that has ended well the page shows, and whether the stream's text can stand for the page's. */
function pageAgainst(match: Match, { answersPrompt }: Feed, shown: Shown): Pick<StreamFacts, "drawn" | "text"> {
  const { text, wording } = match.reading;
  const turn = shown.texts.at(-1) ?? "";
  if (match.shownLetters === wording.length) {
    const same = match.endsPage && !shown.hasArtifacts && isSourceOf(text, turn);
    return { drawn: match.endsPage && endsAlike(text, turn) ? "all" : "words", text: same ? text : undefined };
  }
  if (!match.endsPage) return {};
  if (isPayload(restAfter(text, match.shownLetters), Boolean(shown.hasArtifacts))) return {};
  const ours = answersPrompt || match.shownLetters >= distinctLetters;
  const sure = ours && match.exact && shown.texts.length === 1 && !shown.hasArtifacts && keepsAllOf(text, turn);
  return { drawn: "part", text: sure ? text : undefined };
}
