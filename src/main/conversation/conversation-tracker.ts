import { Emitter } from "../../node/emitter";
import { textOf } from "../../shared/content";
import { mentions } from "../../shared/echo";
import type { Report, Signals } from "../../shared/page-calls/chat";
import { isPlaceholder } from "../../shared/placeholder";
import { signatureOf } from "./alignment";
import { pageTimings } from "./timings";
import { Transcript, type Address, type MountedTurn, type TranscriptEdit, type Turn } from "./transcript";

/** A reply that is awaited: its prompt if we sent it, and the turns that were there before. */
interface Expectation {
  prompt?: string;
  before?: ReadonlySet<Turn>;
}

/**
 * Decides which conversation a pane is in. A URL alone can't: a new chat gets its own late, some sites have none, and
 * after a click on another conversation the old turns linger under the new URL.
 */
export class ConversationTracker {
  /** Changes to any of this pane's transcripts, including one that it has left. */
  readonly edited = new Emitter<TranscriptEdit>();
  private current = this.create({ url: "about:blank", siteId: undefined });
  private expected?: Expectation;
  private documentCount = 0;
  private readings = new Map<number, MountedTurn>();
  private order: number[] = [];
  /** The conversation that was left, while the page may still be showing its turns. */
  private left?: { transcript: Transcript; until: number };
  private needsMerge = false;
  /** The address that the transcript had before it took a new one, in case that was a mistake. */
  private renamed?: { at: number; from: Address; whileAwaiting?: Expectation };
  private previous?: Transcript;
  /** What the site calls a page that holds no conversation. */
  private siteTitle = "";

  constructor(private readonly siteIdOf: (url: string) => string | undefined) {}

  get transcript(): Transcript {
    return this.current;
  }

  get lingering(): boolean {
    return this.left !== undefined;
  }

  /** The page shows turns that are in no transcript yet. They are placed with its next report. */
  get hasUnplacedTurns(): boolean {
    return this.needsMerge && this.order.length > 0;
  }

  get awaitsReply(): boolean {
    return this.expected !== undefined;
  }

  /** New turns and a new address belong to this conversation, until the returned function is called. */
  expectReply(expectation: Expectation): () => void {
    this.expected = expectation;
    return () => {
      if (this.expected === expectation) this.expected = undefined;
    };
  }

  newDocument(): void {
    this.documentCount++;
    this.readings = new Map();
    this.order = [];
    this.left = undefined;
    this.needsMerge = true;
    this.current.unmount();
  }

  /** We are taking the pane elsewhere, so whatever shows next is not this conversation continuing. */
  leave(url: string): void {
    const siteId = this.siteIdOf(url);
    if (siteId && siteId === this.current.siteId) return;
    this.left = { transcript: this.current, until: Date.now() + pageTimings.lingering };
    this.begin({ url, siteId });
    this.previous = undefined;
  }

  apply({ signals, order, turns }: Report, now: number): void {
    const changed = turns.map((turn) => ({ ...turn, element: `${this.documentCount}:${turn.ref}` }));
    for (const turn of changed) this.readings.set(turn.ref, turn);
    if (order) {
      this.order = order;
      const kept = new Set(order);
      for (const ref of this.readings.keys()) if (!kept.has(ref)) this.readings.delete(ref);
    }
    const siteId = this.siteIdOf(signals.url);
    const moved = siteId !== this.current.siteId;
    if (moved || order || this.needsMerge || this.lingering || !this.current.update(changed))
      this.place(signals, { url: signals.url, siteId }, now);
    const { current } = this;
    if (siteId !== current.siteId || this.lingering) return;
    const empty = current.turns.length === 0;
    if (empty && !siteId && !this.expected && signals.composer === "ready") this.siteTitle = signals.title;
    current.setHeading({ url: signals.url, title: ownTitle(signals.title, this.siteTitle) });
    if (empty) current.setTemporary(false);
  }

  /** Puts the mounted turns into the transcript that they belong to, which may be a new one. */
  private place(signals: Signals, address: Address, now: number): void {
    const mounted = this.order.flatMap((ref) => this.readings.get(ref) ?? []).filter(({ blocks }) => blocks.length > 0);
    if (this.lingers(mounted, now)) return;
    this.needsMerge = false;
    if (address.siteId !== this.current.siteId && !this.followAddress(signals, address, mounted, now)) return;
    const { current } = this;
    if (current.turns.length === 0) return this.startWith(mounted, address.siteId);
    const matches = current.match(mounted);
    const repeat = this.repeatedPrompt(mounted, matches);
    if (repeat !== -1) return current.merge(mounted, matches.fill(-1, repeat), true);
    if (matches.some((index) => index >= 0)) {
      if (matches.includes(-1)) this.confirmAddress();
      return current.merge(mounted, matches);
    }
    if (mounted.length > 0) return this.placeUnknown(mounted, matches, address, now);
    // With no URL to go by, an emptied thread is a new chat.
    if (!address.siteId && !this.expected && this.order.length === 0) this.begin(address);
    current.unmount();
  }

  /** The URL names another conversation than before. Returns whether the mounted turns can be placed yet. */
  private followAddress(signals: Signals, address: Address, mounted: MountedTurn[], now: number): boolean {
    const { current } = this;
    const turnsCameFirst = address.siteId !== undefined && now < current.doubtedUntil;
    if (turnsCameFirst) {
      current.doubtUntil(0);
      current.setExtent({ fromStart: false });
    }
    switch (turnsCameFirst ? "same" : this.judgeMove(signals, address.siteId, mounted)) {
      case "undecided":
        current.unmount();
        return false;
      case "same":
        this.renamed = { at: now, from: { url: current.url, siteId: current.siteId }, whileAwaiting: this.expected };
        current.setHeading(address);
        return true;
      case "other":
        this.left = { transcript: current, until: now + pageTimings.lingering };
        this.begin(address);
        return !this.lingers(mounted, now);
    }
  }

  /**
   * A turn has been added under a new address, so the address is this conversation's. A reply that was already on its
   * way is no proof, since it may appear after the person has clicked on another conversation.
   */
  private confirmAddress(): void {
    if (!this.expected || this.expected !== this.renamed?.whileAwaiting) this.renamed = undefined;
  }

  /** The page shows only turns that the transcript doesn't know. */
  private placeUnknown(mounted: MountedTurn[], matches: number[], address: Address, now: number): void {
    const { current, expected, renamed } = this;
    const prompt = expected?.prompt;
    const ours =
      prompt !== undefined && mounted.some((turn) => turn.role === "user" && mentions(textOf(turn.blocks), prompt));
    const last = current.turns.at(-1);
    const misnamed = renamed && now - renamed.at < pageTimings.addressLag;
    const itsReply = !misnamed && expected && last?.role === "user" && mounted.every(({ role }) => role !== "user");
    if ((ours && !last?.open) || itsReply) return current.merge(mounted, matches, true);
    if (misnamed) current.setHeading(renamed.from);
    if (misnamed || !address.siteId) {
      this.begin(address);
      return this.startWith(mounted, address.siteId);
    }
    // The person has scrolled far away from a reply that is awaited.
    this.needsMerge = Boolean(expected);
    if (expected) return current.unmount();
    // This is another branch or a distant part of the thread, unless the URL is about to follow.
    const fromStart = current.fromStart && Boolean(current.turns[0]?.mounted) && mounted[0]?.role === "user";
    const next = this.begin(address);
    next.doubtUntil(now + pageTimings.addressLag);
    next.setTemporary(current.temporary);
    next.setExtent({ fromStart });
    next.merge(mounted, matches);
  }

  /** Whether these are still the turns of the conversation that was left, even if drawn anew. */
  private lingers(mounted: MountedTurn[], now: number): boolean {
    const { left } = this;
    if (!left || now > left.until || mounted.length === 0 || left.transcript.match(mounted).includes(-1))
      this.left = undefined;
    return this.lingering;
  }

  /**
   * A prompt that repeats an earlier one's words is matched to that turn, though the earlier reply doesn't follow it.
   * Returns its index among the mounted turns, or -1.
   */
  private repeatedPrompt(mounted: MountedTurn[], matches: number[]): number {
    const { prompt, before } = this.expected ?? {};
    const at = mounted.findLastIndex(({ role }) => role === "user");
    const [turn, index = -1] = [mounted[at], matches[at]];
    const [known, reply] = [this.current.turns[index], this.current.turns[index + 1]];
    if (!prompt || !turn || turn.id || !known || !reply || !before?.has(known) || known.element === turn.element)
      return -1;
    const sameDocument = known.element.startsWith(`${this.documentCount}:`);
    return sameDocument && matches[at + 1] !== index + 1 && mentions(textOf(turn.blocks), prompt) ? at : -1;
  }

  /** Whether a new id in the URL names the conversation that the pane was already in, or another. */
  private judgeMove(
    { navigation }: Signals,
    siteId: string | undefined,
    mounted: MountedTurn[],
  ): "same" | "other" | "undecided" {
    const { turns, siteId: earlier } = this.current;
    if (!siteId || navigation === "link") return "other";
    const matches = this.current.match(mounted);
    // A site may swap a provisional id for the real one, and keep the turns' elements.
    const swapped =
      navigation === "replace" && matches.some((index, at) => turns[index]?.element === mounted[at]?.element);
    // A blank page may have a draft's address, which the first prompt turns into the conversation's.
    const wasDraft = this.expected?.prompt !== undefined && this.expected.before?.size === 0;
    if (earlier && !swapped && !wasDraft) return "other";
    if (turns.length === 0) return this.expected ? "same" : "other";
    if (mounted.length === 0) return this.expected ? "undecided" : "other";
    // Two chats may begin with the same prompt, but then the reply that was being written doesn't go on.
    const contradicts = mounted.some((turn, at) => {
      const known = turns[matches[at] ?? -1];
      if (!known) return at < turns.length && !this.expected;
      if (!known.open || known.element === turn.element || isPlaceholder(textOf(known.content.blocks))) return false;
      const signature = signatureOf(turn);
      return !signature.startsWith(known.signature.slice(0, 20)) && !known.signature.startsWith(signature);
    });
    return matches.some((index) => index >= 0) && !contradicts ? "same" : "other";
  }

  /** Gives an empty transcript its first turns. */
  private startWith(mounted: MountedTurn[], siteId: string | undefined): void {
    if (mounted.length === 0) return;
    const { previous, expected } = this;
    // A site with no conversation URLs is showing the same thread again after a reload.
    const unaddressed = previous && !siteId && !previous.siteId && !expected;
    if (unaddressed && mounted.length > 1 && !previous.match(mounted).includes(-1)) this.current = previous;
    else if (mounted.length <= 2 && mounted[0]?.role === "user" && (!siteId || expected))
      this.current.setExtent({ fromStart: true, whole: true });
    this.current.merge(mounted, this.current.match(mounted));
  }

  private begin(address: Address): Transcript {
    if (this.current.turns.length > 0) this.previous = this.current;
    this.current.unmount();
    this.renamed = undefined;
    return (this.current = this.create(address));
  }

  private create(address: Address): Transcript {
    return new Transcript(address, (edit) => this.edited.emit(edit));
  }
}

/** A page's title without the site's name, which may be all of it or stand at either end. */
function ownTitle(title: string, siteTitle: string): string {
  const separator = / [-|·–—] /;
  const siteWords = new Set(siteTitle.split(separator));
  const pieces = title.split(separator);
  if (pieces.every((piece) => siteWords.has(piece))) return "";
  const [first = "", last = ""] = [pieces[0], pieces.at(-1)];
  if (siteWords.has(last)) return title.slice(0, -last.length - 3);
  return siteWords.has(first) ? title.slice(first.length + 3) : title;
}
