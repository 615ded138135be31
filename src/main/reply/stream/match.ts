import { bounds } from "./bounds";
import type { Assembly, Run } from "./run";

/** In letters: how many must agree for two texts to be in step again, and how far ahead that is looked for. */
const anchor = 12;
const reach = 1500;
/** The share of the page's letters that a stream has to account for. The rest may be citations, labels and the like. */
const minShare = 0.7;

interface Alignment {
  assembly: Assembly;
  matched: number;
  /** Where in the page the agreement begins. */
  pageStart: number;
  /** Where the agreement ends, in the assembly and in the page. */
  streamEnd: number;
  pageEnd: number;
}

/** The runs whose text, one after another, is what the page shows. */
export interface Match {
  /** The last of them. */
  assembly: Assembly;

  /** How many letters of the last run the page has shown. */
  shownLetters: number;
  /** How many letters the page has after those. */
  otherLetters: number;
  /** The runs hold most of the page's text, and not only its start. */
  accountsForPage: boolean;
  /** The page's letters are exactly the first of the last run's. */
  exact: boolean;
}

/** Finds the page's wording in the runs. Either may have a little that the other lacks, and either may be ahead. */
export function matchRuns(runs: readonly Run[], page: string): Match | undefined {
  const chain: Alignment[] = [];
  for (let last: Alignment | undefined; (last?.pageEnd ?? 0) < page.length;) {
    const [from, after] = [last?.pageEnd ?? 0, last?.assembly.run.last.order ?? 0];
    const candidates = runs.filter(({ first }) => first.order > after).flatMap(({ assemblies }) => assemblies);
    last = candidates.map((assembly) => align(assembly, page, from)).reduce(better, undefined);
    if (!last) break;
    // A message's first token may come in the event that announces it, and so be a run of its own.
    const skipped = page.slice(from, last.pageStart);
    if (candidates.some(({ wording }) => wording === skipped)) last.matched += skipped.length;
    chain.push(last);
    if (chain.length === bounds.chain) break;
  }
  const last = chain.at(-1);
  const matched = chain.reduce((sum, link) => sum + link.matched, 0);
  const accountsForPage = matched >= page.length * minShare;
  if (!last || !(accountsForPage || (matched >= anchor && last.assembly.run.pieces > 1))) return undefined;
  return {
    assembly: last.assembly,

    shownLetters: last.streamEnd,
    otherLetters: page.length - last.pageEnd,
    accountsForPage,
    exact: last.matched === page.length && last.streamEnd === page.length,
  };
}

/** A title, a preview or a copy of the message may say the same as the stream, but the stream said it piece by piece. */
function better(best: Alignment | undefined, next: Alignment | undefined): Alignment | undefined {
  if (!best || !next) return best ?? next;
  const [one, other] = [best.assembly.run, next.assembly.run];
  const markup = ({ assembly }: Alignment) => Number(/^<[a-z]/.test(assembly.text));
  const lead =
    next.matched - best.matched ||
    Math.min(other.pieces, 2) - Math.min(one.pieces, 2) ||
    markup(best) - markup(next) ||
    one.first.order - other.first.order;
  return lead > 0 ? next : best;
}

function align(assembly: Assembly, page: string, from: number): Alignment | undefined {
  const { wording } = assembly;
  let [at, pageAt, matched, streamEnd, pageStart, pageEnd] = [0, from, 0, 0, from, from];
  for (;;) {
    const start = at;
    if (matched === 0) pageStart = pageAt;
    while (at < wording.length && wording[at] === page[pageAt]) [at, pageAt] = [at + 1, pageAt + 1];
    const ranOut = at === wording.length || pageAt === page.length;
    if (at - start >= anchor || (ranOut && at > start))
      [matched, streamEnd, pageEnd] = [matched + at - start, at, pageAt];
    const step = ranOut ? undefined : nextInStep(wording, at, page, pageAt, matched > 0);
    if (!step) break;
    [at, pageAt] = step;
  }
  return matched > 0 && matched * 2 >= streamEnd ? { assembly, matched, streamEnd, pageStart, pageEnd } : undefined;
}

/** The nearest places from which the two texts agree again. Until they have agreed once, only the page may skip. */
function nextInStep(wording: string, at: number, page: string, pageAt: number, begun: boolean) {
  const ahead = page.slice(pageAt, pageAt + reach);
  let best: [number, number] | undefined;
  for (let skip = 0, cost = Infinity; skip < Math.min(cost, begun ? reach : 1); skip++) {
    const piece = wording.slice(at + skip, at + skip + anchor);
    if (piece.length < anchor && skip > 0) break;
    const found = ahead.indexOf(piece);
    if (found !== -1 && skip + found < cost) [cost, best] = [skip + found, [at + skip, pageAt + found]];
  }
  return best;
}
