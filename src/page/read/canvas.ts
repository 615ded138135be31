import type { Selectors } from "../../shared/config";
import type { Block } from "../../shared/content";
import { queryAll } from "../dom/query";
import { refOf } from "../dom/refs";
import { collapseWhitespace } from "../dom/visible-text";
import { markdownOf, soleCode } from "./markdown";
import { partIn } from "./part-selectors";
import { scan, type ScanOptions } from "./scan";
import { proseTag, some } from "./view";

export type CanvasBlock = Extract<Block, { type: "canvas" }>;

const program = "script, style, form, canvas, select, input:not([type=checkbox])";

export function frameIn(element: Element): Element | undefined {
  if (element.localName === "iframe") return element;
  const frames = queryAll(element, "iframe");
  return frames.find((frame) => frame.checkVisibility()) ?? frames[0];
}

/** The control that opens this artifact's panel, if it is only a card. */
export function openerOf(card: Element, selectors: Selectors): Element | undefined {
  if (!selectors.canvas_panel?.length || partIn(card, selectors, "canvas_panel") || frameIn(card)) return undefined;
  return selectors.canvas_open?.length ? partIn(card, selectors, "canvas_open") : card;
}

export function titleOf(card: Element, selectors: Selectors): string {
  return collapseWhitespace(
    partIn(card, selectors, "canvas_title")?.textContent ??
      card.getAttribute("data-title") ??
      card.getAttribute("title") ??
      card.querySelector("h1, h2, h3, h4")?.textContent ??
      card.querySelector("iframe")?.title,
  );
}

/** An artifact as far as the page shows it. */
export function canvasBlock(element: Element, selectors: Selectors): CanvasBlock {
  const title = titleOf(element, selectors);
  const { partial, ...contents } = openerOf(element, selectors)
    ? { html: element.innerHTML, partial: true }
    : contentsOf(element, selectors);
  return { type: "canvas", ...(title && { title }), ...contents, ...(partial && { partial, ref: refOf(element) }) };
}

/** What an inline artifact or an opened panel holds. */
export function contentsOf(
  element: Element,
  selectors: Selectors,
  wholeCode?: ScanOptions["wholeCode"],
): Pick<CanvasBlock, "html" | "source"> & { partial: boolean } {
  const html = element.innerHTML || (element.shadowRoot?.innerHTML ?? "");
  const holder = partIn(element, selectors, "canvas_source");
  const attributes = selectors.canvas_source?.map((selector) => /\[([\w-]+)\]$/.exec(selector)?.[1] ?? "");
  const written = attributes?.map((name) => holder?.getAttribute(name)).find(Boolean);
  if (written) return { html, source: { text: written, language: "markdown" }, partial: false };
  if (frameIn(element) || (!html.trim() && element.localName !== "canvas")) return { html, partial: true };

  const { view, windowed } = scan(element, { selectors, of: "artifact", wholeCode });
  const partial = windowed.length > 0;
  const code = soleCode([view]);
  if (code) return { html, source: { text: code.text, language: code.language }, partial };
  const isDocument =
    !element.querySelector(program) && some(view, (part) => part.kind === "box" && proseTag.test(part.tag));
  const text = isDocument ? markdownOf([view], { selectors }) : "";
  return { html, ...(text && { source: { text, language: "markdown" } }), partial };
}
