import { textOf } from "../../shared/content";
import { mentions } from "../../shared/echo";
import type { Report, Signals } from "../../shared/page-calls/chat";
import { isPlaceholder } from "../../shared/placeholder";
import { signatureOf } from "./alignment";
import { Transcript, type Entry, type Mounted } from "./transcript";

const freshUrlMs = 3000;
const lingersMs = 5000;

/**
 * Decides which conversation a pane is in. A URL alone can't: a new chat gets its own late, some sites have none, and
 * after a click on another conversation the old turns linger under the new URL.
 */
export class ConversationTracker {
  transcript = new Transcript("about:blank", undefined);
  /** Set while a reply is awaited, with our prompt if it is ours. */
  awaiting?: { prompt?: string; before?: Set<Entry> };
  private documentCount = 0;
  private readings = new Map<number, Mounted>();
  private order: number[] = [];
  /** The conversation that was left, while the page may still be showing its turns. */
  private left?: { transcript: Transcript; until: number };
  private needsMerge = false;
  private adopted?: { at: number; url: string; siteId?: string };
  private previous?: Transcript;
  /** What the site calls a page that holds no conversation. */
  private siteTitle = "";

  constructor(private readonly siteIdOf: (url: string) => string | undefined) {}

  get lingering(): boolean {
    return this.left !== undefined;
  }

  newDocument(): void {
    this.documentCount++;
    this.readings = new Map();
    this.order = [];
    this.left = undefined;
    this.needsMerge = true;
    this.transcript.unmount();
  }

  /** We are taking the pane elsewhere, so whatever shows next is not this conversation continuing. */
  leave(url: string): void {
    const siteId = this.siteIdOf(url);
    if (siteId && siteId === this.transcript.siteId) return;
    this.left = { transcript: this.transcript, until: Date.now() + lingersMs };
    this.begin(url, siteId);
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
    const moved = siteId !== this.transcript.siteId;
    if (moved || order || this.needsMerge || this.lingering || !this.transcript.update(changed))
      this.place(signals, siteId, now);
    if (siteId === this.transcript.siteId && !this.lingering) {
      const blank = !siteId && !this.awaiting && signals.composer === "ready" && this.transcript.entries.length === 0;
      if (blank) this.siteTitle = signals.title;
      Object.assign(this.transcript, { url: signals.url, title: ownTitle(signals.title, this.siteTitle) });
      if (this.transcript.entries.length === 0) this.transcript.temporary = false;
    }
  }

  private place(signals: Signals, siteId: string | undefined, now: number): void {
    const mounted = this.order.flatMap((ref) => this.readings.get(ref) ?? []).filter(({ blocks }) => blocks.length > 0);
    if (this.lingers(mounted, now)) return;
    let matches = this.transcript.match(mounted);
    this.needsMerge = false;
    if (siteId !== this.transcript.siteId) {
      const early = siteId !== undefined && now < this.transcript.doubtedUntil;
      if (early) Object.assign(this.transcript, { doubtedUntil: 0, fromStart: false });
      const verdict = early ? "same" : this.judgeMove(signals, siteId, mounted, matches);
      if (verdict === "undecided") return this.transcript.unmount();
      if (verdict === "same") {
        this.adopted = { at: now, url: this.transcript.url, siteId: this.transcript.siteId };
        this.transcript.siteId = siteId;
      } else {
        this.left = { transcript: this.transcript, until: now + lingersMs };
        this.begin(signals.url, siteId);
        if (this.lingers(mounted, now)) return;
        matches = this.transcript.match(mounted);
      }
    }
    const { transcript } = this;
    if (transcript.entries.length === 0) return this.startWith(mounted, siteId);
    const repeat = this.repeatedPrompt(mounted, matches);
    if (repeat !== -1) return transcript.merge(mounted, matches.fill(-1, repeat), true);
    if (matches.some((index) => index >= 0)) return transcript.merge(mounted, matches);
    if (mounted.length === 0) {
      // With no URL to go by, an emptied thread is a new chat.
      if (!siteId && !this.awaiting && this.order.length === 0) this.begin(signals.url, siteId);
      return transcript.unmount();
    }

    // The page shows only turns that we don't know.
    const prompt = this.awaiting?.prompt;
    const ours =
      prompt !== undefined && mounted.some((turn) => turn.role === "user" && mentions(textOf(turn.blocks), prompt));
    const last = transcript.entries.at(-1);
    const justMoved = this.adopted && now - this.adopted.at < freshUrlMs ? this.adopted : undefined;
    const itsReply =
      !justMoved && this.awaiting && last?.role === "user" && mounted.every(({ role }) => role === "assistant");
    if ((ours && !last?.open) || itsReply) return transcript.merge(mounted, matches, true);
    if (justMoved) Object.assign(transcript, { url: justMoved.url, siteId: justMoved.siteId });
    if (justMoved || !siteId) {
      this.begin(signals.url, siteId);
      return this.startWith(mounted, siteId);
    }
    // The person has scrolled far away from a reply that is awaited.
    this.needsMerge = Boolean(this.awaiting);
    if (this.awaiting) return transcript.unmount();
    // This is another branch or a distant part of the thread, unless the URL is about to follow.
    const fromStart = transcript.fromStart && Boolean(transcript.entries[0]?.mounted) && mounted[0]?.role === "user";
    this.begin(signals.url, siteId);
    Object.assign(this.transcript, { doubtedUntil: now + freshUrlMs, fromStart, temporary: transcript.temporary });
    this.transcript.merge(mounted, matches);
  }

  /** Whether these are still the turns of the conversation that was left, even if drawn anew. */
  private lingers(mounted: Mounted[], now: number): boolean {
    const { left } = this;
    if (!left || now > left.until || mounted.length === 0 || left.transcript.match(mounted).includes(-1))
      this.left = undefined;
    return this.lingering;
  }

  /** Where our prompt was taken for an earlier one with the same words, whose reply no longer follows it. Or -1. */
  private repeatedPrompt(mounted: Mounted[], matches: number[]): number {
    const { prompt, before } = this.awaiting ?? {};
    const at = mounted.findLastIndex(({ role }) => role === "user");
    const [turn, index = -1] = [mounted[at], matches[at]];
    const [known, reply] = [this.transcript.entries[index], this.transcript.entries[index + 1]];
    if (!prompt || !turn || turn.id || !known || !reply || !before?.has(known) || known.element === turn.element)
      return -1;
    const sameDocument = known.element.startsWith(`${this.documentCount}:`);
    return sameDocument && matches[at + 1] !== index + 1 && mentions(textOf(turn.blocks), prompt) ? at : -1;
  }

  /** The URL names another conversation than before. Is it? */
  private judgeMove(
    { navigation }: Signals,
    siteId: string | undefined,
    mounted: Mounted[],
    matches: number[],
  ): "same" | "other" | "undecided" {
    const { entries, siteId: earlier } = this.transcript;
    if (!siteId || navigation === "link") return "other";
    // A site may also swap a provisional id for the real one.
    const renamed =
      navigation === "replace" && matches.some((index, at) => entries[index]?.element === mounted[at]?.element);
    if (earlier && !renamed) return "other";
    if (entries.length === 0) return this.awaiting ? "same" : "other";
    if (mounted.length === 0) return this.awaiting ? "undecided" : "other";
    // Two chats may begin with the same prompt, but then the reply that was being written doesn't go on.
    const contradicts = mounted.some((turn, at) => {
      const entry = entries[matches[at] ?? -1];
      if (!entry) return at < entries.length && !this.awaiting;
      if (!entry.open || entry.element === turn.element || isPlaceholder(textOf(entry.content.blocks))) return false;
      const signature = signatureOf(turn);
      return !signature.startsWith(entry.signature.slice(0, 20)) && !entry.signature.startsWith(signature);
    });
    return matches.some((index) => index >= 0) && !contradicts ? "same" : "other";
  }

  private startWith(mounted: Mounted[], siteId: string | undefined): void {
    if (mounted.length === 0) return;
    // A site with no conversation URLs is showing the same thread again after a reload.
    const { previous } = this;
    const again =
      previous &&
      !siteId &&
      !previous.siteId &&
      !this.awaiting &&
      mounted.length > 1 &&
      !previous.match(mounted).includes(-1);
    if (again) this.transcript = previous;
    else if (mounted.length <= 2 && mounted[0]?.role === "user" && (!siteId || this.awaiting))
      this.transcript.fromStart = this.transcript.whole = true;
    this.transcript.merge(mounted, this.transcript.match(mounted));
  }

  private begin(url: string, siteId: string | undefined): void {
    if (this.transcript.entries.length > 0) this.previous = this.transcript;
    this.transcript.unmount();
    this.transcript = new Transcript(url, siteId);
    this.adopted = undefined;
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
