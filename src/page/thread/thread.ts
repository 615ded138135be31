import type { Part } from "../../shared/config";
import type { Reading } from "../../shared/page-calls/chat";
import type { DetectedEcho } from "../detect";
import type { Changes } from "../dom/changes";
import { isRendered } from "../dom/layout";
import type { Parts } from "../dom/parts";
import { refOf } from "../dom/refs";
import { contains, outermost, pageOrder, parentOf, selfAndAncestors } from "../dom/tree";
import { KeptViews } from "../read/kept-views";
import { readTurn, type Turn } from "../read/turn";
import { ThreadOrder } from "./order";
import { Roles } from "./roles";

const structuralParts: Part[] = ["scope", "message_blocks", "user_blocks", "canvas_blocks", "image_blocks"];

/** A turn of more characters than this is read again only where it has changed. */
const longTurn = 2000;

/** The turns that are in the page now. */
export class Thread {
  private mounted: Turn[] = [];
  private readonly roles: Roles;
  private readonly order = new ThreadOrder();
  private owners = new Map<Element, Turn>();
  private readonly firstOwners = new WeakMap<Element, Element>();
  private readonly dirty = new Set<Element>();
  /** The JSON of each turn as it was last given to main. */
  private reported = new WeakMap<Element, string>();
  private readonly kept = new KeptViews();
  /** Long turns whose latest reading took unchanged blocks from the one before. */
  private readonly skimmed = new Set<Element>();
  private sources: Element[][] = [];
  /** A few turns and whether each was rendered. Checking these notices a hidden thread without checking every turn. */
  private samples: [Element, boolean][] = [];
  private reordered = true;
  private inPageOrder = true;

  constructor(private readonly parts: () => Parts) {
    this.roles = new Roles(parts);
  }

  /** Oldest first. */
  get turns(): readonly Turn[] {
    return this.mounted;
  }

  /** Whether the site puts its newest turn first, if that is known. */
  get newestFirst(): boolean | undefined {
    return this.order.newestFirst;
  }

  assumeNewestFirst(): void {
    this.order.assumeNewestFirst();
  }

  useDetectedEcho(echo: DetectedEcho): void {
    this.roles.useDetectedEcho(echo);
  }

  turnContaining(element: Element): Turn | undefined {
    for (const ancestor of selfAndAncestors(element)) if (this.owners.has(ancestor)) return this.owners.get(ancestor);
    return undefined;
  }

  expectPrompt(exchange: { prompt: string; files: string[] } | undefined): void {
    const turns = this.mounted.flatMap(({ element }) => element ?? []);
    this.roles.expect(exchange, turns);
    this.order.expect(exchange?.prompt, turns);
  }

  /** Has every turn read again, as after a change of config. */
  invalidate(): void {
    this.kept.forget();
    this.sources = [];
    for (const { anchor } of this.mounted) this.dirty.add(anchor);
  }

  /** Has the order and every turn reported again, whether or not they have changed. */
  reportAllAgain(): void {
    this.invalidate();
    this.reported = new WeakMap();
    this.reordered = true;
  }

  /** Whether some turn's latest reading has yet to be checked by `rereadSkimmed`. */
  get hasSkimmed(): boolean {
    return this.skimmed.size > 0;
  }

  /** Has the turns that were read only where they changed read in full. */
  rereadSkimmed(): void {
    this.kept.forget();
    for (const anchor of this.skimmed) this.dirty.add(anchor);
    this.skimmed.clear();
  }

  update(changes: Changes): void {
    this.kept.forget(changes);
    for (const element of changes.around) {
      const turn = this.owners.get(element);
      if (turn) this.dirty.add(turn.anchor);
    }
    for (const element of changes.touched ?? []) if (this.owners.has(element)) this.dirty.add(element);
    const sources = structuralParts.map((part) => this.parts().all(part));
    const same = (list: Element[], index: number) => {
      const known = this.sources[index];
      return list === known || (list.length === known?.length && list.every((element, at) => element === known[at]));
    };
    const stillShown = this.samples.every(([element, shown]) => isRendered(element) === shown);
    const unchanged = stillShown && (sources.every(same) || (this.inPageOrder && this.append(sources)));
    this.sources = sources;
    if (!unchanged || (this.roles.awaitsEcho && this.dirty.size > 0)) this.rebuild();
    // A change in the page's classes can reveal text without touching the turn.
    const last = this.mounted.at(-1);
    if (last && !changes.touched) this.dirty.add(last.anchor);
  }

  /** Reads changed turns until `deadline`. What it has not reached stays for the next call. */
  read(deadline: number): { readings: Reading[]; finished: boolean } {
    const readings: Reading[] = [];
    for (const anchor of this.dirty) {
      if (readings.length > 0 && performance.now() > deadline) return { readings, finished: false };
      this.dirty.delete(anchor);
      const turn = this.owners.get(anchor);
      if (!turn) continue;
      const isLong = (this.reported.get(anchor)?.length ?? 0) > longTurn;
      const reusedBefore = this.kept.reused;
      const reading = {
        ...readTurn(turn, this.parts().config, undefined, isLong ? this.kept : undefined),
        ref: refOf(turn.anchor),
        id: this.idOf(turn.anchor),
        role: turn.role,
      };
      if (this.kept.reused > reusedBefore) this.skimmed.add(anchor);
      const json = JSON.stringify(reading);
      if (this.reported.get(turn.anchor) !== json) readings.push(reading);
      this.reported.set(turn.anchor, json);
    }
    return { readings, finished: true };
  }

  /** The turns' refs, if they have changed since the last call. */
  takeOrder(): number[] | undefined {
    const changed = this.reordered;
    this.reordered = false;
    return changed ? this.mounted.map(({ anchor }) => refOf(anchor)) : undefined;
  }

  /** Adds turns that have plainly come after the last one, so that a prompt costs the same in a thread of any length. */
  private append(sources: Element[][]): boolean {
    const gained = sources.map((list, index) => {
      const known = this.sources[index];
      return list === known
        ? []
        : known?.every((element, at) => element === list[at])
          ? list.slice(known.length)
          : undefined;
    });
    const [scopes, messages, prompts, canvases, images] = gained;
    const [scope = [], , userBlocks = [], allCanvases = []] = sources;
    const last = this.mounted.at(-1)?.anchor;
    if (!last || !messages || !prompts || [scopes, canvases, images].some((list) => list?.length !== 0)) return false;
    const overlap = (a: Element, b: Element) => contains(a, b) || contains(b, a);
    const isPlain = (element: Element) =>
      pageOrder(last, element) < 0 &&
      !this.turnContaining(element) &&
      isRendered(element) &&
      !allCanvases.some((canvas) => overlap(canvas, element)) &&
      (scope.length === 0 || (scope.length === 1 && scope.every((open) => contains(open, element))));
    const plain =
      userBlocks.length > prompts.length &&
      messages.every(isPlain) &&
      outermost(messages).length === messages.length &&
      prompts.every((prompt) => messages.some((message) => overlap(prompt, message)));
    if (!plain) return false;
    for (const element of messages) {
      const role = userBlocks.slice(-prompts.length - 1).some((prompt) => overlap(prompt, element))
        ? "user"
        : "assistant";
      const turn: Turn = { element, anchor: element, beside: [], role };
      this.mounted.push(turn);
      this.owners.set(element, turn);
      this.reported.delete(element);
      this.dirty.add(element);
      this.samples = [...this.samples.slice(0, 1), ...this.samples.slice(1).slice(-6), [element, true]];
      this.reordered = true;
    }
    return true;
  }

  private rebuild(): void {
    const [earlier, earlierOwners] = [this.mounted, this.owners];
    const { messages: found, extras } = this.findElements();
    const arrange = (elements: Element[]) => this.order.arrange(elements, this.parts().all("user_blocks"));
    this.order.learnFrom(found);
    const messages = arrange(found);
    this.inPageOrder = messages === found;
    const roles = this.roles.assign(messages);
    const own = new Map(
      messages.map((element, index): [Element, Turn] => [
        element,
        { element, anchor: element, beside: [], role: roles[index] ?? "assistant" },
      ]),
    );
    const userBlocks = new Set(extras.length > 0 ? this.parts().all("user_blocks") : []);
    const merged = () => {
      const all = [...found, ...extras].sort(pageOrder);
      return this.inPageOrder ? all : arrange(all);
    };
    this.mounted = [];
    this.owners = new Map(own);
    for (const element of extras.length > 0 ? merged() : messages) {
      const turn = own.get(element) ?? this.placeExtra(element, userBlocks);
      if (turn.anchor === element) this.mounted.push(turn);
      this.owners.set(element, turn);
    }
    for (const turn of this.mounted) {
      const known = earlierOwners.get(turn.anchor);
      // Main forgets a turn that leaves the order, so one that comes back has to be sent again.
      if (known?.anchor !== turn.anchor) this.reported.delete(turn.anchor);
      const alike =
        known?.role === turn.role &&
        known.beside.length === turn.beside.length &&
        known.beside.every((extra, at) => extra === turn.beside[at]);
      if (!alike || !this.reported.has(turn.anchor)) this.dirty.add(turn.anchor);
    }
    this.reordered ||=
      earlier.length !== this.mounted.length ||
      earlier.some(({ anchor }, index) => anchor !== this.mounted[index]?.anchor);
  }

  /** An artifact or image outside any turn joins the reply before it, or is a reply by itself. */
  private placeExtra(extra: Element, userBlocks: Set<Element>): Turn {
    // A side panel comes after all turns in the DOM, so it stays with the reply that it was first seen with.
    const first = this.firstOwners.get(extra);
    const previous = (first && this.owners.get(first)) ?? this.mounted.at(-1);
    const role = [...selfAndAncestors(extra)].some((element) => userBlocks.has(element)) ? "user" : "assistant";
    const turn = previous?.role === role ? previous : ({ anchor: extra, beside: [], role } satisfies Turn);
    (turn.beside as Element[]).push(extra);
    if (turn.anchor !== extra) this.firstOwners.set(extra, turn.anchor);
    return turn;
  }

  private findElements(): { messages: Element[]; extras: Element[] } {
    const parts = this.parts();
    const [scope] = parts.usable("scope", isRendered);
    const inScope = (element: Element) => !scope || contains(scope, element);
    const matched = parts.usable("message_blocks", inScope);
    const near = new Set(matched.flatMap((element) => [...selfAndAncestors(element)]));
    const matchedSet = new Set(matched);
    const inMessage = (element: Element) => [...selfAndAncestors(element)].some((ancestor) => matchedSet.has(ancestor));
    // A config may name the replies in message_blocks and the prompts only in user_blocks.
    const prompts = parts.usable("user_blocks", inScope).filter((block) => !near.has(block) && !inMessage(block));
    const canvases = new Set(parts.usable("canvas_blocks", inScope));
    const inCanvas = (element: Element) =>
      canvases.size > 0 && [...selfAndAncestors(parentOf(element))].some((ancestor) => canvases.has(ancestor));
    const candidates = outermost(prompts.length > 0 ? [...matched, ...prompts].sort(pageOrder) : matched).filter(
      (element) => !inCanvas(element),
    );
    const messages = candidates.filter(isRendered);
    const messageSet = new Set(candidates);
    const outside = (element: Element) => ![...selfAndAncestors(element)].some((ancestor) => messageSet.has(ancestor));
    const loose = outermost([...new Set([...canvases, ...parts.usable("image_blocks", inScope)])]).filter(outside);
    this.samples = [...candidates.slice(0, 1), ...candidates.slice(-3), ...loose.slice(-3)].map((element) => [
      element,
      isRendered(element),
    ]);
    return { messages, extras: loose.filter(isRendered) };
  }

  private idOf(element: Element): string | undefined {
    for (const attribute of this.parts().config.message_id) {
      const selector = `[${CSS.escape(attribute)}]`;
      const id = (element.closest(selector) ?? element.querySelector(selector))?.getAttribute(attribute);
      if (id) return id;
    }
    return undefined;
  }
}
