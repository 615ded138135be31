import type { Block } from "../../shared/content";
import { queryAll } from "../dom/query";
import { refOf } from "../dom/refs";
import { collapseWhitespace } from "../dom/visible-text";
import { isNamed } from "./names";

const iconPixels = 64;

/** An avatar, favicon or logo. It goes by styles, since asking for the size on screen would force layout. */
export function isIcon(image: HTMLImageElement, inProse: boolean): boolean {
  if (isNamed(image, "icon") || /favicon/.test(image.src) || image.getAttribute("role") === "presentation") return true;
  if (inProse && image.alt) return false;
  if (/avatar|profile|logo\b|icon\b/i.test(image.alt) && image.alt.length < 24) return true;
  const isSmall = (element: Element | null) =>
    ["width", "height", "max-width"].some((property) => {
      const size = element?.computedStyleMap().get(property);
      return size instanceof CSSUnitValue && size.unit === "px" && size.value > 0 && size.value <= iconPixels;
    });
  return isSmall(image) || isSmall(image.parentElement);
}

export function addressOf(element: Element): string {
  if (element instanceof HTMLImageElement) return element.srcset ? element.currentSrc || element.src : element.src;
  if (element instanceof SVGSVGElement) {
    const bytes = new TextEncoder().encode(new XMLSerializer().serializeToString(element));
    return `data:image/svg+xml;base64,${btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""))}`;
  }
  return /^url\("(.*?)"\)/.exec(getComputedStyle(element).backgroundImage)?.[1] ?? "";
}

/** The pictures in a match of `image_blocks`. Sites stack blurred copies behind one, so each address counts once. */
export function imageBlocks(match: Element): Block[] {
  const inside = match.matches("img, canvas, svg") ? [] : queryAll(match, "img, canvas");
  const shown = inside.filter((image) => image.getAttribute("aria-hidden") !== "true" && !isNamed(image, "icon"));
  const drawing = [...match.children].filter((child) => child.localName === "svg");
  const pictures = [shown, inside, drawing].find((list) => list.length > 0) ?? [match];

  const blocks = new Map<string | Element, Block>();
  for (const picture of pictures) {
    const src = addressOf(picture);
    if (!src && !(picture instanceof HTMLCanvasElement)) continue;
    const alt = collapseWhitespace(picture.getAttribute("alt") ?? picture.getAttribute("aria-label"));
    if (!alt && blocks.has(src)) continue;
    const lacking = !src.startsWith("data:") && { partial: true, ref: refOf(picture) };
    blocks.set(src || picture, { type: "image", ...(alt && { alt }), src, ...lacking });
  }
  return [...blocks.values()];
}
