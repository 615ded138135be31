import { childElements, childrenOf, contains, parentOf, selfAndAncestors } from "../dom/tree";
import { isIconGlyph, visibleText } from "../dom/visible-text";
import { isNamed } from "../read/names";
import { mainTextPath } from "./exchange-observer";
import { featuresOf } from "./features";
import { costs } from "./weights";

export const prose = "p, pre, ul, ol, table, blockquote, h1, h2, h3, h4, code, strong, em, a";

/** A turn's element, and the selector that matches it and its like. */
export interface TurnExample {
  element: Element;
  css: string;
}

const lengthOf = (element: Element) => visibleText(element).trim().length;
const isShort = (element: Element) => lengthOf(element) > 0 && lengthOf(element) < 50;
const isSentence = (element: Element) => /[.!?。！？]\s*$/.test(visibleText(element));

/**
 * Selectors for the author's name, the time and the like. Whatever a prompt's turn says besides the prompt is such a
 * caption, and so is its twin in a reply.
 */
export function captionSelectors(prompt: Element, asked: TurnExample, answers: TurnExample[]): string[] {
  const captions = levelsBetween(asked.element, prompt).flatMap((level) =>
    siblingsOf(level).filter((other) => isShort(other) && !other.matches("p, pre, code, ul, ol")),
  );
  const own = captions.flatMap((caption) => pathTo(caption, asked) ?? []);
  const inReplies = answers.flatMap((answer) => {
    const { element } = answer;
    const twins = captions.flatMap((caption) =>
      [...element.querySelectorAll(caption.localName)]
        .slice(0, 30)
        .filter(
          (twin) => twin.className === caption.className && placeOf(twin, element) === placeOf(caption, asked.element),
        ),
    );
    return [...twins, ...headings(element)]
      .filter((caption) => isShort(caption) && !isSentence(caption))
      .flatMap((caption) => pathTo(caption, answer) ?? []);
  });
  const glyphs = [asked, ...answers].flatMap((turn) =>
    [...turn.element.querySelectorAll("span, i")]
      .slice(0, 10)
      .flatMap((part) => (isIconGlyph(part) && !part.closest("button") && pathTo(part, turn)) || []),
  );
  return [...new Set([...own, ...inReplies, ...glyphs])];
}

/** A line of a few words, marked up unlike the reply's text, that stands above it. */
function headings(reply: Element): Element[] {
  const textPath = mainTextPath(reply);
  const end = textPath.findIndex((at) => isNamed(at, "prose") || at.matches(prose));
  return textPath.slice(1, end === -1 ? undefined : end + 1).flatMap((body) => {
    const parent = parentOf(body);
    const [first] = parent ? childElements(parent).filter(lengthOf) : [];
    if (
      !parent ||
      !first ||
      first === body ||
      body.matches(prose) ||
      first.matches(prose) ||
      first.querySelector(prose)
    )
      return [];
    // If some of the reply is outside this parent, the line labels only a part of it, such as a code block's language.
    if ([...reply.querySelectorAll("p, pre, li, table")].some((block) => !contains(parent, block))) return [];
    const inSentence = [...childrenOf(parent)].some((node) => node instanceof Text && node.data.trim());
    const plain = first.className !== body.className && first.className !== "" && !first.querySelector("img, math");
    return plain &&
      !inSentence &&
      visibleText(first).trim().split(/\s+/).length <= 4 &&
      lengthOf(body) > lengthOf(first)
      ? first
      : [];
  });
}

/** The elements below `outer`, down to `inner`. */
function levelsBetween(outer: Element, inner: Element): Element[] {
  return [...selfAndAncestors(inner)].filter((at) => at !== outer && contains(outer, at)).reverse();
}

function siblingsOf(element: Element): Element[] {
  return childElements(parentOf(element) ?? element).filter((other) => other !== element);
}

const edgeOf = (element: Element) =>
  !element.previousElementSibling ? ":first-child" : !element.nextElementSibling ? ":last-child" : "";

function placeOf(element: Element, turn: Element): string {
  return (
    levelsBetween(turn, element)
      .map(({ localName }) => localName)
      .join(" > ") + edgeOf(element)
  );
}

/** A selector for this place in a turn, if it takes nothing else from the example. */
function pathTo(caption: Element, { element, css }: TurnExample): string | undefined {
  const steps = levelsBetween(element, caption).map(({ localName }) => CSS.escape(localName));
  const names = featuresOf(caption).filter(({ css: name, cost }) => !/^[a-z]/.test(name) && cost <= costs.utility);
  const edge = edgeOf(caption);
  // A turn without a caption has its text in that position, so a selector by position excludes an only child.
  const ends = [...names.map((name) => name.css), ...(edge ? [`${edge}:not(:only-child)`] : [])];
  return ends
    .map((end) => `${steps.join(" > ")}${end}`)
    .filter((path) => element.querySelectorAll(`:scope > ${path}`).length === 1)
    .map((path) => `${css} > ${path}`)[0];
}
