import { isUnseen } from "../read/chrome";
import { childrenOf, squeeze } from "../read/rules";

const silent = "script, style, template, svg, textarea, select, button, [role=button], [role=tooltip], time";

/** The text that a person reads in an element, without its controls. */
export function saidIn(element: Element): string {
  if (element.matches(silent) || isUnseen(element, getComputedStyle(element)) || isGlyph(element)) return "";
  let text = "";
  for (const node of childrenOf(element))
    text += node instanceof Text ? node.data : node instanceof Element ? saidIn(node) : "";
  return text;
}

/** An icon font draws a picture for a word. */
export function isGlyph(element: Element): boolean {
  return (
    element.childElementCount === 0 &&
    /^[a-z_]{2,30}$/.test(element.textContent) &&
    /^[^,]*(icon|symbols)/i.test(getComputedStyle(element).fontFamily)
  );
}

export function elementsIn(element: Element): Element[] {
  return [...childrenOf(element)].filter((node) => node instanceof Element);
}

/** Whether a text only says that a reply is on its way, or when the prompt was sent. */
export function isStatus(text: string): boolean {
  const words = squeeze(text);
  return (
    words.length < 60 &&
    /^[\s.…•●·]*$|^(\w )?(thinking|typing|loading|processing|generating|searching|working|sending|sent|delivered|just now)[\s\d.…s]*$|\p{L}ing\b.*(\.{3}|…)$|is typing|^\d{1,2}:\d\d(:\d\d)?( ?[ap]m)?$/iu.test(
      words,
    )
  );
}
