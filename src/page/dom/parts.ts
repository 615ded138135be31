import type { PageConfig, Part } from "../../shared/config";
import type { Changes } from "./changes";
import { isValidSelector, queryAll } from "./query";
import { pageOrder } from "./tree";

interface Matches {
  list: Element[];
  set: Set<Element>;
}

const none: Element[] = [];

/**
 * The elements that a config's selectors match. The page is searched for a selector again only after a change that
 * affects it, so a streamed update costs the same in a thread of any length.
 */
export class Parts {
  readonly config: PageConfig;
  /** The parts that have a selector which the browser cannot parse. */
  readonly invalid: readonly Part[];
  private readonly cache = new Map<string, Matches>();

  constructor(
    config: PageConfig,
    private readonly shadowRoots: ReadonlySet<ShadowRoot>,
  ) {
    const entries = Object.entries(config.selectors) as [Part, string[]][];
    this.invalid = entries.filter(([, list]) => !list.every(isValidSelector)).map(([part]) => part);
    this.config = {
      ...config,
      selectors: Object.fromEntries(entries.map(([part, list]) => [part, list.filter(isValidSelector)])),
    };
  }

  selectors(part: Part): string[] {
    return this.config.selectors[part] ?? [];
  }

  /** The matches of the part's first selector that has any. The same array comes back until they change. */
  all(part: Part): Element[] {
    for (const selector of this.selectors(part)) {
      const { list } = this.matches(selector);
      if (list.length > 0) return list;
    }
    return none;
  }

  /** The usable matches of the part's first selector that has any. */
  usable(part: Part, accept: (element: Element) => boolean): Element[] {
    for (const selector of this.selectors(part)) {
      const list = this.matches(selector).list.filter(accept);
      if (list.length > 0) return list;
    }
    return none;
  }

  /** The matches of all of the part's selectors. */
  everyMatch(part: Part): Element[] {
    return [...new Set(this.selectors(part).flatMap((selector) => this.matches(selector).list))];
  }

  matching(selector: string): Element[] {
    return this.matches(selector).list;
  }

  /** Drops the cached matches that these changes affect, or all of them if no changes are given. */
  invalidate(changes?: Changes): void {
    if (!changes?.touched) return this.cache.clear();
    const { touched, around, added } = changes;
    for (const [selector, matches] of this.cache) {
      const { list, set } = matches;
      const differs = (element: Element) => (element.isConnected && element.matches(selector)) !== set.has(element);
      const moved = (element: Element) => added.has(element) && set.has(element);
      // An ancestor's match can change with its contents, through :has() or :empty.
      const changed = [...new Set(selector.includes(":") ? [...touched, ...around] : touched)].filter(
        (element) => differs(element) || moved(element),
      );
      if (changed.length === 0) continue;
      const last = list.at(-1);
      const appended =
        changed.length < 50 && changed.every((element) => !set.has(element) && (!last || pageOrder(last, element) < 0));
      if (appended) {
        matches.list = list.concat(changed.sort(pageOrder));
        for (const element of changed) set.add(element);
      } else if (list.length === changed.length && changed.every((element) => set.has(element) && differs(element))) {
        this.cache.set(selector, { list: none, set: new Set() });
      } else this.cache.delete(selector);
    }
  }

  private matches(selector: string): Matches {
    let matches = this.cache.get(selector);
    if (!matches) {
      const list = queryAll(document, selector, this.shadowRoots).filter((element) => element.isConnected);
      matches = { list, set: new Set(list) };
      this.cache.set(selector, matches);
    }
    return matches;
  }
}
