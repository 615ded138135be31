import type { Selectors } from "../../shared/config";
import { isRendered } from "../dom/layout";
import type { Query } from "../dom/query";
import { childElements, closest, contains, outermost, selfAndAncestors } from "../dom/tree";
import { visibleText } from "../dom/visible-text";
import { isNamed } from "../read/names";
import { captionSelectors, prose } from "./captions";
import { mainTextPath } from "./exchange-observer";
import type { Feature } from "./features";
import { selectorFor } from "./selector-for";
import { peripheral } from "./vocabulary";
import { costs } from "./weights";

export interface TurnExamples {
  /** The smallest element that holds a prompt. */
  prompt: Element;
  /** The replies to it, or any part of each. */
  replies: Element[];
  composer?: Element;
}

interface Choice extends Feature {
  element: Element;
}

/** The outermost element around `inner` that doesn't also hold `other`. */
export function branchOf(inner: Element, other: Element): Element {
  const shared = new Set(selfAndAncestors(other));
  return [...selfAndAncestors(inner)].findLast((at) => !shared.has(at)) ?? inner;
}

/** Selectors for every turn that is marked up like these. */
export function turnSelectors({ prompt, replies, composer }: TurnExamples, queryAll: Query): Selectors | undefined {
  // A site may keep a hidden turn from which it copies the others.
  const query: Query = (css) => queryAll(css).filter(isRendered);
  const [reply] = replies;
  if (!reply) return undefined;
  const promptBranch = branchOf(prompt, reply);
  const around = [...selfAndAncestors(prompt)]
    .slice(0, [...selfAndAncestors(prompt)].indexOf(promptBranch) + 1)
    .reverse();
  // Elements inside the prompt's Markdown container are skipped, because replies will have the same ones.
  const promptLevels = around.slice(0, around.findLastIndex((at) => isNamed(at, "prose")) + 1 || undefined);
  const pathOf = (element: Element) => [...selfAndAncestors(element)].map(({ localName }) => localName).join();

  /** Prefers the outermost element with a stable selector, because an inner one may hold only part of a later turn. */
  const choose = (levels: Element[], unlike: Element[], maxCost: number): Choice | undefined => {
    const choices = levels.slice(0, 8).flatMap((element, depth) => {
      const [path, margin] = [pathOf(element), closest(element, peripheral)];
      const accept = (matches: Element[]) =>
        !matches.some((match) => unlike.some((other) => contains(match, other) || contains(other, match))) &&
        outermost(matches).every(
          (match) =>
            (match === element || !(contains(match, element) || contains(levels[0] ?? element, match))) &&
            !(composer && contains(match, composer)) &&
            !(contains(match, prompt) && contains(match, reply)) &&
            closest(match, peripheral) === margin &&
            (pathOf(match) === path || (match.className === element.className && match.className !== "")),
        );
      const found = selectorFor(element, { query, accept, maxCost });
      return found ? [{ ...found, element, cost: found.cost + depth * 0.6 }] : [];
    });
    return choices.sort((a, b) => a.cost - b.cost)[0];
  };
  const chooseDistinctOrShared = (levels: Element[], unlike: Element[]) => {
    for (const maxCost of [costs.utility - 1, costs.utility + 3, Infinity]) {
      const [apart, alike] = [choose(levels, unlike, maxCost), choose(levels, [], maxCost)];
      const choice = apart && (!alike || apart.cost < alike.cost + 2) ? apart : alike;
      if (choice) return choice;
    }
    return undefined;
  };

  const asked = chooseDistinctOrShared(promptLevels, replies);
  /** A reply whose text stands where the prompt's does, in the same markup, needs no selector of its own. */
  const mirrored = (branch: Element): Choice | undefined => {
    const twins = asked ? query(asked.css).filter((match) => contains(branch, match)) : [];
    const [element] = twins;
    return asked &&
      element &&
      twins.length === 1 &&
      !element.matches(prose) &&
      element.className !== "" &&
      pathOf(element) === pathOf(asked.element)
      ? { ...asked, element }
      : undefined;
  };
  const answers = replies.map(
    (element) => mirrored(element) ?? chooseDistinctOrShared(wholeLevels(element), [promptBranch]),
  );
  if (!asked || !answers.every((answer) => answer !== undefined)) return undefined;
  const turns = [asked, ...answers];
  const all = [...new Set(turns.map(({ css }) => css))].join(", ");
  const matched = outermost(query(all));
  if (matched.some((turn) => contains(turn, prompt) && contains(turn, reply))) return undefined;
  const stable = turns.every(({ cost }) => cost < costs.hashed);
  const user = choose(promptLevels, replies, stable ? costs.hashed - 1 : Infinity);
  const ignore = captionSelectors(prompt, asked, answers);
  return { message_blocks: [all], user_blocks: user ? [user.css] : [], ...(ignore.length > 0 && { ignore }) };
}

/** The reply's element and those below it that still hold all of it, a name or an avatar aside. */
function wholeLevels(reply: Element): Element[] {
  const textPath = mainTextPath(reply);
  const end = textPath.findIndex((at, depth) => {
    const parent = textPath[depth - 1];
    if (!parent) return false;
    if (at.matches(prose) || isNamed(parent, "prose") || isNamed(parent, "body")) return true;
    // An empty sibling may be where the site is about to stream the text, so the parent is kept.
    const next = at.nextElementSibling;
    if (next && !next.querySelector("button, svg, img") && visibleText(at).length < 50) return true;
    const rest = childElements(parent).filter((other) => other !== at);
    return (
      visibleText(parent).trim().length - visibleText(at).trim().length > 2 ||
      rest.some((other) => other.matches(prose) || other.querySelector(prose))
    );
  });
  return end === -1 ? textPath : textPath.slice(0, end);
}
