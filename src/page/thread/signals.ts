import type { Part } from "../../shared/config";
import { anyBanner } from "../../shared/meaning";
import type { Notice, Signals } from "../../shared/page-calls/chat";
import { asksForPassword, isChallengePage, type Detector } from "../detect";
import { guarded } from "../dom/faults";
import { isEnabled } from "../dom/fields";
import { isShown, isVisuallyHidden } from "../dom/layout";
import type { Parts } from "../dom/parts";
import { queryAll } from "../dom/query";
import { refOf } from "../dom/refs";
import { closest, contains, selfAndAncestors } from "../dom/tree";
import { collapseWhitespace } from "../dom/visible-text";
import { areCandidates, questionsIn } from "../read/choices";
import { bodyElementsOf, type Turn } from "../read/turn";
import { wordsOf } from "./notice-markup";
import { PageNotices } from "./page-notices";
import { SplashScreen } from "./splash";
import type { Thread } from "./thread";
import { areaOf, shownIn } from "../read/turn-area";
import { TurnNotices } from "./turn-notices";
import { showsProgress } from "../read/progress";

const linkGraceMs = 1500;

interface ComposerControls {
  composer(): HTMLElement | undefined;
  isStop(element: Element): boolean;
}

/** The facts about a page, other than its turns, that main decides by. */
export class PageSignals {
  private readonly notices: PageNotices;
  private lastTurn: Signals["lastTurn"];
  private readonly splash = new SplashScreen();
  /** For each notice by the last turn, the prompt that was the latest when it came. */
  private noticePrompts = new Map<string, Element | undefined>();
  private stops = 0;
  private navigation: Signals["navigation"] = "none";
  private linkClickedAt = -Infinity;
  private readonly markerOwners = new WeakMap<Element, Element>();

  constructor(
    private readonly parts: () => Parts,
    private readonly thread: Thread,
    private readonly controls: ComposerControls,
    onChange: () => void,
  ) {
    this.notices = new PageNotices(parts, (element) => thread.turnContaining(element) !== undefined);
    const onClick = (event: Event) => {
      const target = event.composedPath().find((node) => node instanceof Element);
      if (!target) return;
      if (closest(target, "a[href], nav, aside")) this.linkClickedAt = performance.now();
      else if (closest(target, "button, [role=button]") || parts().selectors("stop_button").length > 0) {
        parts().invalidate();
        if (controls.isStop(target)) this.stops++;
      }
      onChange();
    };
    const noteNavigation = (type: string | null) => {
      const byLink = type === "traverse" || performance.now() - this.linkClickedAt < linkGraceMs;
      this.linkClickedAt = -Infinity;
      this.navigation = byLink ? "link" : type === "replace" ? "replace" : "push";
      onChange();
    };
    addEventListener("click", guarded(onClick), true);
    // An address that changes after typing comes from the prompt, not from an earlier click on New chat.
    addEventListener("input", () => (this.linkClickedAt = -Infinity), true);
    navigation.addEventListener(
      "currententrychange",
      ({ from, navigationType }) => from.url !== location.href && noteNavigation(navigationType),
    );
    for (const type of ["readystatechange", "DOMContentLoaded"]) document.addEventListener(type, onChange);
  }

  /** `measure` allows a forced layout. */
  read(detector: Detector, measure = false): Signals {
    const composer = this.controls.composer();
    const last = this.thread.turns.at(-1);
    const spinner = this.spinning() || detector.inProgress;
    const done = last?.role === "assistant" && this.hasDoneMarker(last);
    const others = [this.thread.turns.at(-2)?.anchor, composer].filter((element) => element !== undefined);
    const area = last ? areaOf(last.anchor, others) : [];
    const inTurn = last && new TurnNotices(last.anchor, area, this.parts().config.selectors);
    // A reply can't end while a spinner shows, so until then its turn is examined only when main asks.
    if (measure || !spinner || this.lastTurn?.ref !== (last && refOf(last.anchor)))
      this.lastTurn = last && inTurn && this.examine(last, area, this.cameWith(last, inTurn.read(done)));
    const splash = composer !== undefined && this.splash.covers(composer);
    if (measure) this.notices.measure(composer);
    if (measure && !spinner) this.notices.findQuestions(composer, area);
    return {
      url: location.href,
      title: document.title,
      navigation: this.navigation,
      parsed: hasRunItsScripts(),
      composer: composer ? (isEnabled(composer) && !splash ? "ready" : "disabled") : "missing",
      splash,
      login: this.shows("login_form") || (detector.enabled && !composer && !last && asksForPassword()),
      humanCheck: this.shows("human_check") || (!composer && this.thread.turns.length === 0 && isChallengePage()),
      temporary: this.shows("temporary_chat"),
      spinner,
      done: done ? refOf(last.anchor) : undefined,
      errors: this.errors(detector.detectsBanners, (banner) => this.isPartOfReply(banner, inTurn)),
      notices: this.notices.read(composer, last?.anchor),
      lastTurn: this.lastTurn,
      stops: this.stops,
      invalid: [...this.parts().invalid],
      guesses: detector.summary,
    };
  }

  /** A site may leave an error below the thread, where it then follows the next reply too. */
  private cameWith({ anchor }: Turn, notices: Notice[]): Notice[] {
    const prompt = this.thread.turns.findLast(({ role }) => role === "user")?.anchor;
    const before = this.noticePrompts;
    this.noticePrompts = new Map(notices.map(({ words }) => [words, before.get(words) ?? prompt]));
    return notices.filter(({ words }) => this.noticePrompts.get(words) === prompt || isWordsOf(anchor, words));
  }

  private examine(last: Turn, area: Element[], notices: Notice[]): Signals["lastTurn"] {
    const { anchor, role } = last;
    const ref = refOf(anchor);
    // The person's own words and attachments say nothing about the reply, but an error may stand under them.
    if (role === "user")
      return { ref, notices: notices.filter(({ words }) => !isWordsOf(anchor, words)), working: false, frames: [] };
    const run = this.thread.turns.slice(this.thread.turns.findLastIndex((turn) => turn.role === "user") + 1);
    const bodies =
      run.length > 1 ? run.map((turn) => turn.anchor) : bodyElementsOf(anchor, this.parts().config.selectors);
    const asks = areCandidates(bodies)
      ? "preference"
      : questionsIn(anchor, this.parts().config.selectors).length > 0
        ? "question"
        : undefined;
    return { ref, notices, working: showsProgress(area), frames: shownIn(area, "iframe").map(refOf), asks };
  }

  /** A reply may show a callout, and a live region may read a reply aloud. Neither is a banner. */
  private isPartOfReply(banner: Element, inLast: TurnNotices | undefined): boolean {
    const [turn, last] = [this.thread.turnContaining(banner), this.thread.turns.at(-1)];
    if (turn && turn.anchor !== banner) return turn !== last || Boolean(inLast?.isContent(banner));
    if (turn || last?.role !== "assistant" || !isVisuallyHidden(banner, getComputedStyle(banner))) return false;
    return isWordsOf(last.anchor, collapseWhitespace(banner.textContent).slice(-30));
  }

  private shows(part: Part): boolean {
    return this.parts().usable(part, (element) => isShown(element) && !this.thread.turnContaining(element)).length > 0;
  }

  /** Whether a spinner shows. A transparent one counts only while its opacity is animated, as when it pulses. */
  spinning(): boolean {
    const showing = (element: Element) =>
      isShown(element, { opacity: true }) || (isShown(element) && isFading(element));
    return this.parts().usable("spinner", showing).length > 0;
  }

  /** The text of each error banner that shows. */
  private errors(includeGeneric: boolean, isContent: (element: Element) => boolean): string[] {
    const parts = this.parts();
    const textOf = (element: Element) =>
      wordsOf(element) || collapseWhitespace(element.textContent || element.ariaLabel);
    const counts = (error_text: string | undefined) => (element: Element) =>
      isShown(element) &&
      textOf(element) !== "" &&
      (!error_text || new RegExp(error_text, "i").test(`${textOf(element)} ${element.textContent}`)) &&
      !isContent(element) &&
      // Highlighters mark tokens as `error`.
      !closest(element, "pre, code, .katex, math, svg") &&
      !parts.all("canvas_blocks").some((canvas) => contains(canvas, element));
    // A site has several kinds of banner at once, so every selector counts here.
    const named = parts.everyMatch("error_indicator").filter(counts(parts.config.error_text));
    const others = includeGeneric ? parts.matching(anyBanner.selector).filter(counts(anyBanner.text)) : [];
    return [...new Set([...named, ...others])].map(textOf);
  }

  private hasDoneMarker({ anchor }: Turn): boolean {
    const previous = this.thread.turns.findLast((turn) => turn.role === "assistant" && turn.anchor !== anchor)?.anchor;
    return this.parts()
      .selectors("done_marker")
      .flatMap((selector) => markersAround(anchor, selector))
      .some((marker) => {
        // A toolbar may be there from the start, and transparent until the end.
        if (!isShown(marker, { opacity: true }) || (previous && contains(marker, previous))) return false;
        // A site may leave one toolbar below the thread. It marks only the reply that it was first seen with.
        if (!this.markerOwners.has(marker)) this.markerOwners.set(marker, anchor);
        return contains(anchor, marker) || this.markerOwners.get(marker) === anchor;
      });
  }
}

function isWordsOf(turn: Element, words: string): boolean {
  const letters = (text: string) => text.replace(/\s+/g, "");
  return letters(turn.textContent).includes(letters(words));
}

/** Matches in the turn, around it, or shortly after it, found without searching the thread. */
function markersAround(turn: Element, selector: string): Element[] {
  const ancestors = [...selfAndAncestors(turn)];
  const markers = [...queryAll(turn, selector), ...ancestors.filter((element) => element.matches(selector))];
  for (const element of ancestors.slice(0, 5)) {
    let sibling = element.nextElementSibling;
    for (let count = 0; sibling && count < 4; count++, sibling = sibling.nextElementSibling) {
      markers.push(...(sibling.matches(selector) ? [sibling] : sibling.querySelectorAll(selector)));
    }
  }
  return markers;
}

function isFading(element: Element): boolean {
  const changesOpacity = ({ effect }: Animation) =>
    effect instanceof KeyframeEffect && effect.getKeyframes().some((frame) => "opacity" in frame);
  return [...selfAndAncestors(element)]
    .slice(0, 4)
    .some((ancestor) =>
      ancestor.getAnimations().some((animation) => animation.playState === "running" && changesOpacity(animation)),
    );
}

/** Module scripts, which give the composer its listeners, run after `readyState` has left `loading`. */
function hasRunItsScripts(): boolean {
  const [timing] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  return document.readyState === "complete" || (timing?.domContentLoadedEventEnd ?? 0) > 0;
}
