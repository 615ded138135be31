import { isDeepStrictEqual } from "node:util";
import type { KeptBlock } from "../store/blocks";
import { blocksClash, counterpart, equalBlock, fromDifferentSources, type Likeness } from "./likeness";
import { sentPromptOf, type IncomingTurn, type Turn } from "./turn";

const isText = (block: KeptBlock) => block.type === "text";
const isPartial = (block: KeptBlock) => block.partial === true;

function better(old: KeptBlock, now: KeptBlock, across: boolean): KeptBlock {
  if (now.partial) return old.partial && now.text.length > old.text.length ? now : old;
  if (old.partial) return now;
  if (old.type === "image" && now.type === "image" && !old.text && old.file === now.file) return now;
  if (old.type !== "canvas" || now.type !== "canvas") return old;
  if (!across && !old.source === !now.source && now.text.length > old.text.length) return { ...old, ...now };
  // A page gives the rendering and an export the source; the block keeps both.
  if (now.source && !old.source) return { ...old, ...now, ...(old.html && { html: old.html }) };
  return now.html && !old.html ? { ...old, html: now.html } : old;
}

/** Merges artifacts and images. A partial one never replaces a whole one, and one no longer shown is kept. */
function mergeAttachments(stored: Turn, seen: IncomingTurn): KeptBlock[] {
  const across = fromDifferentSources(stored, seen);
  const merged: KeptBlock[] = stored.blocks.filter((block) => !isText(block));
  const unmatched = new Set(merged);
  const improve = (old: KeptBlock, now: KeptBlock) => (merged[merged.indexOf(old)] = better(old, now, across));
  // Equal blocks pair up first, so that a block which is new can't take the place of one that follows it.
  const others: KeptBlock[] = [];
  for (const block of seen.blocks.filter((each) => !isText(each))) {
    const old = equalBlock(block, [...unmatched]) ?? [...unmatched].find((each) => isDeepStrictEqual(each, block));
    if (old && unmatched.delete(old)) improve(old, block);
    else others.push(block);
  }
  for (const block of others) {
    const old = counterpart(block, others, [...unmatched]);
    if (old && (across || !stored.complete || !blocksClash(old, block))) improve(old, block);
    else merged.push(block);
  }
  return merged;
}

/** Adds to a stored turn whatever a later capture or import of it has that it lacks. */
export function absorb(stored: Turn, seen: IncomingTurn, likeness: Likeness): void {
  const [oldText, newText] = [stored.blocks.filter(isText), seen.blocks.filter(isText)];
  const [wasPartial, isNowPartial] = [oldText.some(isPartial), newText.some(isPartial)];
  const ownVisit = stored.visit !== null && stored.visit === seen.visit;
  const improved = wasPartial ? !isNowPartial : likeness === "alike" && ownVisit && seen.complete;
  const isBetter = (likeness === "longer" || (likeness !== "shorter" && improved)) && (wasPartial || !isNowPartial);
  // A prompt as we sent it outranks any page's drawing of it.
  const rewritten = sentPromptOf(seen) !== undefined || (isBetter && !sentPromptOf(stored));

  stored.blocks = [...(rewritten ? newText : oldText), ...mergeAttachments(stored, seen)];
  stored.siteId ??= seen.siteId;
  stored.model = (ownVisit && seen.model) || (stored.model ?? seen.model);
  if (seen.visit === null && seen.createdAt !== null) {
    stored.createdAt = Math.min(stored.createdAt ?? Infinity, seen.createdAt);
  }
  if ((seen.thinking?.length ?? 0) > (stored.thinking?.length ?? 0)) stored.thinking = seen.thinking;
  // A turn stored as incomplete becomes complete only when it is seen with more text.
  if (rewritten && likeness === "longer") stored.complete = seen.complete;
  if (rewritten) stored.visit = seen.visit;
}

/** Follows a turn that is still being written, whatever its text becomes. */
export function overwrite(stored: Turn, seen: IncomingTurn): void {
  const keepsWhole = (block: KeptBlock) => {
    const old = block.partial ? counterpart(block, seen.blocks, stored.blocks) : undefined;
    return old && !old.partial && !isText(old) ? old : block;
  };
  if (seen.blocks.length > 0) stored.blocks = seen.blocks.map(keepsWhole);
  stored.siteId = seen.siteId ?? stored.siteId;
  stored.thinking = seen.thinking ?? stored.thinking;
  stored.model = seen.model ?? stored.model;
  stored.complete = seen.complete;
}
