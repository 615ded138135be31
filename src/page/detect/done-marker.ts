import { buttons } from "../dom/fields";
import { isShown } from "../dom/layout";
import { closest, contains, selfAndAncestors } from "../dom/tree";
import { isNamed } from "../read/names";
import { labelOf, markupNamesIn } from "./element-names";
import { featuresOf } from "./features";
import { appWords, splitWords } from "./vocabulary";
import { costs } from "./weights";

/** A reply has to grow this often before a control's absence meanwhile means anything. */
const leastSteps = 3;
const content = "pre, code, table, p, li, details, figure";

/** Watches one reply for controls that come with its end, such as a toolbar, and never before. */
export class DoneMarkerWatch {
  /** Selectors of controls after whose appearance the reply went on. */
  private readonly early = new Set<string>();
  private latest: string[] = [];
  private length = 0;
  private steps = 0;

  /** `length` is that of the reply's text as it is read, without captions. */
  update(reply: Element, length: number, turnSelector: string, composer: Element | undefined): void {
    if (length !== this.length) {
      this.steps++;
      for (const css of this.latest) this.early.add(css);
    }
    this.length = length;
    this.latest = [...controlsIn(reply, turnSelector), ...controlsAfter(reply, composer)];
  }

  /** Whether the reply came in enough steps to show what is missing while one is written. */
  get streamed(): boolean {
    return this.steps >= leastSteps;
  }

  /** Selectors for what the reply has now, and never had while it grew. */
  get markers(): string[] {
    return [...new Set(this.latest)].filter((css) => !this.early.has(css));
  }
}

const isAction = (control: Element) =>
  [splitWords(labelOf(control)), ...markupNamesIn(control)].some((words) => appWords.replyAction.test(words));

/** A Copy button may just as well belong to a code block of a later reply. */
const nameOf = (control: Element) =>
  featuresOf(control).find(
    ({ css, cost }) =>
      cost <= costs.plain && appWords.replyAction.test(splitWords(css)) && !/copy|\b(on|off)\b/i.test(css),
  )?.css;

/** These name the turn that has the control, because a toolbar is often transparent until the pointer is over it. */
function controlsIn(reply: Element, turnSelector: string): string[] {
  return [...reply.querySelectorAll(buttons)].slice(-12).flatMap((control) => {
    const levels = [...selfAndAncestors(control)];
    const path = levels.slice(0, levels.indexOf(reply)).reverse();
    const inText = path.some((at) => at.matches(content) || isNamed(at, "prose") || at.querySelector(":scope > pre"));
    if (inText || !(isAction(control) || labelOf(control) === "")) return [];
    const name = nameOf(control);
    const place = path.map(({ localName }) => `> ${CSS.escape(localName)}`).join(" ");
    const [label] = featuresOf(control).filter(({ css }) => /^\[(aria-label|title)=/.test(css));
    // A bare place could be any block's in a later reply, unless the example shows where its text ends.
    const holdsText = path.findLast((at) => at.querySelector(content));
    const toolbar = path[holdsText ? path.indexOf(holdsText) + 1 : 0];
    const apart = toolbar && featuresOf(toolbar).find(({ cost }) => cost <= costs.utility);
    const own =
      name ?? (label ? place + label.css : isAction(control) && apart ? placeUnder(path, toolbar, apart.css) : "");
    return own ? [`:is(${turnSelector}):has(${own})`] : [];
  });
}

function placeUnder(path: Element[], toolbar: Element, css: string): string {
  return path.map((at) => `> ${CSS.escape(at.localName)}${at === toolbar && !/^[a-z]/.test(css) ? css : ""}`).join(" ");
}

/** A toolbar that follows the turn's element counts only while it shows, and not thanks to the pointer. */
function controlsAfter(reply: Element, composer: Element | undefined): string[] {
  return [...selfAndAncestors(reply)]
    .slice(0, 3)
    .flatMap(({ nextElementSibling: next }) => (next && !(composer && contains(next, composer)) ? [next] : []))
    .filter((next) => !next.parentElement?.matches(":hover") || !closest(next, "[class*=hover], .group"))
    .flatMap((next) => [next, ...next.querySelectorAll(buttons)].filter((control) => control.matches(buttons)))
    .flatMap((control) => (isShown(control, { opacity: true }) && nameOf(control)) || []);
}
