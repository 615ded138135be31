import type { Role } from "../../shared/content";
import { buttons, editable } from "../dom/fields";
import { isRendered } from "../dom/layout";
import type { Query } from "../dom/query";
import { contains, outermost, pageOrder, selfAndAncestors } from "../dom/tree";
import { isGenerated } from "./features";
import { ranked, weigh } from "./scoring";
import { authorWords, elementWords, peripheral, splitWords } from "./vocabulary";
import { weights } from "./weights";

export interface TurnPair {
  user: string;
  assistant: string;
  score: number;
}

/** Ways to read a page's turns from the names in its markup alone, best first. */
export function namedTurns(query: Query, composer: Element | undefined): TurnPair[] {
  const groups = groupsByName(query("*"));
  const sides = (role: Role) =>
    [...groups]
      .filter(
        ([css]) =>
          authorWords.hinted[role].test(splitWords(css)) &&
          !authorWords.explicit[role === "user" ? "assistant" : "user"].test(splitWords(css)),
      )
      .map(([css, matches]) => ({ css, turns: outermost(matches.filter(isRendered)) }))
      .filter(({ turns }) => turns.every((turn) => isPlausible(turn, composer)))
      .map((side) => ({ ...side, length: side.turns.reduce((sum, turn) => sum + lengthOf(turn), 0) }))
      .filter(({ length }) => length > 0)
      .sort((a, b) => b.turns.length - a.turns.length || b.length - a.length);
  const users = sides("user").slice(0, 6);
  const assistants =
    users.length > 0
      ? sides("assistant")
          .sort((a, b) => b.length - a.length)
          .slice(0, 8)
      : [];
  const pairs = users.flatMap((user) =>
    assistants.flatMap((assistant) => {
      const prompts = new Set(user.turns);
      const turns = [...user.turns, ...assistant.turns];
      if (Math.abs(user.turns.length - assistant.turns.length) > 1 || new Set(outermost(turns)).size < turns.length)
        return [];
      turns.sort(pageOrder);
      const [first, last] = [turns[0], turns.at(-1)];
      const thread = first && last && [...selfAndAncestors(first)].find((at) => contains(at, last));
      const share = thread ? (user.length + assistant.length) / lengthOf(thread) : 0;
      const score = weigh(weights.turnPair, {
        alternates: turns.every(
          (turn, index) => index === 0 || prompts.has(turn) !== prompts.has(turns[index - 1] ?? turn),
        ),
        startsWithPrompt: first && prompts.has(first),
        explicitUser: authorWords.explicit.user.test(splitWords(user.css)),
        explicitAssistant: authorWords.explicit.assistant.test(splitWords(assistant.css)),
        coverage: Math.min(share, 1),
        leavesGaps: share < 0.6 || user.turns.length < (users[0]?.turns.length ?? 0) / 2,
      });
      return [{ user: user.css, assistant: assistant.css, score }];
    }),
  );
  return ranked(pairs);
}

const lengthOf = (element: Element) => element.textContent.replace(/\s+/g, "").length;

function isPlausible(turn: Element, composer: Element | undefined): boolean {
  return !turn.closest(`${peripheral}, ${buttons}, ${editable}, a`) && !(composer && contains(turn, composer));
}

/** The elements that share a tag, class or attribute with a word for an author in it, by its selector. */
function groupsByName(elements: Element[]): Map<string, Element[]> {
  const groups = new Map<string, Element[]>();
  const known = new Map<string, string[]>();
  const add = (element: Element, name: string, value: string) => {
    const key = `${name} ${value}`;
    let selectors = known.get(key);
    if (!selectors) known.set(key, (selectors = selectorsFor(name, value)));
    for (const css of selectors) {
      const group = groups.get(css);
      if (group) group.push(element);
      else groups.set(css, [element]);
    }
  };
  for (const element of elements) {
    if (element.localName.includes("-")) add(element, "", element.localName);
    if (!element.hasAttributes()) continue;
    for (const name of element.getAttributeNames()) {
      if (name === "class" || name === "aria-label" || name.startsWith("data-"))
        add(element, name, element.getAttribute(name) ?? "");
    }
  }
  return groups;
}

function selectorsFor(name: string, value: string): string[] {
  const names = (text: string) =>
    authorWords.any.test(text) && !isGenerated(text) && !elementWords.notTurn.test(splitWords(text));
  if (name === "") return names(value) ? [CSS.escape(value)] : [];
  if (name === "class")
    return value
      .split(/\s+/)
      .filter((word) => !/[:[]/.test(word) && names(word))
      .map((word) => `.${CSS.escape(word)}`);
  const flag = value === "" || value === "true";
  return /^[\w -]{0,40}$/.test(value) && names(flag ? name : value) ? [`[${CSS.escape(name)}="${value}"]`] : [];
}
