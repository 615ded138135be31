import { isFoldOf } from "../../../shared/echo";
import { messageText, type KeptBlock } from "../store/blocks";
import { sentPromptOf, type IncomingTurn, type Turn } from "./turn";

/** The ways in which a newly seen turn can match a stored one, best first. */
const likenesses = ["same", "alike", "longer", "shorter", "different"] as const;
export type Likeness = (typeof likenesses)[number];

interface Forms {
  text: string;
  /** Without spacing or markup. Punctuation stays: "2+2" edited to "2-2" is another prompt. */
  plain: string;
  /** Letters and digits only. */
  letters: string;
}

const linkTarget = /\]\([^()\s]*(?:\([^()\s]*\)[^()\s]*)*(?: "[^"\n]*")?\)/g;
const formsCache = new WeakMap<KeptBlock[], Forms>();

const plainOf = (text: string) =>
  text
    .replace(/^[ \t>]*(?:(?:```|~~~)[\w+#.-]*[ \t]*$|[-+*] |\d+[.)] )/gm, "")
    .replace(linkTarget, "")
    .replace(/-{3,}|[\s*_`#|~\\[\]]+/g, "");

function formsOf({ blocks }: IncomingTurn): Forms {
  let forms = formsCache.get(blocks);
  if (!forms) {
    const text = messageText(blocks);
    const plain = plainOf(text);
    forms = { text, plain: plain || text.trim(), letters: plain.replace(/[^\p{L}\p{N}]+/gu, "") || plain };
    formsCache.set(blocks, forms);
  }
  return forms;
}

/** How much a match of this turn's text proves. */
export const weightOf = (turn: IncomingTurn) => formsOf(turn).letters.length;

/** One was read from a page and the other from an export, which mark up the same turn differently. */
export const fromDifferentSources = (a: IncomingTurn, b: IncomingTurn) => (a.visit === null) !== (b.visit === null);

export const haveSameId = (a: IncomingTurn, b: IncomingTurn) =>
  a.siteId !== null && a.siteId === b.siteId && a.role === b.role;

const haveOtherIds = (a: IncomingTurn, b: IncomingTurn) =>
  a.siteId !== null && b.siteId !== null && a.siteId !== b.siteId && !fromDifferentSources(a, b);

/** One is the other with a few words put in, such as source labels or a code block's caption. */
function differByInsertions(a: string, b: string): boolean {
  const wordsOf = (text: string) => text.replace(/\[[^[\]]*\]\([^\s]*\)/g, "").match(/\p{L}+|\p{N}+/gu) ?? [];
  const [first, second] = [wordsOf(a), wordsOf(b)];
  const [few, many] = first.length <= second.length ? [first, second] : [second, first];
  if (few.length < 8 || few.length < many.length * 0.75) return false;
  let found = 0;
  for (const word of many) if (word === few[found]) found++;
  return found === few.length;
}

const isCut = (turn: IncomingTurn) =>
  !turn.complete || turn.blocks.some((block) => block.type === "text" && block.partial);

/** Whether `other` is how a page or an export gives the prompt that `ours` holds as we sent it. */
function showsSentPrompt(ours: IncomingTurn, other: IncomingTurn): boolean {
  const sent = sentPromptOf(ours);
  if (!sent || sentPromptOf(other)) return false;
  const { text, plain } = formsOf(other);
  // Within one visit the page draws a prompt in one way, so any other difference is an edit.
  const sameVisit = ours.visit !== null && ours.visit === other.visit;
  const matches = (known: string) => (sameVisit ? known.trim() === text.trim() : plainOf(known) === plain);
  return matches(sent.shown) || matches(sent.prompt) || isFoldOf(text, sent.prompt);
}

function compareText(stored: Turn, seen: IncomingTurn, named: boolean): Likeness {
  const [old, now] = [formsOf(stored), formsOf(seen)];
  if (old.text === now.text) return "same";
  if (showsSentPrompt(stored, seen) || showsSentPrompt(seen, stored)) return "alike";
  const across = fromDifferentSources(stored, seen);
  const reply = stored.role === "assistant";
  if (old.plain === now.plain && (reply || across)) return "alike";
  // Within one visit, changed indentation means that the prompt was edited. Across visits it may be only new markup.
  const edited = !reply && stored.children.length > 0 && stored.visit !== null && stored.visit === seen.visit;
  if (!edited && old.text.replace(/\s+/g, "") === now.text.replace(/\s+/g, "")) return "alike";
  if (across && reply && old.letters === now.letters) return "alike";
  if (now.letters.length > old.letters.length && now.letters.startsWith(old.letters)) {
    // A prompt that gains words after it was answered has been edited.
    const grew = reply ? named || old.letters.length >= 40 : named && stored.children.length === 0;
    if (grew || isCut(stored)) return "longer";
  }
  if (isCut(stored) && now.plain.startsWith(old.plain)) return "longer";
  if (named && reply && now.text.startsWith(old.text)) return "longer";
  if (isCut(seen) && old.letters.startsWith(now.letters)) return "shorter";
  if (across && (haveSameId(stored, seen) || (reply && differByInsertions(old.text, now.text)))) return "alike";
  return "different";
}

/** Two whole images or artifacts that can't be one and the same. */
export function blocksClash(old: KeptBlock, now: KeptBlock): boolean {
  if (old.partial || now.partial) return false;
  if (old.type === "image" && now.type === "image") return old.file !== now.file;
  if (old.type !== "canvas" || now.type !== "canvas") return false;
  if (old.file !== now.file) return true;
  if (!old.source !== !now.source) return false;
  const body = (block: typeof old) => block.text.slice(block.title?.length ?? 0).trim();
  return !body(now).startsWith(body(old));
}

/** A file, or content of an unknown kind, is known by its name. Other blocks are known only by their type. */
const sortOf = (block: KeptBlock) =>
  block.type === "canvas" && block.kind ? `${block.kind} ${block.title}` : block.type;

/** The stored block that stands where `block` stands among its sort. */
export function counterpart(block: KeptBlock, among: KeptBlock[], stored: KeptBlock[]): KeptBlock | undefined {
  const ofSort = (blocks: KeptBlock[]) => blocks.filter((other) => sortOf(other) === sortOf(block));
  return ofSort(stored)[ofSort(among).indexOf(block)];
}

/** A stored block of the same sort that `block` could be, whole against whole. */
export function equalBlock(block: KeptBlock, stored: KeptBlock[]): KeptBlock | undefined {
  if (block.partial) return undefined;
  return stored.find((old) => sortOf(old) === sortOf(block) && !old.partial && !blocksClash(old, block));
}

/** `named` says that a key or the site's id already ties the two together. */
export function compare(stored: Turn, seen: IncomingTurn, named = false): Likeness {
  if (stored.role !== seen.role || haveOtherIds(stored, seen)) return "different";
  const likeness = compareText(stored, seen, named || haveSameId(stored, seen));
  if (likeness === "different" || fromDifferentSources(stored, seen)) return likeness;
  // An artifact can be edited long after its turn. Storing that as a new version would duplicate every later turn.
  if (stored.children.length > 0 && stored.role === "assistant" && weightOf(stored) > 0) return likeness;
  const clash = seen.blocks.some((block) => {
    const old = block.type === "text" ? undefined : counterpart(block, seen.blocks, stored.blocks);
    return old && blocksClash(old, block) && !equalBlock(block, stored.blocks);
  });
  return clash && stored.complete ? "different" : likeness;
}

export interface Match {
  turn: Turn;
  likeness: Likeness;
}

export function bestMatch(candidates: readonly Turn[], seen: IncomingTurn): Match | undefined {
  let best: Match | undefined;
  for (const turn of candidates) {
    const likeness = compare(turn, seen);
    if (likenesses.indexOf(likeness) < likenesses.indexOf(best?.likeness ?? "different")) best = { turn, likeness };
  }
  return best;
}
