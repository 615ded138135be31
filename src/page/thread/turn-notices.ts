import type { Selectors } from "../../shared/config";
import type { Notice } from "../../shared/page-calls/chat";
import { saysFailure, wording } from "../../shared/site-wording";
import { buttons } from "../dom/fields";
import { isShown } from "../dom/layout";
import { contains, outermost, pageOrder, selfAndAncestors } from "../dom/tree";
import { collapseWhitespace } from "../dom/visible-text";
import { isNamed } from "../read/names";
import { is } from "../read/part-selectors";
import { looksLikeError, markup, wordsOf } from "./notice-markup";
import { captionOf, neighboursOf, shownIn } from "../read/turn-area";

const prose = "p, li, pre, table, h1, h2, h3";
/** A notice is short, and near the end of its turn. */
const most = { characters: 600, candidates: 40 };

/** Reads what the site itself says in and by one turn, as opposed to what the model wrote there. */
export class TurnNotices {
  private readonly controls: Element[];

  constructor(
    private readonly turn: Element,
    private readonly area: readonly Element[],
    private readonly selectors: Selectors,
  ) {
    this.controls = shownIn(area, buttons).filter((control) => !this.inArtifact(control));
  }

  read(done: boolean): Notice[] {
    const last = shownIn(this.area, "div, p, span, section, small, em, button").slice(-most.candidates);
    const suspects = [...new Set([...shownIn(this.area, markup.error), ...last])].sort(pageOrder);
    const boxes = outermost(suspects.filter((element) => this.isErrorBox(element)));
    const notices: Notice[] = boxes.map((box) => ({ kind: "error", words: wordsOf(box) }));
    if (notices.length > 0) return notices;
    for (const control of this.controls) {
      if (isContinue(control)) notices.push({ kind: "continue", words: captionOf(control) });
      else if (isRetry(control) && neighboursOf(control).length < 2) notices.push(...this.besideRetry(control));
    }
    // A header may say that only the reasoning was stopped, above a reply that was then finished.
    const stopped = last.find((label) => this.saysStopped(label) && !(done && this.hasProseAfter(label)));
    return stopped ? [...notices, { kind: "stopped", words: captionOf(stopped) }] : notices;
  }

  /** Whether an alert is a part of the reply: a callout, or a failed step that the reply went on from. */
  isContent(element: Element): boolean {
    if (this.inArtifact(element) || element.closest(markup.callout)) return true;
    if (this.controls.some((control) => contains(element, control) && isRetry(control))) return false;
    const body = this.bodyAround(element);
    if (!body) return contains(this.turn, element) && this.hasProseAfter(element);
    const words = wordsOf(element);
    const alone = collapseWhitespace(body.textContent) === collapseWhitespace(element.textContent);
    const isLast = !this.hasProseAfter(element) && !element.parentElement?.closest("p, li");
    return !(isLast && (wording.failureLine.test(words) || (alone && element.matches(markup.error))));
  }

  private isErrorBox(element: Element): boolean {
    if (element.textContent.length > most.characters || element.closest(`${buttons}, a, ${markup.dialog}`))
      return false;
    const alert = element.role === "alert";
    if (!alert && !looksLikeError(element)) return false;
    const words = wordsOf(element);
    if (!/\p{L}{2}/u.test(words) || this.isContent(element) || isNamed(element, "unseen")) return false;
    const retries = this.controls.some((control) => contains(element, control) && isRetry(control));
    if (retries || saysFailure(words)) return !contains(element, this.turn) || element.matches(markup.error);
    // A site's own colour may be red: its avatars, its names and its bubbles are no errors.
    const holdsTurn = contains(element, this.turn) || element.querySelector(prose) !== null;
    if (element.matches(markup.error) && looksLikeError(element)) return true;
    return !holdsTurn && words.length > 12 && /\p{Sentence_Terminal}/u.test(words) && !this.hasProseAfter(element);
  }

  /** A message that has nothing but a Retry button with it is an error, however it is styled. */
  private besideRetry(control: Element): Notice[] {
    const box = [...selfAndAncestors(control)].slice(1, 4).find((element) => wordsOf(element) !== "");
    const own = box && !contains(box, this.turn) && box.textContent.length < most.characters;
    const alone = neighboursOf(control).length === 0;
    const words = own && !this.holdsBody(box) ? wordsOf(box) : "";
    const isSentence = /\p{Sentence_Terminal}$/u.test(words) && !box?.querySelector(prose);
    if (saysFailure(words) || (alone && isSentence)) return [{ kind: "error", words }];
    return alone && /\p{L}/u.test(captionOf(control)) ? [{ kind: "retry", words: captionOf(control) }] : [];
  }

  private saysStopped(label: Element): boolean {
    if (label.childElementCount > 1 || label.textContent.length > 60 || !wording.stopped.test(captionOf(label)))
      return false;
    const isAllOfTurn = captionOf(this.turn) === captionOf(label);
    return !isAllOfTurn && !this.bodyAround(label) && !this.holdsBody(label) && !this.inArtifact(label);
  }

  private isBody(element: Element): boolean {
    return isNamed(element, "prose") || is(element, this.selectors, "message_body");
  }

  private holdsBody(element: Element): boolean {
    return [element, ...element.querySelectorAll("*")].some((inner) => this.isBody(inner));
  }

  private bodyAround(element: Element): Element | undefined {
    return [...selfAndAncestors(element)].slice(1).find((outer) => contains(this.turn, outer) && this.isBody(outer));
  }

  private hasProseAfter(element: Element): boolean {
    const last = [...this.turn.querySelectorAll(prose)].findLast((block) => isShown(block));
    return last !== undefined && !contains(element, last) && pageOrder(element, last) < 0;
  }

  private inArtifact(element: Element): boolean {
    return [...selfAndAncestors(element)].some((outer) => is(outer, this.selectors, "canvas_blocks"));
  }
}

function isRetry(control: Element): boolean {
  const labels = [captionOf(control), control.ariaLabel ?? ""];
  return control.matches(markup.retry) || labels.some((label) => wording.retry.test(label));
}

/** An action bar may always have a Continue icon, and a list of suggested prompts or a form may have the word. */
export function isContinue(control: Element): boolean {
  if (!wording.continue.test(captionOf(control))) return false;
  const choices = control.closest("form, fieldset")?.querySelector("[type=radio], [role=radio]");
  return !choices && neighboursOf(control).filter((other) => /\p{L}{2}/u.test(captionOf(other))).length < 2;
}
