import { gist } from "../../shared/gist";
import { editable } from "../controls";
import { closest, contains, isUpsideDown, lineage, outermost, pageOrder, parentOf } from "../dom";
import type { Changes } from "../page-changes";
import { isThinking } from "../read/chrome";
import { isNamed } from "../read/names";
import { childrenOf } from "../read/rules";
import { namedRole } from "../roles";
import { elementsIn, isStatus, saidIn } from "./said-text";
import { ranked, weigh, type Scored } from "./scores";
import { codeNameOf, margins } from "./words";

/** Something that has appeared after the prompt. */
export interface Growth extends Scored {
  streamed: boolean;
}

export interface Sighting {
  /** The smallest element that holds the prompt. */
  echo: Element;
  /** Best first. */
  replies: Growth[];
}

const letters = (text: string) => text.replace(/\P{L}+/gu, "");
const notices = "[role=status], [role=progressbar], [role=dialog], [role=menu]";
const noticeName = /\b(error|alert|toast|banner|warning|notice|notification|suggestions?|follow ?ups?|disclaimer)\b/;

/** What has happened in the page since Send: our prompt reappears, and what grows after it is the reply. */
export class ExchangeEvidence {
  private readonly born = new WeakMap<Element, number>();
  private readonly roots = new Set<Element>();
  /** Kept by place, since a site may draw the reply anew for each word. */
  private readonly growth = new Map<string, { length: number; steps: number; late: boolean }>();
  private readonly essence: (text: string) => string;
  private readonly probe: string;
  private tick = 0;
  private echoTick?: number;
  private changedAt = performance.now();
  private lastSeen = "";

  constructor(readonly prompt: string) {
    // Rendering a prompt as Markdown takes away list numbers, addresses and the names on code fences.
    this.essence = letters(prompt).length >= 8 ? letters : gist;
    const lines = prompt.split("\n").filter((line) => !/^\s*(```|~~~)/.test(line));
    const pieces = lines.flatMap((line) => line.split(/\]\([^)]*\)|<[^>]*>|\$[^$]*\$/)).map(this.essence);
    this.probe = (pieces.find((piece) => piece.length >= 8) ?? this.essence(prompt)).slice(0, 24);
  }

  /** How long the prompt and what follows it have stayed the same, as far as `sight` has seen. */
  get quietMs(): number {
    return performance.now() - this.changedAt;
  }

  note({ added }: Pick<Changes, "added">): void {
    this.tick++;
    for (const element of added) {
      this.born.set(element, this.tick);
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
    return this.appeared().some((root) => !closest(root, `${margins}, ${editable}`) && !isStatus(saidIn(root)));
  }

  /** When the element came, or 0 if it was there before Send. */
  bornAt(element: Element): number {
    return Math.max(...[...lineage(element)].map((at) => this.born.get(at) ?? 0));
  }

  sight(composer: Element | undefined): Sighting | undefined {
    const echoes = this.echoes(composer);
    if (echoes.length > 0) this.echoTick ??= this.tick;
    const sightings = echoes.slice(-4).map((echo) => ({ echo, replies: this.after(echo, echoes, composer) }));
    const sighting = sightings.findLast(({ replies }) => replies.length > 0) ?? sightings.at(-1);
    const seen = sighting
      ? sighting.replies.map(({ element }) => saidIn(element).length).join()
      : String(this.appeared().reduce((sum, root) => sum + letters(root.textContent).length, 0));
    if (seen !== this.lastSeen) this.changedAt = performance.now();
    this.lastSeen = seen;
    return sighting;
  }

  private echoes(composer: Element | undefined): Element[] {
    const { essence, probe } = this;
    const whole = essence(this.prompt);
    const textOf = (element: Element) => essence(saidIn(element));
    const smallest = (element: Element): Element[] => {
      if (element.matches(`${editable}, a[href], ${notices}`) || !textOf(element).includes(probe)) return [];
      const inner = elementsIn(element).filter((child) => textOf(child).includes(probe));
      return inner.length > 0 ? inner.flatMap(smallest) : [element];
    };
    const widen = (element: Element): Element => {
      const parent = parentOf(element);
      const partial = textOf(element).length < whole.length;
      return parent && partial && this.bornAt(parent) && textOf(parent).length <= whole.length
        ? widen(parent)
        : element;
    };
    const isApart = (element: Element) => {
      const margin = closest(element, margins);
      return (
        closest(element, `${editable}, a[href]`) !== undefined ||
        (margin !== undefined && !(composer && contains(margin, composer)))
      );
    };
    const found = outermost([...new Set(this.appeared().flatMap(smallest).map(widen))])
      .filter((element) => !isApart(element))
      .sort(pageOrder);
    const exact = found.filter(
      (element) =>
        (textOf(element).length <= whole.length && whole.includes(textOf(element).slice(0, probe.length))) ||
        [...childrenOf(element)].some((node) => node instanceof Text && essence(node.data) === whole),
    );
    // A reply may quote the prompt, so a loose match counts only if it is the first.
    return exact.length > 0 ? exact : whole.length >= 8 ? found.slice(0, 1) : [];
  }

  private after(echo: Element, echoes: Element[], composer: Element | undefined): Growth[] {
    const below = composer !== undefined && pageOrder(echo, composer) < 0;
    const roots = this.appeared();
    const echoBorn = this.bornAt(echo);
    const replies: Growth[] = [];
    for (const [level, own] of [...lineage(echo)].entries()) {
      let place = 0;
      for (const branch of siblingsAfter(own)) {
        for (const element of this.bornAt(branch) ? [branch] : roots.filter((root) => contains(branch, root))) {
          if (composer && (contains(element, composer) || (below && pageOrder(composer, element) < 0))) continue;
          const text = saidIn(element);
          if (isStatus(text) || isNotice(element, text, isAlert(echo))) continue;
          const spine = spineOf(element);
          const named = spine.some((at) => namedRole(at) === "assistant" || isNamed(at, "prose"));
          const peer = element.parentNode === own.parentNode && element.localName === own.localName;
          const repeats = echoes.filter((other) => contains(element, other));
          if (
            repeats.some((other) => this.bornAt(other) <= echoBorn || (saidIn(other).trim() !== text.trim() && !named))
          )
            continue;
          const { steps, late } = this.measure(`${level} ${place++}`, text);
          const lateParts = [element, ...element.querySelectorAll("*")].some(
            (at) => (this.born.get(at) ?? 0) > echoBorn,
          );
          const score = weigh(
            [true, 0.3],
            [late || lateParts || steps > 0, 0.25],
            [steps >= 3, 0.3],
            [named, 0.3],
            [peer, 0.1],
            [replies.length === 0, 0.1],
            [spine.some((at) => at.matches("article, p, pre, ul, ol, table")), 0.05],
            [spine.slice(0, 3).some((at) => namedRole(at) === "user"), -0.4],
            [isNamed(element, "label") || isNamed(element, "chrome"), -0.4],
          );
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
  if (isUpsideDown(parentOf(element)))
    for (let at = element.previousElementSibling; at; at = at.previousElementSibling) yield at;
  for (let at = element.nextElementSibling; at; at = at.nextElementSibling) yield at;
}

/** The element and, level by level, the child that holds most of its text. */
export function spineOf(element: Element): Element[] {
  const lengths = elementsIn(element).map((child) => ({ child, length: saidIn(child).trim().length }));
  const [most] = lengths.sort((a, b) => b.length - a.length);
  return most?.length && !element.matches("p, pre, ul, ol, table") ? [element, ...spineOf(most.child)] : [element];
}

/** Some sites make each turn an alert, so that a screen reader speaks it. */
export function isAlert(element: Element): boolean {
  return closest(element, "[role=alert]") !== undefined;
}

/** Whether all that the element says is a banner, a status or the model's reasoning. */
function isNotice(element: Element, text: string, alertsAreTurns: boolean): boolean {
  return spineOf(element).some(
    (at) =>
      ((isAlert(at) && !alertsAreTurns) ||
        at.matches(`${notices}, ${margins}`) ||
        noticeName.test(codeNameOf(at)) ||
        isThinking(at, {}, false)) &&
      saidIn(at).trim().length >= text.trim().length - 2,
  );
}
