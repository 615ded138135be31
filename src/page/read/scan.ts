import type { Selectors } from "../../shared/config";
import { isVisuallyHidden } from "../dom/layout";
import { childrenOf } from "../dom/tree";
import { collapseWhitespace } from "../dom/visible-text";
import { holdsReply, isButton, isChrome, isInSentence, isThinking } from "./chrome";
import { isCodeBlock, isWindowed, linesOf, readCode, takeLanguage, withoutCodeHeaders } from "./code";
import { addressOf, isIcon } from "./images";
import { isInlineCode } from "./inline-code";
import type { KeptViews } from "./kept-views";
import { mathOf } from "./math";
import { isNamed } from "./names";
import { is } from "./part-selectors";
import { hasOtherPages, isPager, isTableHead } from "./tables";
import { isEmpty, proseTag, textIn, type BoxView, type Spacing, type View } from "./view";

export interface ScanOptions {
  selectors: Selectors;
  /** What the root is. Artifacts and reasoning are read for their text alone, and reasoning even while folded. */
  of: "turn" | "artifact" | "thinking";
  /** The full text of editors that show only some of their lines, by the element that holds those. */
  wholeCode?: ReadonlyMap<Element, string>;
  kept?: KeptViews;
  /** Elements that are read in another way. */
  skip?: readonly Element[];
}

export interface Scan {
  view: BoxView;
  /** Artifacts and images that are blocks of their own, in page order. */
  embeds: { type: "canvas" | "image"; element: Element }[];
  thinking: Element[];
  /** The line holders of editors that show only some of their lines. */
  windowed: Element[];
  /** A table shows only one of its pages. */
  paged: boolean;
}

interface Place {
  spacing: Spacing;
  inProse: boolean;
  /** Inside a button or something hidden from screen readers, where only pictures count. */
  imagesOnly: boolean;
  bold: boolean;
  /** Inside a Markdown renderer's container, whose paragraphs may be `div`s. */
  inMarkdown?: boolean;
  /** In a column's heading that has no text but a button's, which sorts the table. */
  inSortButton?: boolean;
}

const synonyms: Record<string, string> = { b: "strong", i: "em", s: "del", strike: "del", tt: "code", summary: "p" };
const roleTags: Record<string, string> = {
  table: "table",
  grid: "table",
  row: "tr",
  cell: "td",
  gridcell: "td",
  rowheader: "td",
  columnheader: "th",
  list: "ul",
  listitem: "li",
};

/** Walks an element once and separates its text, embeds and reasoning. It never forces a layout. */
export function scan(root: Element, { selectors, of, wholeCode, kept, skip }: ScanOptions): Scan {
  const found: Omit<Scan, "view"> = { embeds: [], thinking: [], windowed: [], paged: false };
  const embed = (type: "canvas" | "image", element: Element) => void found.embeds.push({ type, element });

  const code = (element: Element): View => {
    const lines = linesOf(element);
    const whole = wholeCode?.get(lines);
    if (whole === undefined && isWindowed(lines)) found.windowed.push(lines);
    return readCode(element, selectors, whole);
  };

  const inlineCode = (element: Element): View => {
    const children: View[] = [{ kind: "text", text: linesOf(element).textContent, spacing: "collapsed" }];
    return { kind: "box", element, tag: "code", block: false, spacing: "collapsed", children };
  };

  const image = (element: HTMLImageElement, place: Place): View | undefined => {
    if (/^\p{Extended_Pictographic}\P{L}*$/u.test(element.alt))
      return { kind: "text", text: element.alt, spacing: "kept" };
    const src = addressOf(element);
    if (!src || isIcon(element, place.inProse)) return undefined;
    // A blob: URL is useless outside the page and a data: URL is the whole picture, so neither is written as a link.
    if (/^(blob|data):/.test(src)) return of === "turn" ? embed("image", element) : undefined;
    return { kind: "image", src, alt: element.alt, title: element.title };
  };

  /** A site may hide a reply from screen readers while it streams. Then there is no other copy to read instead. */
  const isWholeMessage = (element: Element) =>
    element.textContent.trim() === root.textContent.trim() && holdsReply(element, selectors);

  const visit = (element: Element, place: Place): View | undefined => {
    if (is(element, selectors, "ignore")) return undefined;
    if (of === "turn") {
      if (is(element, selectors, "canvas_blocks")) return embed("canvas", element);
      if (is(element, selectors, "image_blocks")) return embed("image", element);
      if (isThinking(element, selectors, place.inProse)) return void found.thinking.push(element);
    }
    const math = place.imagesOnly ? undefined : mathOf(element);
    if (math) return math;
    if (element.matches("input[type=checkbox], [role=checkbox]")) {
      // Outside the text, it selects the turn for deleting or sharing.
      if (!place.inProse && !place.inMarkdown) return undefined;
      return { kind: "checkbox", checked: element.matches(":checked, [aria-checked=true]") };
    }
    const style = getComputedStyle(element);
    if (of === "thinking" ? element.localName === "summary" : isVisuallyHidden(element, style) && !isTableHead(element))
      return undefined;
    if (isPager(element)) return void (found.paged ||= hasOtherPages(element));
    if (isChrome(element, selectors, place.inProse)) return undefined;

    const hidden = element.getAttribute("aria-hidden") === "true" && of !== "thinking" && !isWholeMessage(element);
    if (element instanceof HTMLImageElement) return hidden ? undefined : image(element, place);
    if (!place.imagesOnly && !hidden) {
      if (isInlineCode(element)) return inlineCode(element);
      if (isCodeBlock(element, selectors)) return code(element);
      const citation = is(element, selectors, "citation") && citationOf(element);
      if (citation) return citation;
    }
    const speaks = () =>
      place.inSortButton ||
      element.matches("a[href]") ||
      isScriptedLink(element, place) ||
      isInSentence(element, place.inProse) ||
      holdsReply(element, selectors);
    const imagesOnly = place.imagesOnly || hidden || (isButton(element) && !speaks());
    const view = box(element, style, { ...place, imagesOnly });
    return view.tag === "th" && isEmpty(view)
      ? box(element, style, { ...place, imagesOnly, inSortButton: true })
      : view;
  };

  const box = (element: Element, style: CSSStyleDeclaration, outer: Place): BoxView => {
    const bold = Number(style.fontWeight) >= 600;
    let tag = roleTags[element.getAttribute("role") ?? ""] ?? synonyms[element.localName] ?? element.localName;
    if (/^(ol|th)$/.test(element.localName)) tag = element.localName;
    if (is(element, selectors, "inline_code")) tag = "code";
    if (tag === "span" && (outer.inProse || outer.inMarkdown) && !isNamed(element, "link")) {
      if (bold && !outer.bold) tag = "strong";
      else if (element.classList.contains("italic")) tag = "em";
    }
    if (isScriptedLink(element, outer)) tag = "a";
    // A site may mark up the turn itself as a list item or a heading, which must not become Markdown syntax.
    if (element === root && /^(li|h\d|td|tr|a|blockquote)$/.test(tag)) tag = "div";
    if (outer.imagesOnly) tag = "span";

    const block = proseTag.test(tag) || isBlock(element, style, outer);
    const spacing = spacingOf(element, style, block ? undefined : outer.spacing, outer.spacing);
    const inMarkdown = outer.inMarkdown || (!outer.inProse && isNamed(element, "prose"));
    const place = { ...outer, spacing, bold, inMarkdown, inProse: outer.inProse || proseTag.test(tag) };
    const children: View[] = [];
    const unread: Element[] = [];
    for (const node of childrenOf(element)) {
      if (node instanceof Text && !place.imagesOnly) {
        const last = children.at(-1);
        if (last?.kind === "text" && last.spacing === spacing) last.text += node.data;
        else children.push({ kind: "text", text: node.data, spacing });
      } else if (node instanceof Element && !skip?.includes(node)) {
        const child = kept ? kept.viewOf(node, found, () => visit(node, place)) : visit(node, place);
        if (child) children.push(child);
        else unread.push(node);
      }
    }
    const wrapper = element === root || proseTag.test(tag) ? undefined : element;
    const view: BoxView = {
      kind: "box",
      element,
      tag,
      block,
      spacing,
      children: withoutCodeHeaders(children, wrapper),
    };
    if (wrapper) takeLanguage(view, unread);
    // Icon fonts draw with private-use characters.
    if (children.length === 1 && children[0]?.kind === "text" && /^\s*\p{Co}+\s*$/u.test(children[0].text))
      view.children = [];
    return view;
  };

  const citationOf = (pill: Element): View | undefined => {
    const link = pill.closest("a[href]") ?? pill.querySelector("a[href]");
    const url =
      link instanceof HTMLAnchorElement
        ? link.href
        : [...pill.attributes].find(({ name }) => name.endsWith("url"))?.value;
    const place: Place = { spacing: "collapsed", inProse: true, imagesOnly: false, bold: true };
    const text = collapseWhitespace(textIn(box(pill, getComputedStyle(pill), place))).replace(/\s*\+\d.*$/, "");
    return url ? { kind: "citation", text, url } : undefined;
  };

  const view = box(root, getComputedStyle(root), {
    spacing: "collapsed",
    inProse: false,
    imagesOnly: false,
    bold: true,
  });
  if (isCodeBlock(root, selectors)) return { ...found, view: { ...view, tag: "div", children: [code(root)] } };
  return { ...found, view };
}

/** Some sites draw a link as a button, so that they can ask before following it. */
function isScriptedLink(element: Element, { inProse }: Place): boolean {
  return inProse && element.hasAttribute("data-href") && (isButton(element) || element.role === "link");
}

function isBlock(element: Element, style: CSSStyleDeclaration, outer: Place): boolean {
  if (/^(inline|contents|ruby|math)/.test(style.display) || outer.imagesOnly) return false;
  // The parts of a chip in a sentence compute as blocks because the chip is a flex box.
  return !(
    outer.inProse &&
    /^(span|a|strong|em|code|sup|button)$/.test(element.localName) &&
    !isNamed(element, "body")
  );
}

function spacingOf(element: Element, style: CSSStyleDeclaration, inline: Spacing | undefined, outer: Spacing): Spacing {
  const { firstChild, lastChild } = element;
  const opens = firstChild instanceof Text && /^\n[ \t]{2,}/.test(firstChild.data);
  if (opens && lastChild instanceof Text && /\n[ \t]*$/.test(lastChild.data)) return "indented";
  if (inline === "indented") return inline;
  // The class counts too, for a page that was saved without its style sheets.
  const classes = element.getAttribute("class") ?? "";
  if (/^(pre|break-spaces)/.test(style.whiteSpace) || /(^|\s)whitespace-(pre|break-spaces)/.test(classes))
    return "kept";
  return inline ?? (outer === "kept" && document.styleSheets.length === 0 ? outer : "collapsed");
}
