import { renderedPrompt, type RenderedPrompt } from "../../shared/echo";
import type { Changes } from "../dom/changes";
import { editable } from "../dom/fields";
import { isColumnReverse } from "../dom/layout";
import {
  childElements,
  childrenOf,
  closest,
  contains,
  outermost,
  pageOrder,
  parentOf,
  selfAndAncestors,
} from "../dom/tree";
import { visibleText } from "../dom/visible-text";
import { isThinking } from "../read/chrome";
import { isNamed } from "../read/names";
import { markupNameOf } from "./element-names";
import { isStatusText, namedRole } from "./recognize";
import { ranked, weigh, type Candidate } from "./scoring";
import { elementWords, peripheral } from "./vocabulary";
import { weights } from "./weights";

/** An element that has appeared after the prompt. `streamed` means that its text grew in several steps. */
export interface ReplyCandidate extends Candidate {
  streamed: boolean;
}

export interface ObservedExchange {
  /** The smallest element that holds the prompt. */
  echo: Element;
  /** Best first. */
  replies: ReplyCandidate[];
}

const letters = (text: string) => text.replace(/\P{L}+/gu, "");
const notices = "[role=status], [role=progressbar], [role=dialog], [role=menu]";

/** Follows the page from Send on. Our prompt reappears as the echo, and what grows after it is probably the reply. */
export class ExchangeObserver {
  private readonly addedIn = new WeakMap<Element, number>();
  private readonly roots = new Set<Element>();
  /** Keyed by position after the echo, not by element, because a site may re-render the reply for each word. */
  private readonly growth = new Map<string, { length: number; steps: number; late: boolean }>();
  private readonly prompt: RenderedPrompt;
  private tick = 0;
  private echoTick?: number;
  private changedAt = performance.now();
  private lastSeen = "";

  constructor(prompt: string) {
    this.prompt = renderedPrompt(prompt);
  }

  /** How long the prompt and what follows it have stayed the same, as far as `locate` has seen. */
  get quietMs(): number {
    return performance.now() - this.changedAt;
  }

  record({ added }: Pick<Changes, "added">): void {
    this.tick++;
    for (const element of added) {
      this.addedIn.set(element, this.tick);
      this.roots.add(element);
    }
    if (this.roots.size > 500) this.appeared();
  }

  /** The outermost elements that have been added since Send and are still there. */
  appeared(): Element[] {
    const kept = outermost([...this.roots].filter((root) => root.isConnected));
    this.roots.clear();
    for (const root of kept) this.roots.add(root);
    return kept;
  }

  hasText(): boolean {
    return this.appeared().some(
      (root) => !closest(root, `${peripheral}, ${editable}`) && !isStatusText(visibleText(root)),
    );
  }

  /** The number of the update in which the element was added, or 0 if it was there before Send. */
  addedAt(element: Element): number {
    return Math.max(...[...selfAndAncestors(element)].map((at) => this.addedIn.get(at) ?? 0));
  }

  locate(composer: Element | undefined): ObservedExchange | undefined {
    const echoes = this.echoes(composer);
    if (echoes.length > 0) this.echoTick ??= this.tick;
    const options = echoes.slice(-4).map((echo) => ({ echo, replies: this.repliesAfter(echo, echoes, composer) }));
    const observed = options.findLast(({ replies }) => replies.length > 0) ?? options.at(-1);
    const seen = observed
      ? observed.replies.map(({ element }) => visibleText(element).length).join()
      : String(this.appeared().reduce((sum, root) => sum + letters(root.textContent).length, 0));
    if (seen !== this.lastSeen) this.changedAt = performance.now();
    this.lastSeen = seen;
    return observed;
  }

  private echoes(composer: Element | undefined): Element[] {
    const { prompt } = this;
    const holdsPrompt = (element: Element) => prompt.occursIn(visibleText(element));
    const excess = (element: Element) => prompt.excessIn(visibleText(element));
    const smallest = (element: Element): Element[] => {
      if (element.matches(`${editable}, a[href], ${notices}`) || !holdsPrompt(element)) return [];
      const inner = childElements(element).filter(holdsPrompt);
      return inner.length > 0 ? inner.flatMap(smallest) : [element];
    };
    // A prompt of several paragraphs is spread over several elements.
    const widen = (element: Element): Element => {
      const parent = parentOf(element);
      return parent && excess(element) < 0 && this.addedAt(parent) && excess(parent) <= 0 ? widen(parent) : element;
    };
    const isOutsideThread = (element: Element) => {
      const margin = closest(element, peripheral);
      return (
        closest(element, `${editable}, a[href]`) !== undefined ||
        (margin !== undefined && !(composer && contains(margin, composer)))
      );
    };
    const found = outermost([...new Set(this.appeared().flatMap(smallest).map(widen))])
      .filter((element) => !isOutsideThread(element))
      .sort(pageOrder);
    const exact = found.filter(
      (element) =>
        prompt.covers(visibleText(element)) ||
        [...childrenOf(element)].some((node) => node instanceof Text && prompt.equals(node.data)),
    );
    // A reply may quote the prompt, so a loose match counts only if it is the first.
    return exact.length > 0 ? exact : prompt.isDistinctive ? found.slice(0, 1) : [];
  }

  private repliesAfter(echo: Element, echoes: Element[], composer: Element | undefined): ReplyCandidate[] {
    const below = composer !== undefined && pageOrder(echo, composer) < 0;
    const roots = this.appeared();
    const echoAdded = this.addedAt(echo);
    const replies: ReplyCandidate[] = [];
    for (const [level, own] of [...selfAndAncestors(echo)].entries()) {
      let place = 0;
      for (const branch of siblingsAfter(own)) {
        for (const element of this.addedAt(branch) ? [branch] : roots.filter((root) => contains(branch, root))) {
          if (composer && (contains(element, composer) || (below && pageOrder(composer, element) < 0))) continue;
          const text = visibleText(element);
          if (isStatusText(text) || isNotice(element, text, isAlert(echo))) continue;
          const textPath = mainTextPath(element);
          const named = textPath.some((at) => namedRole(at) === "assistant" || isNamed(at, "prose"));
          const peer = element.parentNode === own.parentNode && element.localName === own.localName;
          const repeats = echoes.filter((other) => contains(element, other));
          if (
            repeats.some(
              (other) => this.addedAt(other) <= echoAdded || (visibleText(other).trim() !== text.trim() && !named),
            )
          )
            continue;
          const { steps, late } = this.measure(`${level} ${place++}`, text);
          const lateParts = [element, ...element.querySelectorAll("*")].some(
            (at) => (this.addedIn.get(at) ?? 0) > echoAdded,
          );
          const score = weigh(weights.reply, {
            base: true,
            laterThanPrompt: late || lateParts || steps > 0,
            streamed: steps >= 3,
            namedAssistant: named,
            siblingOfPrompt: peer,
            firstAfterPrompt: replies.length === 0,
            holdsProse: textPath.some((at) => at.matches("article, p, pre, ul, ol, table")),
            namedUser: textPath.slice(0, 3).some((at) => namedRole(at) === "user"),
            namedLabelOrChrome: isNamed(element, "label") || isNamed(element, "chrome"),
          });
          replies.push({ element, score, streamed: steps >= 3 });
        }
      }
      if (composer && contains(own, composer)) break;
    }
    return ranked(replies);
  }

  private measure(place: string, text: string) {
    const { length } = letters(text);
    const known = this.growth.get(place) ?? { length, steps: 0, late: this.tick > (this.echoTick ?? 0) };
    if (length > known.length) known.steps++;
    known.length = length;
    this.growth.set(place, known);
    return known;
  }
}

/** In a list that is drawn from the bottom up, what comes earlier in the markup shows below. */
function* siblingsAfter(element: Element): Generator<Element> {
  if (isColumnReverse(parentOf(element)))
    for (let at = element.previousElementSibling; at; at = at.previousElementSibling) yield at;
  for (let at = element.nextElementSibling; at; at = at.nextElementSibling) yield at;
}

/** The element and, level by level, the child that holds most of its text. */
export function mainTextPath(element: Element): Element[] {
  const lengths = childElements(element).map((child) => ({ child, length: visibleText(child).trim().length }));
  const [most] = lengths.sort((a, b) => b.length - a.length);
  return most?.length && !element.matches("p, pre, ul, ol, table") ? [element, ...mainTextPath(most.child)] : [element];
}

/** Some sites make each turn an alert, so that a screen reader speaks it. */
export function isAlert(element: Element): boolean {
  return closest(element, "[role=alert]") !== undefined;
}

/** Whether the element's whole text is a banner, a status or the model's reasoning. */
function isNotice(element: Element, text: string, alertsAreTurns: boolean): boolean {
  return mainTextPath(element).some(
    (at) =>
      ((isAlert(at) && !alertsAreTurns) ||
        at.matches(`${notices}, ${peripheral}`) ||
        elementWords.notice.test(markupNameOf(at)) ||
        isThinking(at, {}, false)) &&
      visibleText(at).trim().length >= text.trim().length - 2,
  );
}
