import { randomUUID } from "node:crypto";
import type { Block, TurnContent } from "../../shared/content";
import type { Reading } from "../../shared/page-calls/chat";
import { align, alike, signatureOf, type Sighting } from "./alignment";

/** A mounted turn. `element` tells documents apart, which `ref` alone doesn't. */
export type Mounted = Reading & { element: string };

export interface Entry extends Sighting {
  key: string;
  ref: number;
  content: TurnContent;
  mounted: boolean;
  /** Goes up whenever the content changes. */
  revision: number;
  /** The reply was stopped, refused or broken off. */
  cut?: boolean;
  /** What was fetched for its partial blocks, by the block as the page gave it. */
  fetched: Map<string, Block>;
}

const sightingOf = (turn: Mounted): Sighting => ({
  element: turn.element,
  id: turn.id,
  role: turn.role,
  signature: signatureOf(turn),
});

/** One conversation as a pane has seen it, including the turns that the site has unmounted since. */
export class Transcript {
  readonly visit = randomUUID();
  readonly enteredAt = Date.now();
  entries: Entry[] = [];
  /** The first entry is known to be the conversation's first turn. */
  fromStart = false;
  /** Nothing is missing from the first turn to the last. */
  whole = false;
  temporary = false;
  /** Until then, these turns may yet turn out to belong to another URL. */
  doubtedUntil = 0;
  title = "";
  private byElement = new Map<string, Entry>();
  private start = 0;
  private keys = 0;
  private readonly changed = new Set<Entry>();

  constructor(
    public url: string,
    public siteId: string | undefined,
  ) {}

  /** The entries that are new or have changed since the last call. */
  takeChanged(): Entry[] {
    const entries = [...this.changed];
    this.changed.clear();
    return entries;
  }

  /** Takes in changes within the mounted turns. Returns false, having done nothing, if they need a full merge. */
  update(turns: Mounted[]): boolean {
    const pairs = turns.map((turn) => [this.byElement.get(turn.element), turn] as const);
    if (!pairs.every(([entry, turn]) => entry && turn.blocks.length > 0 && alike(entry, sightingOf(turn))))
      return false;
    for (const [entry, turn] of pairs) if (entry) this.take(entry, turn);
    return true;
  }

  /** Which entry each of these turns is, or -1. */
  match(turns: Mounted[]): number[] {
    return align(this.entries, turns.map(sightingOf), this.start);
  }

  /** Turns that match nothing follow the entries when `append` is set, and otherwise replace them. */
  merge(turns: Mounted[], matches: number[], append = false): void {
    const known = this.entries;
    const merged: Entry[] = [];
    let next = 0;
    let fresh: Entry[] = [];
    // Absence deletes nothing, but a new turn in a known turn's place is another branch.
    const closeGap = (until: number) => {
      const passed = known.slice(next, until);
      if (fresh.length > 0 && next === 0 && known.length > 0 && !append)
        this.fromStart &&= passed.length > 0 && until === known.length && this.start === 0;
      if (fresh.length > 0 && passed.length > 0 && until < known.length) this.whole = false;
      for (const entry of fresh.length === 0 ? passed : append ? [...passed, ...fresh] : fresh) merged.push(entry);
      fresh = [];
      next = until + 1;
    };
    this.unmount();
    turns.forEach((turn, at) => {
      const index = matches[at] ?? -1;
      const entry = this.take(known[index] ?? this.create(turn), turn);
      if (index === -1) return void fresh.push(entry);
      closeGap(index);
      merged.push(entry);
    });
    closeGap(known.length);
    this.entries = merged;
    this.whole &&= this.fromStart;
    if (turns.length > 0) this.start = merged.findIndex(({ mounted }) => mounted);
  }

  unmount(): void {
    for (const entry of this.byElement.values()) entry.mounted = false;
    this.byElement = new Map();
  }

  /** Forgets the turns after the last mounted one, which the page has shown to be the end. */
  dropUnmountedTail(): void {
    const last = this.entries.findLastIndex(({ mounted }) => mounted);
    if (last >= 0) this.entries = this.entries.slice(0, last + 1);
  }

  private create(turn: Mounted): Entry {
    return {
      ...sightingOf(turn),
      key: String(++this.keys),
      ref: turn.ref,
      content: { blocks: [] },
      mounted: true,
      revision: 0,
      fetched: new Map(),
    };
  }

  private take(entry: Entry, turn: Mounted): Entry {
    const { blocks, thinking } = turn;
    const untouched = entry.content.blocks === blocks;
    if (
      !untouched &&
      (entry.role !== turn.role ||
        entry.id !== turn.id ||
        withoutRefs(entry.content) !== withoutRefs({ blocks, thinking }))
    ) {
      entry.revision++;
      this.changed.add(entry);
    }
    if (!untouched) Object.assign(entry, sightingOf(turn), { ref: turn.ref, content: { blocks, thinking } });
    entry.mounted = true;
    this.byElement.set(turn.element, entry);
    return entry;
  }
}

/** Content as JSON that stays the same when the site draws it anew. */
export function withoutRefs(content: TurnContent | Block): string {
  return JSON.stringify(content, (key, value: unknown) => (key === "ref" ? undefined : value));
}

/** An entry's blocks, with what has been fetched in place of the partial ones. */
export function blocksOf({ content, fetched }: Entry): Block[] {
  return content.blocks.map((block) => (block.partial && fetched.get(withoutRefs(block))) || block);
}
