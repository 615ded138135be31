import { absorb } from "./absorb";
import { compare, haveSameId, type Likeness, type Match } from "./likeness";
import { matchByNext } from "./merge-run";
import type { Tree } from "./tree";
import type { IncomingTurn, Turn } from "./turn";

export interface Branch extends IncomingTurn {
  children: Branch[];
  loose?: boolean;
  /** Its number in the archive that it comes from, which it keeps if the conversation is new here. */
  serial?: number;
}

/** Merges a whole tree of turns, as an export gives it, and returns the stored turn for each. */
export function mergeBranches(tree: Tree, roots: readonly Branch[]): Map<Branch, Turn> {
  const fresh = tree.turns.size === 0;
  const byId = new Map<string, Turn[]>();
  for (const turn of tree.turns) if (turn.siteId) byId.set(turn.siteId, [...(byId.get(turn.siteId) ?? []), turn]);

  const placed = new Map<Branch, Turn>();
  const levels: [Turn | null, readonly Branch[]][] = [[null, roots]];
  for (const [parent, versions] of levels) {
    const matches = fresh ? undefined : pair(tree.versionsUnder(parent), versions, byId);
    for (const branch of versions) {
      const match = matches?.get(branch);
      if (match) absorb(match.turn, branch, match.likeness);
      const turn = match?.turn ?? tree.add(branch, parent, branch.loose, fresh ? branch.serial : undefined);
      placed.set(branch, turn);
      if (branch.children.length > 0) levels.push([turn, branch.children]);
    }
  }
  tree.joinLoose();
  for (const [branch, turn] of placed) placed.set(branch, tree.current(turn));
  return placed;
}

/** Surest matches first, so that one version can't take the stored turn of another that resembles it. */
function pair(stored: Turn[], versions: readonly Branch[], byId: Map<string, Turn[]>): Map<Branch, Match> {
  const matches = new Map<Branch, Match>();
  const free = new Set(stored);
  const among = (turns: Iterable<Turn>, branch: Branch, wanted: Likeness[]) =>
    [...turns].map((turn) => ({ turn, likeness: compare(turn, branch) })).find((it) => wanted.includes(it.likeness));
  const anyLikeness: Likeness[] = ["same", "alike", "longer", "shorter"];
  const named = (branch: Branch) =>
    // A loose piece is placed afterwards, as a whole.
    (byId.get(branch.siteId ?? "") ?? []).filter((turn) => haveSameId(turn, branch) && !turn.loose);
  const ways: ((branch: Branch) => Match | undefined)[] = [
    (branch) => among(named(branch), branch, anyLikeness),
    (branch) => among(free, branch, ["same"]),
    (branch) => among(free, branch, anyLikeness),
    (branch) => matchByNext([...free], branch, branch.children),
  ];
  for (const way of ways) {
    for (const branch of versions) {
      const match = matches.has(branch) ? undefined : way(branch);
      if (!match) continue;
      matches.set(branch, match);
      free.delete(match.turn);
    }
  }
  return matches;
}
