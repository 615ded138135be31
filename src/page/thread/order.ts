import { mentions } from "../../shared/echo";
import { isColumnReverse } from "../dom/layout";
import { contains, parentOf, selfAndAncestors } from "../dom/tree";
import { visibleText } from "../dom/visible-text";

/** Puts a thread's turns oldest first, on a site whose markup has the newest first. */
export class ThreadOrder {
  /** Unknown until an exchange has shown where the site puts a prompt. */
  private reversed?: boolean;
  private expected?: { prompt: string; before: Set<Element> };

  get newestFirst(): boolean | undefined {
    return this.reversed;
  }

  /** Has no effect if this document has already shown its order. */
  assumeNewestFirst(): void {
    this.reversed ??= true;
  }

  expect(prompt: string | undefined, turns: Element[]): void {
    this.expected = prompt === undefined ? undefined : { prompt, before: new Set(turns) };
  }

  /** Learns from where our prompt has come among the turns, which are in page order. */
  learnFrom(turns: Element[]): void {
    if (!this.expected) return;
    const { prompt, before } = this.expected;
    const isOurs = (turn?: Element) => turn !== undefined && mentions(visibleText(turn), prompt);
    const fresh = turns.filter((turn) => !before.has(turn));
    // Older turns that load on scrolling are also added at the top, but more than two at once or replacing others.
    if (fresh.length === 0 || fresh.length > 2 || turns.length - fresh.length < before.size) return;
    if (before.size === 0) {
      if (fresh.length === 2 && isOurs(fresh[0]) && !isOurs(fresh[1]) && isColumnReverse(listOf(fresh)))
        this.reversed = false;
    } else if (fresh.at(-1) === turns.at(-1)) this.reversed = false;
    else if (fresh.some(isOurs)) this.reversed = fresh[0] === turns[0];
  }

  /** The same array comes back if page order is right. */
  arrange(elements: Element[], prompts: Element[]): Element[] {
    const list = this.reversed === false ? undefined : listOf(elements);
    if (!list || !(this.reversed || isColumnReverse(list))) return elements;
    const rowOf = (element?: Element) => [...selfAndAncestors(element)].find((at) => parentOf(at) === list);
    const asking = new Set(prompts.map(rowOf));
    const rows = split(elements, (element, previous) => rowOf(element) !== rowOf(previous));
    if (isColumnReverse(list)) return rows.reverse().flat();
    // Exchanges are reversed as wholes, with each reply still after its prompt, so the prompts have to be known.
    if (prompts.length === 0) return elements;
    return split(rows, ([first]) => asking.has(rowOf(first)))
      .reverse()
      .flat(2);
  }
}

/** The innermost element around all of two or more turns. */
function listOf(turns: Element[]): Element | undefined {
  const last = turns.length > 1 ? turns.at(-1) : undefined;
  return last && [...selfAndAncestors(turns[0])].find((at) => contains(at, last));
}

function split<Item>(items: Item[], startsGroup: (item: Item, previous?: Item) => boolean): Item[][] {
  const groups: Item[][] = [];
  for (const [at, item] of items.entries()) {
    if (at === 0 || startsGroup(item, items[at - 1])) groups.push([]);
    groups.at(-1)?.push(item);
  }
  return groups;
}
