import { randomUUID } from "node:crypto";
import { textOf, type Block, type TurnContent } from "../../shared/content";
import { wordingOf } from "../../shared/markdown/wording";
import type { Reading } from "../../shared/page-calls/chat";
import { align, alike, signatureOf, type TurnIdentity } from "./alignment";

/** A turn that is in the page now. `element` includes the document, because refs start again in each one. */
export type MountedTurn = Reading & { element: string };

/**
 * How a reply that was followed came to its end. `cut` is final, since the site stopped, refused or broke it off.
 * `unconfirmed` only lacked proof, which the page may yet give.
 */
export type TurnEnding = "whole" | "cut" | "unconfirmed";

/** A prompt as we sent it, with its files' names. */
export interface SentPrompt {
  prompt: string;
  files: readonly string[];
}

interface TurnRecord extends TurnIdentity {
  key: string;
  ref: number;
  content: TurnContent;
  mounted: boolean;
  /** Goes up whenever the content changes. */
  revision: number;
  /** When the page first showed it. Turns that came together have the same time. */
  seenAt: number;
  /** The pane saw it being made. A conversation that loads in pieces can look like that too, hence `probably`. */
  made?: "surely" | "probably";
  ending?: TurnEnding;
  /** The model that wrote this reply, where the page says. */
  model?: string;
  /** What we sent, if this turn is a prompt of ours, and the text that the page showed for it. */
  sent?: SentPrompt & { shown: string };
  /** What was fetched for its partial blocks, keyed by the block as the page gave it. */
  fetched: ReadonlyMap<string, Block>;
  /** The model's own Markdown, and the wording that the page had when it was found to stand for the page's text. */
  restored?: { text: string; shown: string };
}

/** One turn of a transcript. Only the transcript writes it. */
export type Turn = Readonly<TurnRecord>;

/** A change to a transcript. With no turns, it is a change to its address, title or extent. */
export interface TranscriptEdit {
  transcript: Transcript;
  turns: readonly Turn[];
  /** The page drew these turns anew, as opposed to our having learned something about them. */
  redrawn: boolean;
}

export interface Address {
  url: string;
  /** The site's id of the conversation. A new chat has none until the site gives it one, and some sites never do. */
  siteId: string | undefined;
}

const signatures = new WeakMap<readonly Block[], string>();

/** A signature costs a pass over the whole text, and most steps of a growing reply never need theirs. */
function lazySignature(content: TurnContent): string {
  const signature = signatures.get(content.blocks) ?? signatureOf(content);
  signatures.set(content.blocks, signature);
  return signature;
}

const identityOf = (turn: MountedTurn): TurnIdentity => ({
  element: turn.element,
  id: turn.id,
  role: turn.role,
  get signature() {
    return lazySignature(turn);
  },
});

function differs(a: TurnContent, b: TurnContent): boolean {
  const size = ({ blocks, thinking = "" }: TurnContent) =>
    blocks.reduce(
      (sum, block) =>
        sum + (block.type === "text" ? block.text.length : block.type === "canvas" ? block.html.length : 0),
      thinking.length,
    );
  return size(a) !== size(b) || withoutRefs(a) !== withoutRefs(b);
}

/** One conversation as a pane has seen it, including the turns that the site has unmounted since. */
export class Transcript {
  readonly visit = randomUUID();
  readonly enteredAt = Date.now();
  private records: TurnRecord[] = [];
  private heading: Address & { title: string };
  private extent = { fromStart: false, whole: false };
  private isTemporary = false;
  private doubt = 0;
  private byElement = new Map<string, TurnRecord>();
  /** The index of the first mounted turn. */
  private start = 0;
  private keys = 0;
  private redrawn: Turn[] = [];

  constructor(
    address: Address,
    private readonly onEdit: (edit: TranscriptEdit) => void,
  ) {
    this.heading = { ...address, title: "" };
  }

  get latestPrompt(): Turn | undefined {
    return this.turns.findLast(({ role }) => role === "user");
  }

  get hasPrompts(): boolean {
    return this.latestPrompt !== undefined;
  }

  /** The array is replaced whenever turns are added, removed or reordered. */
  get turns(): readonly Turn[] {
    return this.records;
  }

  get url(): string {
    return this.heading.url;
  }

  get siteId(): string | undefined {
    return this.heading.siteId;
  }

  get title(): string {
    return this.heading.title;
  }

  /** The first turn here is known to be the conversation's first. */
  get fromStart(): boolean {
    return this.extent.fromStart;
  }

  /** Nothing is missing from the first turn to the last. */
  get whole(): boolean {
    return this.extent.whole;
  }

  /** A temporary chat, which is never stored. */
  get temporary(): boolean {
    return this.isTemporary;
  }

  /** Until this time, the turns may yet turn out to belong to another address. */
  get doubtedUntil(): number {
    return this.doubt;
  }

  setHeading(change: Partial<Address & { title: string }>): void {
    const before = this.heading;
    const after = (this.heading = { ...before, ...change });
    if (before.siteId !== after.siteId || before.title !== after.title) this.publish([]);
  }

  setExtent(change: { fromStart: boolean; whole?: boolean }): void {
    this.extent = { ...this.extent, ...change };
    this.publish([]);
  }

  setTemporary(temporary: boolean): void {
    this.isTemporary = temporary;
  }

  doubtUntil(time: number): void {
    this.doubt = time;
  }

  /** Marks the turn that is being written, or with nothing, that none is. */
  setOpenTurn(turn: Turn | undefined, among: readonly Turn[]): void {
    for (const record of among as TurnRecord[]) record.open = record === turn;
    // A reply that is written again in place may come from another model.
    if (turn) (turn as TurnRecord).model = undefined;
  }

  setMade(turns: readonly Turn[], made: NonNullable<Turn["made"]>): void {
    const changed = turns.filter((turn) => turn.made !== made && turn.made !== "surely");
    for (const record of changed as TurnRecord[]) record.made = made;
    if (changed.length > 0) this.publish(changed);
  }

  /** Records how a reply, which may be several turns, has ended. */
  endReply(reply: readonly Turn[], ending: TurnEnding): void {
    this.setOpenTurn(undefined, reply);
    const last: TurnRecord | undefined = reply.at(-1);
    if (last) last.ending = ending;
    this.publish(reply);
  }

  /** Records that a turn, as it shows now, is this prompt of ours, or with nothing, that it is not. */
  setSent(turn: Turn, sent: SentPrompt | undefined): void {
    const shown = textOf(turn.content.blocks);
    if (sent && turn.sent?.shown === shown) return;
    (turn as TurnRecord).sent = sent && { ...sent, shown };
    this.publish([turn]);
  }

  setModel(reply: readonly Turn[], model: string): void {
    const changed = reply.filter((turn) => turn.model !== model);
    for (const record of changed as TurnRecord[]) record.model = model;
    if (changed.length > 0) this.publish(changed);
  }

  /** Keeps what was fetched for one of a turn's partial blocks. */
  completeBlock(turn: Turn, partial: Block, fetched: Block): void {
    const record: TurnRecord = turn;
    record.fetched = new Map(turn.fetched).set(withoutRefs(partial), fetched);
    this.publish([turn]);
  }

  /** Puts the model's own Markdown in place of a turn's text, for as long as the page shows the same words. */
  restoreText(turn: Turn, text: string): void {
    const record: TurnRecord = turn;
    const shown = textOf(turn.content.blocks);
    if (shown === text || turn.content.blocks.length !== 1) return;
    record.restored = { text, shown: wordingOf(shown) };
    this.publish([turn]);
  }

  /** Takes in changes within the mounted turns. Returns false, having done nothing, if they need a full merge. */
  update(turns: MountedTurn[]): boolean {
    const pairs = turns.map((turn) => [this.byElement.get(turn.element), turn] as const);
    if (!pairs.every(([record, turn]) => record && turn.blocks.length > 0 && alike(record, identityOf(turn))))
      return false;
    for (const [record, turn] of pairs) if (record) this.take(record, turn);
    this.publishRedrawn();
    return true;
  }

  /** For each of these turns, the index of the known turn that it is, or -1. */
  match(turns: MountedTurn[]): number[] {
    return align(this.records, turns.map(identityOf), this.start);
  }

  /** Turns that match nothing follow the known ones when `append` is set, and otherwise replace them. */
  merge(turns: MountedTurn[], matches: number[], append = false): void {
    const { records: known, extent } = this;
    const merged: TurnRecord[] = [];
    let next = 0;
    let fresh: TurnRecord[] = [];
    // A known turn that is absent has only been unmounted, and stays. A new turn in its place is another branch.
    const closeGap = (until: number) => {
      const passed = known.slice(next, until);
      if (fresh.length > 0 && next === 0 && known.length > 0 && !append)
        extent.fromStart &&= passed.length > 0 && until === known.length && this.start === 0;
      if (fresh.length > 0 && passed.length > 0 && until < known.length) extent.whole = false;
      for (const record of fresh.length === 0 ? passed : append ? [...passed, ...fresh] : fresh) merged.push(record);
      fresh = [];
      next = until + 1;
    };
    const now = Date.now();
    this.unmount();
    turns.forEach((turn, at) => {
      const index = matches[at] ?? -1;
      const record = this.take(known[index] ?? this.create(turn, now), turn);
      if (index === -1) return void fresh.push(record);
      closeGap(index);
      merged.push(record);
    });
    closeGap(known.length);
    this.records = merged;
    extent.whole &&= extent.fromStart;
    if (turns.length > 0) this.start = merged.findIndex(({ mounted }) => mounted);
    this.publishRedrawn();
  }

  unmount(): void {
    for (const record of this.byElement.values()) record.mounted = false;
    this.byElement = new Map();
  }

  /** Forgets the turns after the last mounted one, which the page has shown to be the end. */
  dropUnmountedTail(): void {
    const last = this.records.findLastIndex(({ mounted }) => mounted);
    if (last >= 0) this.records = this.records.slice(0, last + 1);
  }

  private publish(turns: readonly Turn[]): void {
    this.onEdit({ transcript: this, turns, redrawn: false });
  }

  private publishRedrawn(): void {
    if (this.redrawn.length > 0) this.onEdit({ transcript: this, turns: this.redrawn.splice(0), redrawn: true });
  }

  private create(turn: MountedTurn, seenAt: number): TurnRecord {
    return {
      element: turn.element,
      id: turn.id,
      role: turn.role,
      get signature() {
        return lazySignature(this.content);
      },
      key: String(++this.keys),
      ref: turn.ref,
      content: { blocks: [] },
      mounted: true,
      revision: 0,
      seenAt,
      fetched: new Map(),
    };
  }

  private take(record: TurnRecord, turn: MountedTurn): TurnRecord {
    const { blocks, thinking } = turn;
    if (record.content.blocks !== blocks) {
      const content = { blocks, thinking };
      if (record.role !== turn.role || record.id !== turn.id || differs(record.content, content)) {
        record.revision++;
        if (record.restored && !standsFor(record.restored, blocks)) record.restored = undefined;
        this.redrawn.push(record);
      }
      Object.assign(record, { element: turn.element, id: turn.id, role: turn.role, ref: turn.ref, content });
    }
    record.mounted = true;
    this.byElement.set(turn.element, record);
    return record;
  }
}

/** The page may draw the same words again, or catch up with the stream. Any other change makes it the authority. */
function standsFor({ text, shown }: NonNullable<Turn["restored"]>, blocks: readonly Block[]): boolean {
  const wording = wordingOf(textOf(blocks));
  return blocks.length === 1 && wording.startsWith(shown) && wordingOf(text).startsWith(wording);
}

/** Content as JSON that stays the same when the site draws it anew. */
export function withoutRefs(content: TurnContent | Block): string {
  return JSON.stringify(content, (key, value: unknown) => (key === "ref" ? undefined : value));
}

/** A turn's blocks, with its own Markdown if that is known, and what has been fetched in place of the partial ones. */
export function blocksOf({ content, fetched, restored }: Turn): Block[] {
  if (restored) return [{ type: "text", text: restored.text, ref: content.blocks[0]?.ref }];
  return content.blocks.map((block) => (block.partial && fetched.get(withoutRefs(block))) || block);
}

/** Whether a turn is still being written, or is known or feared to lack its end. */
export function isIncomplete({ open, ending }: Turn): boolean {
  return Boolean(open) || ending === "cut" || ending === "unconfirmed";
}
