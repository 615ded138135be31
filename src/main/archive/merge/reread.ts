// An earlier release read less of an export than this one does. These steps bring what it stored up to date in place,
// where a plain merge would add the fuller reading as another version of each turn.
import { messageText, type KeptBlock } from "../store/blocks";
import { absorb } from "./absorb";
import type { Branch } from "./merge-branches";
import type { Tree } from "./tree";
import { pathTo, type Turn } from "./turn";

export interface RereadBranch extends Branch {
  children: RereadBranch[];
  /** The ids of all the messages that make up the turn. It may be stored under any of them. */
  siteIds?: string[];
  /** The text that an earlier release took from the same message. */
  formerText?: string;
}

const isText = (block: KeptBlock) => block.type === "text";

/**
 * Before the merge: gives each turn that came from an export the id, text and files that the export now yields.
 * Says whether it corrected a turn's time.
 */
export function updateReadings(tree: Tree, roots: readonly RereadBranch[]): boolean {
  const imported = [...tree.turns].filter((turn) => turn.visit === null && turn.siteId !== null);
  if (imported.length === 0) return false;
  let retimed = false;
  const byId = Map.groupBy(imported, (turn) => turn.siteId);
  const updated = new Set<Turn>();
  const pending = roots.map((branch): [RereadBranch, Turn[]] => [branch, tree.roots]);
  for (const [branch, inPlace] of pending) {
    const named = [branch.siteId, ...(branch.siteIds ?? [])].flatMap((id) => byId.get(id) ?? []);
    // Where the export gives no ids, ours depend on a time that may have been read in another zone.
    const unnamed = branch.formerText === undefined ? [] : inPlace.filter((turn) => turn.visit === null);
    const turn = [...named, ...unnamed].find((each) => !updated.has(each) && isReadingOf(each, branch));
    if (turn) {
      updated.add(turn);
      if (!named.includes(turn)) [turn.createdAt, retimed] = [branch.createdAt, true];
      turn.siteId = branch.siteId;
      turn.blocks = [...branch.blocks.filter(isText), ...turn.blocks.filter((block) => !isText(block))];
      absorb(turn, branch, "same");
    }
    for (const child of branch.children) pending.push([child, turn?.children ?? []]);
  }
  return retimed;
}

function isReadingOf(stored: Turn, branch: RereadBranch): boolean {
  const text = messageText(stored.blocks);
  return stored.role === branch.role && (text === messageText(branch.blocks) || text === branch.formerText);
}

/** After the merge: a turn that was left out before now stands between a stored turn and its stored parent. */
export function placeBelowNewTurns(tree: Tree, placed: ReadonlyMap<Branch, Turn>): void {
  for (const [branch, above] of placed) {
    for (const child of branch.children) {
      const [parent, turn] = [tree.current(above), tree.current(placed.get(child) as Turn)];
      if (turn.parent === parent) continue;
      const path = pathTo(parent);
      if (!path.includes(turn) && (!turn.parent || path.includes(turn.parent))) tree.graft(turn, parent);
    }
  }
}
