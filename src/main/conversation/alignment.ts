import type { Role, TurnContent } from "../../shared/content";
import { gist } from "../../shared/gist";

/** What a turn is recognised by when the page shows it again. */
export interface TurnIdentity {
  /** Names the element, which the site may replace, or reuse for another turn. */
  element: string;
  id?: string;
  role: Role;
  signature: string;
  /** It is still being written, so its text proves nothing. */
  open?: boolean;
}

export function signatureOf({ blocks }: TurnContent): string {
  const text = blocks.find((block) => block.type === "text")?.text;
  return text === undefined
    ? blocks.map((block) => (block.type === "canvas" ? `canvas ${block.title}` : block.type)).join()
    : gist(text);
}

/** Whether these can be one turn, by what they say. */
export function alike(known: TurnIdentity, seen: TurnIdentity): boolean {
  if (known.id && known.id === seen.id) return known.role === seen.role;
  if (known.role !== seen.role) return false;
  // A site may give a turn a provisional id, but only while it is the same element or still being written.
  if (known.id && seen.id && known.element !== seen.element && !known.open) return false;
  return Boolean(known.open) || known.signature === seen.signature;
}

/**
 * For each turn that is mounted now, the index of the known turn that it is, or -1. The indices rise. Ids and elements
 * anchor the match, and text settles the rest by its neighbours, since people do say "continue" twice.
 */
export function align(known: TurnIdentity[], seen: TurnIdentity[], earlierStart: number): number[] {
  const matches = anchors(known, seen);
  if (!matches.some((index) => index >= 0)) {
    const offset = bestOffset(known, seen, earlierStart);
    const first = seen.findIndex((turn, at) => offset !== undefined && same(known[at + offset], turn));
    if (offset !== undefined) matches[first] = first + offset;
    else if (seen[0] && sameWords(known[earlierStart], seen[0])) matches[0] = earlierStart;
  }
  const taken = new Set(matches);
  const extend = (at: number, from: number, step: number) => {
    const index = (matches[from] ?? -1) + step;
    const [candidate, turn] = [known[index], seen[at]];
    if (matches[at] !== -1 || (matches[from] ?? -1) === -1 || taken.has(index) || !candidate || !turn) return;
    if (!alike(candidate, turn) && !sameWords(candidate, turn)) return;
    matches[at] = index;
    taken.add(index);
  };
  for (let at = 1; at < seen.length; at++) extend(at, at - 1, 1);
  for (let at = seen.length - 2; at >= 0; at--) extend(at, at + 1, -1);
  return matches;
}

function same(known: TurnIdentity | undefined, seen: TurnIdentity): boolean {
  return known !== undefined && alike({ ...known, open: false }, seen);
}

/** An inferred role can change once the page shows more, so where a turn is expected, its words are enough. */
function sameWords(known: TurnIdentity | undefined, seen: TurnIdentity): boolean {
  return known !== undefined && same(known, { ...seen, role: known.role });
}

function anchors(known: TurnIdentity[], seen: TurnIdentity[]): number[] {
  const byId = new Map(known.flatMap(({ id, role }, index) => (id ? [[`${role} ${id}`, index] as const] : [])));
  const byElement = new Map(known.map(({ element }, index) => [element, index]));
  // One turn that changes in place was edited or regenerated. Several at once are a list reusing its rows.
  const changedInPlace = seen.filter((turn) => {
    const earlier = known[byElement.get(turn.element) ?? -1];
    return earlier && !alike(earlier, { ...turn, role: earlier.role });
  });
  const reused = changedInPlace.length > 1;
  let latest = -1;
  return seen.map((turn) => {
    const inPlace = reused ? undefined : byElement.get(turn.element);
    const earlier = known[inPlace ?? -1];
    const other = earlier?.id && turn.id && earlier.id !== turn.id && !alike(earlier, turn);
    // The messages of one reply may share an id, so the element is asked first.
    const index = (other ? undefined : inPlace) ?? byId.get(`${turn.role} ${turn.id}`) ?? -1;
    if (index <= latest) return -1;
    return (latest = index);
  });
}

/** Where the mounted turns sit among the known ones, by their text alone. */
function bestOffset(known: TurnIdentity[], seen: TurnIdentity[], earlierStart: number): number | undefined {
  const places = new Map<string, number[]>();
  known.forEach(({ signature }, index) => places.set(signature, [...(places.get(signature) ?? []).slice(-20), index]));
  const probes = [...seen.entries()].filter(([at]) => at < 4 || at >= seen.length - 4);
  const offsets = new Set([
    earlierStart,
    ...probes.flatMap(([at, { signature }]) => (places.get(signature) ?? []).map((index) => index - at)),
  ]);
  let best: { offset: number; score: number } | undefined;
  for (const offset of offsets) {
    let [equal, score] = [0, 0];
    seen.forEach((turn, at) => {
      const earlier = known[at + offset];
      if (same(earlier, turn)) equal++;
      // After an edit the rest of the thread differs, which must not outweigh what still agrees.
      else if (earlier && !alike(earlier, turn)) score = -2;
    });
    // A thread mostly moves forward, so that reading wins a near tie.
    score += equal + (offset >= earlierStart ? 1.5 : 0);
    if (equal > 0 && score > 0 && (!best || score > best.score)) best = { offset, score };
  }
  return best?.offset;
}
