import type { Role } from "../../shared/content";
import { isEcho, mentions } from "../../shared/echo";
import { namedRole, type DetectedEcho } from "../detect";
import { isRendered } from "../dom/layout";
import type { Parts } from "../dom/parts";
import { shadowRootsIn } from "../dom/query";
import { contains, parentOf, selfAndAncestors } from "../dom/tree";
import { collapseWhitespace, visibleText } from "../dom/visible-text";

interface Expected {
  prompt: string;
  files: string[];
  /** The turns that were there before the prompt was sent. */
  before: Set<Element>;
  last?: Element;
  echoed?: boolean;
  detected?: DetectedEcho;
}

/** Tells the person's turns from the assistant's. */
export class Roles {
  private readonly proven = new WeakMap<Element, Role>();
  private expected?: Expected;
  private echoPending = false;
  /** The latest prompts of ours, by which their turns are known again when the site draws the thread anew. */
  private sent: string[] = [];

  constructor(private readonly parts: () => Parts) {}

  /** A turn has appeared since the prompt was sent, and none of the new ones is the prompt yet. */
  get awaitsEcho(): boolean {
    return this.echoPending;
  }

  expect(exchange: { prompt: string; files: string[] } | undefined, turns: Element[]): void {
    // Where the prompt never showed as a turn, the site shows only replies.
    const { before, echoed } = this.expected ?? {};
    const earlier = turns.findLastIndex((turn) => before?.has(turn));
    if (before && !echoed && (earlier >= 0 || before.size === 0) && turns.length === earlier + 2)
      for (const turn of turns.slice(-1)) this.proven.set(turn, "assistant");
    if (this.expected?.echoed) this.sent = [...this.sent.slice(-50), collapseWhitespace(this.expected.prompt)];
    this.expected = exchange && { ...exchange, before: new Set(turns), last: turns.at(-1) };
    this.echoPending = false;
  }

  useDetectedEcho(echo: DetectedEcho): void {
    if (this.expected) this.expected.detected = echo;
  }

  assign(turns: Element[]): Role[] {
    this.echoPending = false;
    const userBlocks = new Set(this.parts().all("user_blocks"));
    if ([...userBlocks].some(isRendered)) return bySelector(turns, userBlocks);

    const named = byNames(turns);
    const roles = turns.map((turn, index) => this.proven.get(turn) ?? named[index]);
    this.useExchange(turns, roles);
    this.useEarlierPrompts(turns, roles);
    useShapes(turns, roles);
    // Where only one side is marked, the rest are the other's.
    const marked = new Set(named.filter(Boolean));
    const rest = marked.size === 1 ? other([...marked][0]) : undefined;
    const alone = turns.length === 1 && this.parts().selectors("user_blocks").length > 0;
    const firstKnown = roles.findIndex(Boolean);
    let previous =
      firstKnown % 2 === 1
        ? roles[firstKnown]
        : firstKnown === -1
          ? alone
            ? "user"
            : "assistant"
          : other(roles[firstKnown]);
    return roles.map((role) => (previous = role ?? rest ?? other(previous)));
  }

  /** Turns mostly alternate, but not after a prompt that got no answer. A reply may repeat the prompt before it. */
  private useEarlierPrompts(turns: Element[], roles: (Role | undefined)[]): void {
    if (this.sent.length === 0 || !roles.includes(undefined)) return;
    const texts = turns.map((turn) => collapseWhitespace(textIn(turn)));
    texts.forEach((text, index) => {
      if (this.sent.includes(text) && text !== texts[index - 1]) roles[index] ??= "user";
    });
  }

  /** Our prompt reappears as the person's turn, and what follows it is the reply. */
  private useExchange(turns: Element[], roles: (Role | undefined)[]): void {
    if (!this.expected) return;
    const { prompt, files, before, last, detected } = this.expected;
    const seen = detected
      ? turns.findIndex((turn) => contains(turn, detected.element) || contains(detected.element, turn))
      : -1;
    const start = seen >= 0 ? seen : turns.findLastIndex((turn) => before.has(turn) || detected?.predates(turn)) + 1;
    // When the site has drawn the whole thread anew, nothing tells which turns are new but the prompt itself.
    const redrawn = last !== undefined && start === 0;
    const fresh = turns.slice(start);
    const candidate = (turn: Element, index: number) => roles[start + index] !== "assistant" && textIn(turn) !== "";
    const exact = (turn: Element, index: number) => candidate(turn, index) && isEcho(textIn(turn), prompt, files);
    let echo = seen >= 0 ? 0 : redrawn ? fresh.findLastIndex(exact) : fresh.findIndex(exact);
    if (
      echo === -1 &&
      !redrawn &&
      fresh.length > 1 &&
      fresh[0] &&
      candidate(fresh[0], 0) &&
      mentions(textIn(fresh[0]), prompt)
    )
      echo = 0;
    this.echoPending = echo === -1 && fresh.length > 0;
    this.expected.echoed ||= echo !== -1;
    if (redrawn && echo === -1) return;
    fresh.forEach((turn, index) => {
      if (index < echo) return;
      const role = (roles[start + index] ??= index === echo ? "user" : "assistant");
      if (echo !== -1) this.proven.set(turn, role);
    });
  }
}

/** `textContent` is cheaper, but leaves out the text in shadow roots. */
const textIn = (turn: Element) => (shadowRootsIn(turn).length > 0 ? visibleText(turn) : turn.textContent);

const other = (role: Role | undefined): Role => (role === "user" ? "assistant" : "user");

function bySelector(turns: Element[], userBlocks: Set<Element>): Role[] {
  const holders = new Set([...userBlocks].flatMap((block) => [...selfAndAncestors(block)]));
  return turns.map((turn) =>
    holders.has(turn) || [...selfAndAncestors(turn)].some((element) => userBlocks.has(element)) ? "user" : "assistant",
  );
}

/** The turn, the wrappers that are its alone, and its first few descendants: where a site names the author. */
function authorElements(turn: Element, shared: Set<Element>): Element[] {
  const wrappers = [...selfAndAncestors(turn)].slice(0, 6);
  const end = wrappers.findIndex(
    (element, depth) => depth > 0 && (shared.has(element) || /^(body|main)$/.test(element.localName)),
  );
  return [...wrappers.slice(0, end === -1 ? undefined : end), ...[...turn.children].slice(0, 3)];
}

function sharedAncestors(turns: Element[]): Set<Element> {
  const [seen, shared] = [new Set<Element>(), new Set<Element>()];
  for (const turn of turns) {
    for (const element of selfAndAncestors(parentOf(turn))) {
      if (shared.has(element)) break;
      (seen.has(element) ? shared : seen).add(element);
    }
  }
  return shared;
}

function byNames(turns: Element[]): (Role | undefined)[] {
  const shared = sharedAncestors(turns);
  const nameIn = (elements: Element[]) => elements.map(namedRole).find(Boolean);
  // With only one turn, its wrappers can't be told from the page's containers, so only the nearest is checked.
  return turns.map((turn) =>
    nameIn(turns.length === 1 ? authorElements(turn, shared).slice(0, 2) : authorElements(turn, shared)),
  );
}

/** A turn that is marked up like those of one known role, and unlike the other's, has that role. */
function useShapes(turns: Element[], roles: (Role | undefined)[]): void {
  const shapeOf = (turn: Element) => `${turn.localName}.${turn.className}<${parentOf(turn)?.className}`;
  const shapes = new Map<string, Set<Role>>();
  turns.forEach((turn, index) => {
    const role = roles[index];
    if (role) shapes.set(shapeOf(turn), (shapes.get(shapeOf(turn)) ?? new Set<Role>()).add(role));
  });
  if (shapes.size < 2) return;
  turns.forEach((turn, index) => {
    const known = shapes.get(shapeOf(turn));
    if (known?.size === 1) roles[index] ??= [...known][0];
  });
}
