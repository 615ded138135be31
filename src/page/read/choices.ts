import type { Selectors } from "../../shared/config";
import { wording } from "../../shared/site-wording";
import { buttons } from "../dom/fields";
import { isShown } from "../dom/layout";
import { selfAndAncestors } from "../dom/tree";
import { collapseWhitespace, visibleText } from "../dom/visible-text";
import { isControlLabel } from "./chrome";
import { is } from "./part-selectors";

const captionOf = (element: Element) => collapseWhitespace(element.textContent);
const hasWords = (text: string) => /\p{L}{2}|\p{N}/u.test(text);
const shownButtons = (root: Element) =>
  [...root.querySelectorAll(buttons)].filter((button) => !button.closest("pre") && isShown(button));

/** Whether these bodies are rival answers: they stand side by side, or each has the same button to prefer it by. */
export function areCandidates(bodies: readonly Element[]): boolean {
  const [first, second] = bodies;
  if (!first || !second || bodies.length > 4) return false;
  const parent = [...selfAndAncestors(first)].find((element) => element.contains(second));
  const columns = bodies.map((body) => [...selfAndAncestors(body)].find((at) => at.parentElement === parent));
  if (!parent || new Set(columns).size < bodies.length) return false;
  const labels = shownButtons(parent)
    .map((button) => captionOf(button).replace(/\b(\d|[A-D])\b/g, ""))
    .filter((label) => hasWords(label) && !isControlLabel(label));
  const repeated = labels.filter((label) => labels.filter((other) => other === label).length === bodies.length);
  if (repeated.some((label) => wording.prefer.test(label))) return true;
  if (!/flex|grid/.test(getComputedStyle(parent).display)) return false;
  const [left, right] = columns.map((column) => column?.getBoundingClientRect());
  const sideBySide = left && right && Math.abs(left.top - right.top) < 8 && Math.abs(left.left - right.left) > 40;
  return (
    Boolean(sideBySide) &&
    columns.every((column) => column?.localName === columns[0]?.localName) &&
    hasWords(captionOf(first))
  );
}

export interface Question {
  element: Element;
  /** The question and its options, as Markdown. */
  text: string;
}

const optionControls = `${buttons}, [role=radio], [role=option], [role=checkbox], label:has(input), input[id] + label`;
const notTheModels = ["feedback", "rating", "suggest", "follow", "related"].map((word) => `[class*=${word} i]`).join();

const hasQuestionMark = (text: string) => /[?？؟]/.test(text);

/** The widgets in which a reply asks the person to choose: a question with its options as controls. */
export function questionsIn(turn: Element, selectors: Selectors): Question[] {
  return questionsUnder(turn, selectors, (element) => element !== turn);
}

/** The same for a part of the page outside the turns. Settings have options too, so there it takes a question mark. */
export function questionsOutside(part: Element, selectors: Selectors): Question[] {
  return questionsUnder(part, selectors, () => true).filter(({ text }) => hasQuestionMark(text));
}

function questionsUnder(root: Element, selectors: Selectors, mayBeWidget: (element: Element) => boolean): Question[] {
  // A form in an artifact, or in the model's reasoning, is no question of the reply's.
  const isApart = (part: Element) => is(part, selectors, "canvas_blocks") || is(part, selectors, "thinking");
  const options = [...root.querySelectorAll(optionControls)].filter(
    (option) =>
      hasWords(captionOf(option)) &&
      !option.closest(`pre, p, table, [role=toolbar], [role=tablist], [aria-expanded], ${notTheModels}`) &&
      !isControlLabel(captionOf(option)) &&
      !option.querySelector(":disabled") &&
      isShown(option) &&
      ![...selfAndAncestors(option)].some((at) => root.contains(at) && isApart(at)),
  );
  const lists = Map.groupBy(options, (option) =>
    [...selfAndAncestors(option)]
      .slice(1, 4)
      .find((at) => options.some((other) => other !== option && at.contains(other))),
  );
  return [...lists].flatMap(([list, items]) => {
    const labels = items.map((item) => collapseWhitespace(item instanceof HTMLElement ? item.innerText : ""));
    if (!list || items.length < 2 || new Set(labels).size < labels.length) return [];
    const around = [list, list.parentElement]
      .filter((at) => at !== null)
      .filter((at) => root.contains(at) && mayBeWidget(at));
    const element = around.find((at) => headingOf(at, items) !== "");
    const heading = element ? headingOf(element, items) : "";
    const isForm =
      items.every((item) => !item.matches(buttons) || item.role === "radio") ||
      list.matches("fieldset, [role=radiogroup]");
    const asks =
      hasQuestionMark(heading) && !/helpful|this (response|answer|conversation)|hilfreich|utile|útil/i.test(heading);
    if (!asks && !isForm) return [];
    const listed = labels.map((label) => `- ${label}`).join("\n");
    // The question may be the reply's own prose, which is read as usual.
    const isProse = !element || heading.length > 200 || element.querySelector("pre, table, .markdown, .prose, p ~ p");
    return [isProse ? { element: list, text: listed } : { element, text: `${heading}\n\n${listed}` }].filter(
      (question) => !isProse || headingOf(question.element, items) === "",
    );
  });
}

function headingOf(widget: Element, options: readonly Element[]): string {
  const rest = [...widget.childNodes].filter((node) => !options.some((option) => node.contains(option)));
  return collapseWhitespace(
    rest.map((node) => (node instanceof Element ? visibleText(node) : node instanceof Text ? node.data : "")).join(" "),
  );
}
