import type { Selectors } from "../../shared/config";
import { collapseWhitespace } from "../dom/visible-text";
import { isNamed } from "./names";
import { anyOf, is } from "./part-selectors";

const neverText =
  /^(script|style|template|noscript|svg|canvas|iframe|object|video|audio|textarea|select|input|progress|dialog|nav|menu)$/;
const neverRead =
  "[role=toolbar], [role=menu], [role=tooltip], [role=progressbar], [role=tablist], [data-footnote-backref], " +
  ".footnote-backref, .MathJax, .MathJax_Preview, .MathJax_Display, .MathJax_SVG, .MathJax_CHTML";
const prose = "p, li, pre, table, blockquote, h1, h2, h3";
const controlWord =
  /^(copy|copied|edit|retry|regenerate|share|download|run|expand|collapse|delete|(show|read|see) (more|less))\b.{0,12}$/i;
const waitingWord =
  /^(thinking|typing|loading|processing|generating|searching|working|writing|.{1,24} is typing)[\s.…]*$/i;
const thinkingTitle = /^\W*((show|hide|view) )?(think|thought|reason)|思考|推理/i;

/** Whether the element is the site's interface, such as a toolbar or a spinner, and not part of the message. */
export function isChrome(element: Element, selectors: Selectors, inProse: boolean): boolean {
  if (neverText.test(element.localName)) return true;
  if (!element.hasAttributes() && inProse) return false;
  if (element.matches(neverRead) || isNamed(element, "unseen")) return true;
  if (isNamed(element, "chrome")) return !holdsReply(element, selectors);
  if (isNamed(element, "busy")) {
    const text = collapseWhitespace(element.textContent);
    const idle = !/[\p{L}\p{N}]/u.test(text) || waitingWord.test(text);
    if (idle && !element.querySelector("img, hr, iframe") && element.localName !== "img") return true;
  }
  return (["spinner", "done_marker", "stop_button"] as const).some((part) => {
    if (!is(element, selectors, part)) return false;
    // The selector may match a state attribute on the reply's own container, whose text has to be kept.
    const isState = /\[(aria-busy|data-[\w-]*(state|status|stream|complete|done|finish))/.test(anyOf(selectors, part));
    const text = collapseWhitespace(element.textContent);
    if (waitingWord.test(text)) return true;
    const isText = isNamed(element, "text") && !isNamed(element, "busy");
    return !((isState && text !== "") || isText || holdsReply(element, selectors));
  });
}

export function holdsReply(element: Element, selectors: Selectors): boolean {
  const wanted = [
    anyOf(selectors, "message_body"),
    anyOf(selectors, "canvas_blocks"),
    anyOf(selectors, "image_blocks"),
  ];
  if (wanted.some((part) => part && (element.matches(part) || element.querySelector(part)))) return true;
  if (isNamed(element, "prose") || isNamed(element, "body") || collapseWhitespace(element.textContent).length > 200)
    return true;
  return [...element.querySelectorAll(prose)].some(
    (block) => !block.closest("button, [role=tooltip]") && !block.querySelector("button"),
  );
}

export function isButton(element: Element): boolean {
  return element.localName === "button" || element.getAttribute("role") === "button";
}

export function isControlLabel(text: string): boolean {
  return controlWord.test(collapseWhitespace(text));
}

/** A button that is a word of its sentence, such as a file's name or a source's number. */
export function isInSentence(button: Element, inProse: boolean): boolean {
  const words = [button.previousSibling, button.nextSibling].filter((node) => node instanceof Text && node.data.trim());
  return words.length >= (inProse ? 1 : 2) && !isControlLabel(button.textContent ?? "");
}

export function isThinking(element: Element, selectors: Selectors, inProse: boolean): boolean {
  if (is(element, selectors, "thinking")) return true;
  if (inProse || selectors.thinking?.length) return false;
  if (/^think(ing)?$/.test(element.localName) || isNamed(element, "thinking")) return true;
  const titled = (toggle: Element | null) => {
    const title = collapseWhitespace(toggle?.textContent);
    return title.length < 40 && thinkingTitle.test(title);
  };
  if (element.localName === "details") {
    return element.getAttribute("type") === "reasoning" || titled(element.querySelector("summary"));
  }
  if (element.getAttribute("data-slot") === "collapsible") return titled(element.querySelector("button"));
  const toggle = element.id ? element.previousElementSibling : null;
  return toggle?.getAttribute("aria-controls") === element.id && titled(toggle);
}
