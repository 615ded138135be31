import { wording } from "../../shared/site-wording";
import { buttons } from "../dom/fields";
import { isShown } from "../dom/layout";
import { isNamed } from "./names";
import { captionOf, shownIn } from "./turn-area";

const bars = "progress, [role=progressbar]";
const longestStatus = 120;
const stopWork = /^\W*(stop|cancel|abbrechen|stoppen|arrêter|annuler|detener|cancelar|停止|取消|中止|중지|остановить)/i;

/**
 * Whether a turn's area, or the document of a frame in it, shows work in progress. A frame may hold a program that the
 * model wrote, so an animation alone proves nothing there.
 */
export function showsProgress(area: readonly Element[], inFrame = false): boolean {
  const shown = (selector: string) => shownIn(area, selector).filter((element) => isShown(element, { opacity: true }));
  if (shown("[aria-busy=true]").some((element) => !element.closest("[class*=code i], img"))) return true;
  const saysWorking = () =>
    shown(buttons).some((button) => stopWork.test(captionOf(button) || (button.ariaLabel ?? ""))) ||
    shown("p, span, div, h2, h3").some((line) => isStatus(line) && /(…|\.{3})$/.test(captionOf(line)));
  for (const bar of shown(bars)) {
    const share = shareOf(bar);
    // A bar that stands at some value may be the reply's own chart, unless the site offers to stop it.
    const inProse = !inFrame && bar.closest("p, li, td, .prose, .markdown") !== null;
    if (share === undefined || (share < 1 && ((!inFrame && !inProse) || saysWorking()))) return true;
  }
  const animated = area.flatMap((root) => root.getAnimations({ subtree: true })).flatMap(endlessTarget);
  return animated.some((element) => {
    if (!isShown(element, { opacity: true }) || element.closest("pre, code, [class*=code i], [class*=avatar i]"))
      return false;
    if (inFrame) return saysWorking();
    const line = [element, element.parentElement].find((part) => part && captionOf(part) !== "");
    return line ? isStatus(line) : isNamed(element, "busy");
  });
}

function isStatus(line: Element): boolean {
  if (line.textContent.length > longestStatus) return false;
  const text = captionOf(line);
  return wording.waiting.test(text) || (/\p{L}{2}/u.test(text) && !/[.!?。]$/.test(text.replace(/\.{3}$/, "")));
}

/** How full a bar is, or nothing if it is indeterminate. */
function shareOf(bar: Element): number | undefined {
  if (bar instanceof HTMLProgressElement) return bar.position < 0 ? undefined : bar.position;
  return bar.ariaValueNow === null ? undefined : Number(bar.ariaValueNow) / Number(bar.ariaValueMax ?? 100);
}

function endlessTarget({ effect, playState }: Animation): Element[] {
  const endless = playState === "running" && effect?.getTiming().iterations === Infinity;
  return endless && effect instanceof KeyframeEffect && effect.target ? [effect.target] : [];
}
