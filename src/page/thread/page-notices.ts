import type { Notice } from "../../shared/page-calls/chat";
import { buttons } from "../dom/fields";
import { isShown, isVisuallyHidden } from "../dom/layout";
import type { Parts } from "../dom/parts";
import { closest, contains, outermost, selfAndAncestors } from "../dom/tree";
import { collapseWhitespace } from "../dom/visible-text";
import { looksLikeError, markup, wordsOf } from "./notice-markup";
import { questionsOutside, type Question } from "../read/choices";
import { captionOf, shownIn } from "../read/turn-area";
import { isContinue } from "./turn-notices";

const longestToast = 400;
const isFixed = (element: Element) => getComputedStyle(element).position === "fixed";

/** Finds what the site says outside its turns: dialogs, toasts, and Continue or a question by the composer. */
export class PageNotices {
  /** What `measure` last found by its position, having no telling markup. */
  private floating: { backdrop?: Element; toasts: Element[] } = { toasts: [] };
  private questions: Question[] = [];

  constructor(
    private readonly parts: () => Parts,
    private readonly inTurn: (element: Element) => boolean,
  ) {}

  /** This forces a layout, so it is for when main asks, and not for each change of a streaming reply. */
  measure(composer: Element | undefined): void {
    const toasts = lastWithin(document.body, 3, 40).filter(
      (element) => isFixed(element) && !closest(element, "nav, aside, header"),
    );
    this.floating = { backdrop: composer && backdropOver(composer), toasts };
  }

  /** Looks by the composer and in `area`, the last turn's row and what follows it. This forces a layout too. */
  findQuestions(composer: Element | undefined, area: readonly Element[]): void {
    this.questions = outermost([...new Set([...area, ...dockOf(composer, area[0])])])
      .filter((part) => !this.inTurn(part))
      .flatMap((part) => questionsOutside(part, this.parts().config.selectors))
      // The composer's hint or draft, with its switches beside it, looks like a question with options.
      .filter(({ element }) => !composer || !contains(element, composer));
  }

  read(composer: Element | undefined, thread: Element | undefined): Notice[] {
    const apart = (element: Element) =>
      isShown(element) && !this.inTurn(element) && ![composer, thread].some((part) => part && contains(element, part));
    const dialog = this.coveringDialog(composer, apart);
    const isToast = (element: Element) =>
      apart(element) &&
      element.textContent.length < longestToast &&
      !isVisuallyHidden(element, getComputedStyle(element)) &&
      !closest(element, `${buttons}, nav, [id*=announcer]`) &&
      !(dialog && (contains(dialog, element) || contains(element, dialog)));
    const docked = thread ? dockOf(composer, thread) : [];
    const found = [...this.parts().matching(markup.toast), ...this.floating.toasts, ...shownIn(docked, markup.error)];
    const notice = (kind: "dialog" | "toast", element: Element): Notice => {
      const parts = [element, ...element.querySelectorAll(`div, p, span, ${markup.error}`)].slice(0, 12);
      return {
        kind,
        words: wordsOf(element),
        alarming: parts.some((part) => !part.closest(buttons) && looksLikeError(part)),
      };
    };
    return [
      ...(dialog ? [notice("dialog", dialog)] : []),
      ...outermost([...new Set(found)].filter(isToast)).map((toast) => notice("toast", toast)),
      ...shownIn(docked, buttons)
        .filter(isContinue)
        .map((control): Notice => ({ kind: "continue", words: captionOf(control) })),
      ...this.questions
        .filter(({ element }) => isShown(element) && !this.inTurn(element))
        .map(({ text }): Notice => ({ kind: "question", words: collapseWhitespace(text) })),
    ].filter(({ words }) => /\p{L}/u.test(words));
  }

  private coveringDialog(composer: Element | undefined, apart: (element: Element) => boolean): Element | undefined {
    const dialogs = this.parts()
      .matching(markup.dialog)
      .filter((dialog) => apart(dialog) && isInView(dialog));
    const { backdrop } = this.floating;
    const covered = backdrop !== undefined && apart(backdrop);
    const shutOut = covered || !composer || closest(composer, "[inert], [aria-hidden=true]") !== undefined;
    const modal = dialogs.findLast((dialog) => shutOut || dialog.matches(":modal"));
    // A splash screen covers the composer too, but has nothing to press.
    return modal ?? (covered && backdrop.querySelector(buttons) ? backdrop : undefined);
  }
}

/** The box around the composer that holds none of the thread, as a list of one or none. */
function dockOf(composer: Element | undefined, thread: Element | undefined): Element[] {
  const dock = [...selfAndAncestors(composer)].slice(0, 7).findLast((at) => !thread || !contains(at, thread));
  return dock ? [dock] : [];
}

/** The last `count` elements that are at most `depth` levels below this one. Unlike a query, it skips the thread. */
function lastWithin(parent: Element | null, depth: number, count: number): Element[] {
  let found: Element[] = [];
  let child = depth > 0 ? parent?.lastElementChild : undefined;
  for (; child && found.length < count; child = child.previousElementSibling)
    found = [child, ...lastWithin(child, depth - 1, count - found.length), ...found];
  return found.slice(-count);
}

/** A closed drawer may stay in the page, transparent or pushed out of the window. */
function isInView(dialog: Element): boolean {
  const { right, left, bottom, top } = dialog.getBoundingClientRect();
  return isShown(dialog, { opacity: true }) && right > 0 && bottom > 0 && left < innerWidth && top < innerHeight;
}

/** The element that fills the window in front of the composer. */
function backdropOver(composer: Element): Element | undefined {
  const { left, top, width, height } = composer.getBoundingClientRect();
  const within = (position: number, size: number) => Math.min(Math.max(position, 0), size - 1);
  const hit = document.elementFromPoint(within(left + width / 2, innerWidth), within(top + height / 2, innerHeight));
  return [...selfAndAncestors(hit ?? undefined)].findLast((element) => {
    if (!isFixed(element) || contains(element, composer)) return false;
    const box = element.getBoundingClientRect();
    return box.width > innerWidth * 0.9 && box.height > innerHeight * 0.9;
  });
}
