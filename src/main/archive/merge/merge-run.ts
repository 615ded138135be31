import { absorb, overwrite } from "./absorb";
import { bestMatch, compare, fromDifferentSources, haveSameId, weightOf, type Match } from "./likeness";
import type { Tree } from "./tree";
import { pathTo, type IncomingTurn, type Turn } from "./turn";

export interface RunTurn extends IncomingTurn {
  /** The turn that this one's key named earlier in the visit. */
  keyed?: Turn;
}

/** Merges consecutive turns from a pane into the tree, and returns the stored turn for each. */
export function mergeRun(tree: Tree, run: readonly RunTurn[], fromStart: boolean): Turn[] {
  const identified = [...tree.turns].filter((turn) => turn.siteId !== null);
  const anchors = run.map((seen) => {
    const byId = identified.findLast((turn) => haveSameId(turn, seen));
    const keyed = seen.keyed?.role === seen.role ? seen.keyed : undefined;
    return keyed && (!byId || haveSameId(keyed, seen)) ? keyed : byId;
  });

  const first = fromStart ? undefined : firstPlace(anchors);
  let parent = first?.parent ?? null;
  const placed = run.map((seen, index) => {
    const anchor = anchors[index] && tree.current(anchors[index]);
    const loose = index === 0 && !fromStart && (first?.loose ?? true);
    const turn =
      (anchor && followAnchor(tree, anchor, seen, parent, loose)) ??
      (loose ? addLoose(tree, seen, first) : matchOrAdd(tree, parent, run, index));
    parent = turn;
    return turn;
  });

  tree.joinLoose();
  const last = placed.at(-1);
  if (last) tree.reach(last);
  return placed.map((turn) => tree.current(turn));
}

/** The stored turn that stands where the run begins, counted back from the first turn that is known. */
function firstPlace(anchors: readonly (Turn | undefined)[]): Turn | undefined {
  const index = anchors.findIndex(Boolean);
  return pathTo(anchors[index] ?? null).at(-1 - index);
}

function addLoose(tree: Tree, seen: IncomingTurn, inPlace: Turn | undefined): Turn {
  const match = inPlace && bestMatch([inPlace], seen);
  if (!match) return tree.add(seen, null, true);
  absorb(match.turn, seen, match.likeness);
  return match.turn;
}

/** Updates the turn that a key or id names, unless the page now shows another version in its place. */
function followAnchor(tree: Tree, anchor: Turn, seen: RunTurn, parent: Turn | null, loose: boolean): Turn | undefined {
  const own = anchor.visit === seen.visit;
  const writing = own && !anchor.complete && anchor === seen.keyed;
  const likeness = compare(anchor, seen, true);
  if (!writing && likeness === "different") return undefined;

  const inPlace = anchor.parent === parent && (loose || !anchor.loose);
  if (!inPlace) {
    const path = pathTo(parent);
    // The turn has a new parent. At the same depth, an earlier turn was edited; at another, it was misplaced before.
    const misplaced = path.length !== pathTo(anchor.parent).length && (own || !anchor.parent);
    if (path.includes(anchor) || !(anchor.loose || misplaced || haveSameId(anchor, seen))) return undefined;
  }
  if (writing) overwrite(anchor, seen);
  else absorb(anchor, seen, likeness);
  // A regenerated reply can end up the same as an earlier one.
  return !inPlace || (writing && seen.complete && !loose) ? tree.graft(anchor, parent) : anchor;
}

function matchOrAdd(tree: Tree, parent: Turn | null, run: readonly IncomingTurn[], index: number): Turn {
  const seen = run[index] as IncomingTurn;
  const versions = tree.versionsUnder(parent);
  const match = bestMatch(versions, seen) ?? matchByNext(versions, seen, run.slice(index + 1, index + 2));
  if (!match) return tree.add(seen, parent);
  absorb(match.turn, seen, match.likeness);
  return match.turn;
}

/** A page and an export can word one reply very differently, so a reply also matches if the next prompt does. */
export function matchByNext(
  versions: readonly Turn[],
  seen: IncomingTurn,
  next: readonly IncomingTurn[],
): Match | undefined {
  const turn = versions.find(
    (version) =>
      seen.role === "assistant" &&
      version.role === "assistant" &&
      fromDifferentSources(version, seen) &&
      next.some((after) => weightOf(after) >= 12 && bestMatch(version.children, after)),
  );
  return turn && { turn, likeness: "alike" };
}
