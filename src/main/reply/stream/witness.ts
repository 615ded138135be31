import { wordingOf } from "../../../shared/markdown/wording";
import type { PageRequest, Received } from "../../panes/requests";
import type { StreamFacts } from "../facts";
import { bounds } from "./bounds";
import { carriesPrompt, failed, failureOf, isOpen, isSending, retryOf, standInFacts } from "./carriers";
import { howMuchIsDrawn, type Shown } from "./drawn";
import { matchRuns, type Match } from "./match";
import { outcomeOf } from "./outcome";
import type { Run } from "./run";
import { stopReason } from "./signs";
import { Source } from "./source";

/** For each shape of stream that a site has sent, the finish signs that every whole reply in it ended with. */
export type UsualSigns = Map<string, readonly string[]>;

/** The requests that began after Send, and those of them that carried the prompt. */
interface Traffic {
  requests: readonly PageRequest[];
  carriers: readonly PageRequest[];
}

/** A request that began up to this long before a stream's last text was read may still be a reaction to that text. */
const readingLagMs = 50;

/**
 * Puts text together from everything that a page receives during one exchange, and says how the stream stands whose
 * text is the reply's. Until one has been found, the request that carried the prompt stands in.
 */
export class StreamWitness {
  private readonly sources = new Map<PageRequest | string, Source>();
  private order = 0;
  private ending?: { shapes: string[]; signs: string[] };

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
    const { shapes = [], signs = [] } = this.ending ?? {};
    for (const shape of signs.length > 0 ? shapes : [])
      this.usualSigns.set(shape, this.usualSigns.get(shape)?.filter((name) => signs.includes(name)) ?? signs);
  }

  /** `requests` are those that began after Send. */
  facts(requests: readonly PageRequest[], prompt: string, shown: Shown): StreamFacts {
    const carriers = requests.filter((request) => carriesPrompt(request, prompt));
    const page = wordingOf(shown.texts.join("\n\n"));
    this.ending = undefined;
    const facts = this.fromOwnStream({ requests, carriers }, page, shown) ?? {
      ...standInFacts(carriers, [...this.sources.values()], page),
      endless: requests.some(({ kind }) => kind === "socket"),
    };
    const retry = retryOf(carriers, [...this.sources.values()], page);
    return { ...facts, ...(retry && { retry }), sending: isSending(requests, carriers, this.sentAt) };
  }

  /** A conversation that is saved or fetched holds the reply's words too, so a stream is always asked first. */
  private fromOwnStream(traffic: Traffic, page: string, shown: Shown): StreamFacts | undefined {
    const all = [...this.sources.values()].flatMap((source) => source.runs.map((run) => [run, source] as const));
    const answers = all.filter(([run]) => !run.auxiliary && (run.last.request.status ?? 0) < 400);
    const streamed = answers.filter(([run, source]) => this.isStreamed(run, source, traffic));
    const documents = answers.filter(([run]) => mayBeWholeReply(run.last.request, traffic));
    for (const sourceOf of [new Map(streamed), new Map(documents)]) {
      const match = matchRuns([...sourceOf.keys()], page);
      const source = match && sourceOf.get(match.assembly.run);
      const facts = match && source && this.fromMatch(match, source, traffic, shown);
      // The error message that a site appends may be longer than the fragment of the reply before it.
      if (facts && (match.accountsForPage || facts.failure)) return facts;
      this.ending = undefined;
    }
    return undefined;
  }

  private isStreamed(run: Run, source: Source, { carriers }: Traffic): boolean {
    const { request } = run.last;
    if (!source.isStream) return run.pieces > 1 && run.first.at < run.last.at && carriers.includes(request);
    return run.pieces > 1 || carriers.includes(request) || this.isPushed(request);
  }

  private isPushed(request: PageRequest): boolean {
    return request.kind === "socket" || request.startedAt < this.sentAt;
  }

  private fromMatch(match: Match, source: Source, { requests, carriers }: Traffic, shown: Shown): StreamFacts {
    const { run, text } = match.assembly;
    const { request } = run.last;
    const answersPrompt = request.kind === "http" && carriers.includes(request);
    const shared = !answersPrompt && (this.isPushed(request) || source.requests.size > 1);
    const usualSigns = this.usualSigns.get(run.shape) ?? [];
    const { signs, ...outcome } = outcomeOf({ source, run, text, answersPrompt, shared, usualSigns });
    const facts = { ...outcome, endless: shared && outcome.finishedAt === undefined, lastTextAt: run.last.at };

    // After a tool call a site may send the prompt again, and hear nothing for a long time.
    const since = Math.max(request.startedAt, run.last.at - readingLagMs);
    const later = requests.filter((other) => other.kind === "http" && other.startedAt > since);
    const sequels = signs.includes(stopReason) ? [] : later.filter((other) => carriers.includes(other));
    const sequel = sequels.findLast(({ path }) => path === request.path || signs.length === 0);
    if (sequel && isOpen(sequel)) return { open: true };
    if (sequel?.path === request.path && failed(sequel) && signs.length === 0 && !outcome.failure)
      return { open: false, endedAt: sequel.endedAt, failure: failureOf(sequel) };
    if (outcome.finishedAt === undefined && !outcome.vouches) return facts;

    // Deltas may be followed by a copy of the whole message, and then either may be the better match.
    const deltas = source.runs.filter((other) => other.pieces > 1 && other.last.order <= run.last.order);
    this.ending = { shapes: [run, ...deltas].map(({ shape }) => shape), signs };
    const mayGoOn =
      (signs.length === 0 && later.some((other) => other.hasBody && isOpen(other))) ||
      source.runs.some((other) => isNextMessage(other, run));
    const finishedAt = mayGoOn ? undefined : outcome.finishedAt;
    return { ...facts, ...howMuchIsDrawn(match, answersPrompt, shown), finishedAt };
  }

  /** Drops the source that has been silent longest, among those that were single documents if there are any. */
  private dropSource(): void {
    const all = [...this.sources];
    const [key] = all.find(([, source]) => !source.isStream) ?? all[0] ?? [""];
    this.sources.delete(key);
  }
}

/** A response in one piece is the reply only if it answers the prompt. One that is still coming can only hold it open. */
function mayBeWholeReply(request: PageRequest, { requests, carriers }: Traffic): boolean {
  if (!request.endedAt) return requests.includes(request);
  const earlier = carriers.slice(0, Math.max(0, carriers.indexOf(request)));
  return carriers.includes(request) && !earlier.some((other) => failed(other) && other.path !== request.path);
}

function isNextMessage(other: Run, run: Run): boolean {
  const sameKind = other.shape === run.shape && other.ids.conversation === run.ids.conversation;
  return sameKind && !other.auxiliary && other.first.order > run.last.order && other.assemblies.length > 0;
}
