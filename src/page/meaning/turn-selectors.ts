import type { Selectors } from "../../shared/config";
import { closest, contains, lineage, outermost } from "../dom";
import { isNamed } from "../read/names";
import type { Turn } from "../thread";
import { captionSelectors, prose } from "./captions";
import { spineOf } from "./exchange-evidence";
import { costs, type Feature } from "./features";
import { elementsIn, saidIn } from "./said-text";
import { selectorFor, type Query } from "./selector-for";
import { margins } from "./words";

export interface Examples {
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
  const shared = new Set(lineage(other));
  return [...lineage(inner)].findLast((at) => !shared.has(at)) ?? inner;
}

/** Selectors for every turn that is marked up like these. */
export function turnSelectors({ prompt, replies, composer }: Examples, query: Query): Selectors | undefined {
  const [reply] = replies;
  if (!reply) return undefined;
  const promptBranch = branchOf(prompt, reply);
  const around = [...lineage(prompt)].slice(0, [...lineage(prompt)].indexOf(promptBranch) + 1).reverse();
  // What a Markdown renderer draws in a prompt, it will draw in some reply too.
  const promptLevels = around.slice(0, around.findLastIndex((at) => isNamed(at, "prose")) + 1 || undefined);
  const pathOf = (element: Element) => [...lineage(element)].map(({ localName }) => localName).join();

  /** The highest level that has a good name: what is lower may hold only a part of a later turn. */
  const choose = (levels: Element[], unlike: Element[], maxCost: number): Choice | undefined => {
    const choices = levels.slice(0, 8).flatMap((element, depth) => {
      const [path, margin] = [pathOf(element), closest(element, margins)];
      const accept = (matches: Element[]) =>
        !matches.some((match) => unlike.some((other) => contains(match, other) || contains(other, match))) &&
        outermost(matches).every(
          (match) =>
            (match === element || !(contains(match, element) || contains(levels[0] ?? element, match))) &&
            !(composer && contains(match, composer)) &&
            !(contains(match, prompt) && contains(match, reply)) &&
            closest(match, margins) === margin &&
            (pathOf(match) === path || (match.className === element.className && match.className !== "")),
        );
      const found = selectorFor(element, { query, accept, maxCost });
      return found ? [{ ...found, element, cost: found.cost + depth * 0.6 }] : [];
    });
    return choices.sort((a, b) => a.cost - b.cost)[0];
  };
  const apartOrAlike = (levels: Element[], unlike: Element[]) => {
    for (const maxCost of [costs.utility - 1, costs.utility + 3, Infinity]) {
      const [apart, alike] = [choose(levels, unlike, maxCost), choose(levels, [], maxCost)];
      const choice = apart && (!alike || apart.cost < alike.cost + 2) ? apart : alike;
      if (choice) return choice;
    }
    return undefined;
  };

  const asked = apartOrAlike(promptLevels, replies);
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
  const answers = replies.map((element) => mirrored(element) ?? apartOrAlike(wholeLevels(element), [promptBranch]));
  if (!asked || !answers.every((answer) => answer !== undefined)) return undefined;
  const turns = [asked, ...answers];
  const all = [...new Set(turns.map(({ css }) => css))].join(", ");
  const matched = outermost(query(all));
  if (matched.some((turn) => contains(turn, prompt) && contains(turn, reply))) return undefined;
  const lasting = turns.every(({ cost }) => cost < costs.hashed);
  const user = choose(promptLevels, replies, lasting ? costs.hashed - 1 : Infinity);
  const ignore = captionSelectors(prompt, asked, answers);
  return { message_blocks: [all], user_blocks: user ? [user.css] : [], ...(ignore.length > 0 && { ignore }) };
}

/** A `user_blocks` for turns whose roles have been inferred. */
export function promptSelector(turns: Turn[], query: Query): Selectors {
  const [prompt, reply] = ["user", "assistant"].map((wanted) => turns.findLast(({ role }) => role === wanted)?.anchor);
  const found = prompt && reply && turnSelectors({ prompt, replies: [branchOf(reply, prompt)] }, query)?.user_blocks;
  return found?.length ? { user_blocks: found } : {};
}

/** The reply's element and those below it that still hold all of it, a name or an avatar aside. */
function wholeLevels(reply: Element): Element[] {
  const spine = spineOf(reply);
  const end = spine.findIndex((at, depth) => {
    const parent = spine[depth - 1];
    if (!parent) return false;
    if (at.matches(prose) || isNamed(parent, "prose") || isNamed(parent, "body")) return true;
    // What is still empty may be about to hold the text.
    const next = at.nextElementSibling;
    if (next && !next.querySelector("button, svg, img") && saidIn(at).length < 50) return true;
    const rest = elementsIn(parent).filter((other) => other !== at);
    return (
      saidIn(parent).trim().length - saidIn(at).trim().length > 2 ||
      rest.some((other) => other.matches(prose) || other.querySelector(prose))
    );
  });
  return end === -1 ? spine : spine.slice(0, end);
}
