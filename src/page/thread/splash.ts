import { buttons, editable } from "../dom/fields";
import { isShown } from "../dom/layout";
import { contains, selfAndAncestors } from "../dom/tree";

/** A page that has been clear of a splash screen at this age doesn't get one. Looking forces a layout, so it stops then. */
const startUpMs = 3000;

/** Notices a screen that covers the composer while an application starts, when typing would go nowhere. */
export class SplashScreen {
  private over = false;

  covers(composer: Element): boolean {
    const covered = !this.over && isCovered(composer);
    this.over ||= !covered && document.readyState === "complete" && performance.now() > startUpMs;
    return covered;
  }
}

/** Unlike a dialog, a splash screen has nothing to press. */
function isCovered(composer: Element): boolean {
  const { left, top, width, height } = composer.getBoundingClientRect();
  const hit = document.elementFromPoint(left + width / 2, top + height / 2) ?? undefined;
  const layers = [...selfAndAncestors(hit)].filter((layer) => !contains(layer, composer));
  const outermost = layers.at(-1);
  if (!outermost || !layers.some(hidesPage)) return false;
  return ![...outermost.querySelectorAll(`${buttons}, ${editable}, a[href]`)].some((control) => isShown(control));
}

function hidesPage(layer: Element): boolean {
  const { width, height } = layer.getBoundingClientRect();
  const { backgroundColor, backgroundImage, backdropFilter } = getComputedStyle(layer);
  const painted = backgroundColor !== "rgba(0, 0, 0, 0)" || backgroundImage !== "none" || backdropFilter !== "none";
  const fills = width > innerWidth * 0.9 && height > innerHeight * 0.9;
  return layer.matches(":modal") || (painted && fills && isShown(layer, { opacity: true }));
}
