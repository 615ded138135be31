import { absorb } from "./absorb";
import { bestMatch, compare, haveSameId, weightOf } from "./likeness";
import { pathTo, type IncomingTurn, type Turn } from "./turn";

/** This much matching text is taken for the same place in a conversation, even if what follows differs. */
const tellingWeight = 24;

/** One conversation's turns while they are being merged. Pieces that can't be placed yet hang from loose roots. */
export class Tree {
  readonly turns = new Set<Turn>();
  readonly roots: Turn[] = [];
  /** Maps each turn that proved to be a duplicate to the turn that it was merged into. */
  readonly folded = new Map<Turn, Turn>();
  head: Turn | null = null;
  private lastSerial = 0;

  add(seen: IncomingTurn, parent: Turn | null, loose = false, serial = this.lastSerial + 1): Turn {
    const { role, siteId, visit, createdAt, complete, blocks, thinking, model } = seen;
    const place = { serial, parent, children: [], loose };
    const turn = { role, siteId, visit, createdAt, complete, blocks, thinking, model, ...place };
    this.lastSerial = Math.max(this.lastSerial, serial);
    this.turns.add(turn);
    this.under(parent).push(turn);
    return turn;
  }

  /** The turns that a new turn under this parent could be. */
  versionsUnder(parent: Turn | null): Turn[] {
    return this.under(parent).filter((turn) => !turn.loose);
  }

  /** The turn itself, or the one that it was folded into. */
  current(turn: Turn): Turn {
    const into = this.folded.get(turn);
    return into ? this.current(into) : turn;
  }

  /** Seeing the earlier part of a thread again doesn't shorten it. */
  reach(turn: Turn): void {
    const last = this.current(turn);
    if (!pathTo(this.head).includes(last)) this.head = last;
  }

  /** Moves a turn and all below it, and merges them with what is already there. */
  graft(turn: Turn, parent: Turn | null): Turn {
    const others = this.versionsUnder(parent).filter((other) => other !== turn);
    const twin = others.find((other) => areTwins(other, turn));
    this.move(turn, parent, false);
    return twin ? this.fold(twin, turn) : turn;
  }

  /** Places each loose piece whose first turns now show up elsewhere in the tree. */
  joinLoose(): void {
    for (let joined = true; joined;) {
      joined = false;
      for (const root of this.roots.filter((turn) => turn.loose).reverse()) {
        const twin = this.placeOf(root);
        if (!twin) continue;
        this.move(root, twin.parent, twin.loose);
        this.fold(twin, root);
        joined = true;
        break;
      }
    }
  }

  private placeOf(root: Turn): Turn | undefined {
    const thread = new Set(pathTo(this.head));
    let best: { turn: Turn; score: number } | undefined;
    for (const turn of this.turns) {
      if (!areTwins(turn, root) || pathTo(turn)[0] === root) continue;
      const { length, weight, diverges } = overlap(turn, root);
      const named = haveSameId(turn, root);
      // A short match proves little, since a conversation can hold the same prompt, such as "continue", twice.
      if (!named && (weight === 0 || (diverges && length < 3 && weight < tellingWeight))) continue;
      // Sites show the end of a conversation, so the latest of equal places wins.
      const score = (named ? Infinity : length * 4) + (diverges ? 0 : 2) + (thread.has(turn) ? 1 : 0);
      if (!best || score >= best.score) best = { turn, score };
    }
    return best?.turn;
  }

  /** Of two duplicates the older is kept, because exports and callers may already use its id. */
  private fold(first: Turn, second: Turn): Turn {
    const pairs: [Turn, Turn][] = [[first, second]];
    for (const pair of pairs) {
      const [kept, dropped] = byAge(this.current(pair[0]), this.current(pair[1]));
      if (kept === dropped) continue;
      absorb(kept, dropped, compare(kept, dropped));
      const before = [...kept.children];
      for (const child of Array.from(dropped.children)) {
        const twin = before.find((other) => areTwins(other, child));
        this.move(child, kept, false);
        if (twin) pairs.push([twin, child]);
      }
      this.detach(dropped);
      this.turns.delete(dropped);
      this.folded.set(dropped, kept);
      if (this.head === dropped) this.head = kept;
    }
    return this.current(first);
  }

  private move(turn: Turn, parent: Turn | null, loose: boolean): void {
    this.detach(turn);
    Object.assign(turn, { parent, loose });
    this.under(parent).push(turn);
  }

  private detach(turn: Turn): void {
    const siblings = this.under(turn.parent);
    siblings.splice(siblings.indexOf(turn), 1);
  }

  private under(parent: Turn | null): Turn[] {
    return parent ? parent.children : this.roots;
  }
}

const byAge = (a: Turn, b: Turn): [Turn, Turn] => (a.serial <= b.serial ? [a, b] : [b, a]);

function areTwins(a: Turn, b: Turn): boolean {
  return a !== b && compare(...byAge(a, b)) !== "different";
}

/** How far two turns' descendants go on matching. */
function overlap(first: Turn, second: Turn): { length: number; weight: number; diverges: boolean } {
  let [length, weight] = [0, 0];
  for (let [a, b] = [first, second]; ;) {
    length++;
    weight += Math.min(weightOf(a), weightOf(b)) + (a.blocks.some(({ type }) => type !== "text") ? 1 : 0);
    const options = a.children;
    const [next] = b.children.flatMap((child): [Turn, Turn][] => {
      const twin = bestMatch(options, child)?.turn ?? options.find((other) => areTwins(other, child));
      return twin ? [[twin, child]] : [];
    });
    if (!next) return { length, weight, diverges: a.children.length > 0 && b.children.length > 0 };
    [a, b] = next;
  }
}
