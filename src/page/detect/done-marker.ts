import { buttons } from "../dom/fields";
import { isShown } from "../dom/layout";
import { closest, contains, selfAndAncestors } from "../dom/tree";
import { isNamed } from "../read/names";
import { featuresOf } from "./features";
import { appWords, splitWords } from "./vocabulary";
import { costs } from "./weights";

const content = "pre, code, table, p, li, details, figure";

/** Watches one reply for controls that come with its end, such as a toolbar, and never before. */
export class DoneMarkerWatch {
  /** Selectors of controls after whose appearance the reply went on. */
  private readonly early = new Set<string>();
  private latest: string[] = [];
  private length = 0;
  private grew = false;

  /** `length` is that of the reply's text as it is read, without captions. */
  update(reply: Element, length: number, turnSelector: string, composer: Element | undefined): void {
    if (length !== this.length) {
      this.grew ||= this.length > 0;
      for (const css of this.latest) this.early.add(css);
    }
    this.length = length;
    this.latest = [...controlsIn(reply, turnSelector), ...controlsAfter(reply, composer)];
  }

  /** Whether the reply was seen unfinished. Only then is it known what an unfinished reply lacks. */
  get streamed(): boolean {
    return this.grew;
  }

  /** Selectors for what the reply has now, and never had while it grew. */
  get markers(): string[] {
    return [...new Set(this.latest)].filter((css) => !this.early.has(css));
  }
}

/** The control, or its icon, with the CSS that says what it does. A state such as `liked-off` would not last. */
function actionOf(control: Element): { element: Element; css: string } | undefined {
  const named = [control, ...control.querySelectorAll("*")].slice(0, 4).flatMap((element) =>
    featuresOf(element)
      .filter(({ css, cost }) => cost <= costs.plain && !/^[a-z]|\b(on|off)\b/.test(css))
      .map(({ css }) => ({ element, css })),
  );
  return named.find(({ css }) => appWords.replyAction.test(splitWords(css)));
}

/**
 * These name the turn that has the control, because a toolbar is often transparent until the pointer is over it. Copy is
 * named with its exact place, since a later reply's code block may have one too.
 */
function controlsIn(reply: Element, turnSelector: string): string[] {
  const selectors = [...reply.querySelectorAll(buttons)].slice(-12).flatMap((control) => {
    const action = actionOf(control);
    const levels = [...selfAndAncestors(action?.element)];
    const path = levels.slice(0, levels.indexOf(reply)).reverse();
    const inText = path.some((at) => at.matches(content) || isNamed(at, "prose") || at.querySelector(":scope > pre"));
    if (!action || inText) return [];
    const place = isCopy(action.css) ? path.map(({ localName }) => `> ${CSS.escape(localName)}`).join(" ") : "";
    return `:is(${turnSelector}):has(${place}${action.css})`;
  });
  return selectors.sort((a, b) => Number(isCopy(a)) - Number(isCopy(b)));
}

const isCopy = (css: string) => /copy/i.test(css);

/** A toolbar that follows the turn's element counts only while it shows, and not thanks to the pointer. */
function controlsAfter(reply: Element, composer: Element | undefined): string[] {
  return [...selfAndAncestors(reply)]
    .slice(0, 3)
    .flatMap(({ nextElementSibling: next }) => (next && !(composer && contains(next, composer)) ? [next] : []))
    .filter((next) => !next.parentElement?.matches(":hover") || !closest(next, "[class*=hover], .group"))
    .flatMap((next) => [next, ...next.querySelectorAll(buttons)].filter((control) => control.matches(buttons)))
    .flatMap((control) => (isShown(control, { opacity: true }) && actionOf(control)?.css) || [])
    .filter((css) => !isCopy(css));
}
