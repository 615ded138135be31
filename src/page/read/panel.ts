import type { Selectors } from "../../shared/config";
import { isShown } from "../dom/layout";
import { queryAll, queryFirstOf } from "../dom/query";
import { refOf } from "../dom/refs";
import { contains, outermost, selfAndAncestors } from "../dom/tree";
import { collapseWhitespace } from "../dom/visible-text";
import { frameIn, titleOf } from "./canvas";
import { waitUntilStable } from "./wait-until-stable";

/** The signature of each card's panel from when we last opened it. */
const seen = new WeakMap<Element, string>();

export function shownPart(selectors: string[] = []): Element | undefined {
  return selectors.flatMap((selector) => queryAll(document, selector)).find((element) => isShown(element));
}

export function signatureOf(panel: Element | undefined): string | undefined {
  if (!panel || panel.closest("[aria-busy=true]") || panel.querySelector("[aria-busy=true], [role=progressbar]"))
    return undefined;
  const frame = frameIn(panel);
  if (frame) return `${refOf(frame)} ${frame.getAttribute("src")} ${frame.getAttribute("srcdoc")}`;
  const text = collapseWhitespace(panel.textContent);
  if (/^loading.{0,20}$/i.test(text)) return undefined;
  return text || (panel.querySelector("img, svg, canvas") ? panel.innerHTML : undefined);
}

const cardsOf = (selectors: Selectors) => outermost(queryFirstOf(document, selectors.canvas_blocks));

/** The card that the open panel belongs to, if exactly one fits. */
export function ownerOf(panel: Element, selectors: Selectors): Element | undefined {
  const cards = cardsOf(selectors);
  const signature = signatureOf(panel);
  const pressed = "[aria-pressed=true], [aria-expanded=true], [aria-selected=true]";
  const surround = [...selfAndAncestors(panel)].findLast((box) => !cards.some((card) => contains(box, card))) ?? panel;
  const captions = [...surround.querySelectorAll("*")].filter(
    (element) => !panel.contains(element) && !element.contains(panel),
  );
  const titles = new Set(
    [...captions, panel.querySelector("h1")].map((element) => collapseWhitespace(element?.textContent)),
  );
  titles.delete("");
  const clues = [
    (card: Element) => signature !== undefined && seen.get(card) === signature,
    (card: Element) => card.matches(pressed) || card.querySelector(pressed) !== null,
    (card: Element) => titles.has(titleOf(card, selectors)),
  ];
  return clues.map((clue) => cards.filter(clue)).find((fitting) => fitting.length === 1)?.[0];
}

/** Waits for the panel that a click on this card opens. A panel may go on showing the last artifact for a while. */
export async function awaitPanel(card: Element, before: string | undefined, selectors: Selectors) {
  const others = new Set(cardsOf(selectors).flatMap((other) => (other === card ? [] : (seen.get(other) ?? []))));
  const panel = () => shownPart(selectors.canvas_panel);
  const fresh = () => {
    const signature = signatureOf(panel());
    return signature === undefined || signature === before || others.has(signature) ? undefined : signature;
  };
  const signature = await waitUntilStable(fresh, 300, 6000);
  if (signature === undefined) return undefined;
  seen.set(card, signature);
  return panel();
}
