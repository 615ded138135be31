import type { Selectors } from "../../shared/config";
import { isEnabled } from "../controls";
import { closest, contains, isShown, lineage, queryAll } from "../dom";
import { isNamed } from "../read/names";
import { controlsNear, isStop } from "./control-search";
import { costs, wordsIn } from "./features";
import { isStatus, saidIn } from "./said-text";
import { selectorFor, uniqueSelector, type Query } from "./selector-for";
import { buttons, codeNameOf, labelOf, margins, says } from "./words";

interface Sign {
  css: string;
  /** It says by its name that a reply is in progress, so it can be trusted before it has been seen to go. */
  evident: boolean;
  stops: boolean;
  passing?: boolean;
}

const busyWord = /stop|square|load|typing|spinner|busy|processing|progress|dots|skeleton|shimmer/i;

/** An SVG's own animations are not among those that the browser lists. */
const isMoving = (element: Element) =>
  element.querySelector("[repeatCount=indefinite]") !== null ||
  element.getAnimations({ subtree: true }).some(({ effect }) => effect?.getTiming().iterations === Infinity);

/** A code block's placeholder waits for its highlighter, and may stay until it is scrolled into view. */
const standsForCode = (element: Element) =>
  /\bcode\b/.test(codeNameOf(element)) ||
  [...lineage(element)].slice(1, 6).some((at) => /\bcode ?block\b/.test(codeNameOf(at)));

/** What shows only while a reply is in progress. */
export class BusySigns {
  private readonly signs = new Map<string, Sign>();
  private readonly seen = new WeakMap<Element, string>();
  private stops: Element[] = [];

  /** What looked like Stop before Send, and whether it could be pressed. */
  private readonly before: Map<Element, boolean>;
  /** Something that was taken for Stop has turned into another control under the same selector. */
  retracted = false;

  constructor(
    private readonly query: Query,
    composer: Element | undefined,
  ) {
    const stops = composer ? controlsNear(composer).filter(isStop) : [];
    this.before = new Map(stops.map((stop) => [stop, isEnabled(stop)]));
  }

  /** Holds also for a Stop that no selector can tell from its neighbours. */
  get showsStop(): boolean {
    return this.stops.some((stop) => isShown(stop, { opacity: true }) && isEnabled(stop) && isStop(stop));
  }

  /** `appeared` is what has been added since Send. */
  look(composer: Element | undefined, appeared: Element[]): void {
    const near = composer ? controlsNear(composer) : [];
    const fresh = appeared
      .flatMap((root) => [root, ...queryAll(root, "*").slice(0, 60)])
      .filter((element) => !closest(element, `${margins}, pre, code`));
    const named = fresh.filter((element) => element.matches(buttons) && /^\W*stop\b/i.test(labelOf(element)));
    const woken = (stop: Element) => !this.before.has(stop) || (!this.before.get(stop) && isEnabled(stop));
    this.stops = [...near, ...named].filter((control) => isStop(control) && woken(control));
    for (const control of this.stops) this.note(control, { evident: true, stops: true });
    for (const { css, stops } of this.signs.values()) {
      if (stops && this.query(css).some((match) => isShown(match) && !isStop(match)))
        this.retracted = this.signs.delete(css);
    }
    if (composer?.matches(":disabled") && !this.seen.has(composer)) {
      this.seen.set(composer, "");
      const css = `${uniqueSelector(composer, this.query)}:disabled`;
      this.signs.set(css, { css, evident: true, stops: false });
    }
    for (const element of fresh) {
      if (!isNamed(element, "busy") && !element.matches("[aria-busy=true], [role=progressbar]")) continue;
      if (!isStatus(saidIn(element)) || (composer && contains(element, composer)) || standsForCode(element)) continue;
      this.note(element, { evident: isMoving(element), stops: false });
    }
  }

  /** Selectors for what is evidently a sign, or once the reply has ended, for every sign that has gone. */
  selectors(ended: boolean): Selectors {
    this.retracted ||= ended && this.signs.size > 0;
    const signs = [...this.signs.values()].filter(({ css, evident, passing }) =>
      ended ? !passing && !this.query(css).some((element) => isShown(element)) : evident,
    );
    const join = (list: Sign[]) =>
      list.length > 0
        ? [
            list
              .slice(0, 5)
              .map(({ css }) => css)
              .join(", "),
          ]
        : [];
    return { spinner: join(signs), stop_button: join(signs.filter(({ stops }) => stops)) };
  }

  private note(element: Element, kind: Omit<Sign, "css">): void {
    const state = element.outerHTML.slice(0, 400);
    if (this.seen.get(element) === state || !isShown(element)) return;
    this.seen.set(element, state);
    if (!kind.stops && [...this.signs.keys()].some((css) => closest(element, css))) return;
    // One element may be Send and Stop in turn, so its selector has to name the state.
    const names = (css: string) => busyWord.test(css) || says.stop.test(wordsIn(css));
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
    if (css) this.signs.set(css, { ...kind, css });
    // Only its text says Stop, which CSS can't see. It serves for this reply, until it says something else.
    else if (kind.stops) {
      const own = uniqueSelector(element, this.query);
      this.signs.set(own, { ...kind, css: own, passing: true });
    }
  }
}
