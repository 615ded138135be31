import type { Selectors } from "../../shared/config";
import { buttons, isEnabled } from "../dom/fields";
import { isShown } from "../dom/layout";
import { queryAll, type Query } from "../dom/query";
import { closest, contains, selfAndAncestors } from "../dom/tree";
import { visibleText } from "../dom/visible-text";
import { isNamed } from "../read/names";
import { controlsNear, isStop } from "./control-candidates";
import { labelOf, markupNameOf } from "./element-names";
import { isStatusText } from "./recognize";
import { selectorFor, uniqueSelector } from "./selector-for";
import { controlWords, elementWords, labels, peripheral, selectorWords, splitWords } from "./vocabulary";
import { costs } from "./weights";

interface Indicator {
  css: string;
  /** A Stop button, a disabled composer or an animation. Others count only after they have vanished at the end of a reply. */
  certain: boolean;
  stops: boolean;
  thisReplyOnly?: boolean;
}

/** `getAnimations` leaves out SVG's SMIL animations, so those are looked for in the markup. */
const isMoving = (element: Element) =>
  element.querySelector("[repeatCount=indefinite]") !== null ||
  element.getAnimations({ subtree: true }).some(({ effect }) => effect?.getTiming().iterations === Infinity);

/** A code block's placeholder waits for its highlighter, and may stay until it is scrolled into view. */
const isCodePlaceholder = (element: Element) =>
  elementWords.code.test(markupNameOf(element)) ||
  [...selfAndAncestors(element)].slice(1, 6).some((at) => elementWords.codeBlock.test(markupNameOf(at)));

/** Detects the spinners and Stop buttons that show only while a reply is in progress. */
export class ProgressIndicators {
  private readonly indicators = new Map<string, Indicator>();
  private readonly seen = new WeakMap<Element, string>();
  private stops: Element[] = [];

  /** What looked like Stop before Send, and whether it could be pressed. */
  private readonly before: Map<Element, boolean>;
  /** Something that was taken for Stop has turned into another control under the same selector. */
  private wasRetracted = false;

  constructor(
    private readonly query: Query,
    composer: Element | undefined,
  ) {
    const stops = composer ? controlsNear(composer).filter(isStop) : [];
    this.before = new Map(stops.map((stop) => [stop, isEnabled(stop)]));
  }

  /** Whether selectors that were given out earlier may have been withdrawn. */
  get retracted(): boolean {
    return this.wasRetracted;
  }

  /** Whether a Stop button shows, even one that no selector can tell from its neighbours. */
  get showsStop(): boolean {
    return this.stops.some((stop) => isShown(stop, { opacity: true }) && isEnabled(stop) && isStop(stop));
  }

  /** `appeared` is what has been added since Send. */
  update(composer: Element | undefined, appeared: Element[]): void {
    const near = composer ? controlsNear(composer) : [];
    const fresh = appeared
      .flatMap((root) => [root, ...queryAll(root, "*").slice(0, 60)])
      .filter((element) => !closest(element, `${peripheral}, pre, code`));
    const named = fresh.filter((element) => element.matches(buttons) && labels.startsWithStop.test(labelOf(element)));
    const isNewlyEnabled = (stop: Element) => !this.before.has(stop) || (!this.before.get(stop) && isEnabled(stop));
    this.stops = [...near, ...named].filter((control) => isStop(control) && isNewlyEnabled(control));
    for (const control of this.stops) this.add(control, { certain: true, stops: true });
    for (const { css, stops } of this.indicators.values()) {
      if (stops && this.query(css).some((match) => isShown(match) && !isStop(match)))
        this.wasRetracted = this.indicators.delete(css);
    }
    if (composer?.matches(":disabled") && !this.seen.has(composer)) {
      this.seen.set(composer, "");
      const css = `${uniqueSelector(composer, this.query)}:disabled`;
      this.indicators.set(css, { css, certain: true, stops: false });
    }
    for (const element of fresh) {
      if (!isNamed(element, "busy") && !element.matches("[aria-busy=true], [role=progressbar]")) continue;
      if (
        !isStatusText(visibleText(element)) ||
        (composer && contains(element, composer)) ||
        isCodePlaceholder(element)
      )
        continue;
      this.add(element, { certain: isMoving(element), stops: false });
    }
  }

  /** Selectors for the certain indicators or, once the reply has ended, for every indicator that has vanished. */
  selectors(ended: boolean): Selectors {
    this.wasRetracted ||= ended && this.indicators.size > 0;
    const indicators = [...this.indicators.values()].filter(({ css, certain, thisReplyOnly }) =>
      ended ? !thisReplyOnly && !this.query(css).some((element) => isShown(element)) : certain,
    );
    const join = (list: Indicator[]) =>
      list.length > 0
        ? [
            list
              .slice(0, 5)
              .map(({ css }) => css)
              .join(", "),
          ]
        : [];
    return { spinner: join(indicators), stop_button: join(indicators.filter(({ stops }) => stops)) };
  }

  private add(element: Element, kind: Omit<Indicator, "css">): void {
    const state = element.outerHTML.slice(0, 400);
    if (this.seen.get(element) === state || !isShown(element)) return;
    this.seen.set(element, state);
    if (!kind.stops && [...this.indicators.keys()].some((css) => closest(element, css))) return;
    // One element may be Send and Stop in turn, so its selector has to name the state.
    const names = (css: string) => selectorWords.spinner.test(css) || controlWords.stop.test(splitWords(css));
    const accept = (matches: Element[]) => matches.every((match) => match === element || !isShown(match));
    const found = selectorFor(element, {
      query: this.query,
      accept,
      byContents: true,
      transient: true,
      maxCost: costs.hashed - 1,
      only: names,
    });
    const css = found && found.css + (this.before.has(element) ? ":not(:disabled, [aria-disabled=true])" : "");
    if (css) this.indicators.set(css, { ...kind, css });
    // Only its text says Stop, which CSS can't see. It serves for this reply, until it says something else.
    else if (kind.stops) {
      const own = uniqueSelector(element, this.query);
      this.indicators.set(own, { ...kind, css: own, thisReplyOnly: true });
    }
  }
}
