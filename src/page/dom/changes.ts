import { guarded } from "./faults";
import { shadowRootsIn } from "./query";
import { parentOf, selfAndAncestors } from "./tree";

/** The DOM mutations since the last update. The size depends on how much changed, not on how large the page is. */
export interface Changes {
  /** The elements whose own children, text or attributes changed, with all their ancestors. */
  around: Set<Element>;
  /** Elements that were added or removed, or whose attributes or an ancestor's changed. Absent if there are very many. */
  touched?: Set<Element>;
  added: Set<Element>;
}

const observed = { subtree: true, childList: true, characterData: true, attributes: true };
const maxTouched = 3000;

/** Watches the document and its open shadow roots. */
export class PageChanges {
  private readonly roots = new Set<ShadowRoot>();
  private readonly observer = new MutationObserver(guarded((records) => this.record(records)));
  private targets = new Set<Element>();
  private subtrees = new Set<Element>();
  private restyled = new Set<Element>();
  private added = new Set<Element>();

  constructor(private readonly onChange: () => void) {
    this.watch(document);
    this.findShadowRoots();
  }

  get shadowRoots(): ReadonlySet<ShadowRoot> {
    return this.roots;
  }

  /** A shadow root can be attached without any mutation, so now and then the whole page is searched. */
  findShadowRoots(): void {
    for (const root of this.roots) if (!root.isConnected) this.roots.delete(root);
    for (const root of shadowRootsIn(document)) this.watch(root);
  }

  take(): Changes {
    this.record(this.observer.takeRecords());
    const around = new Set<Element>();
    for (const target of this.targets) {
      for (const element of selfAndAncestors(target)) {
        if (around.has(element)) break;
        around.add(element);
      }
    }
    const { subtrees, restyled, added } = this;
    [this.targets, this.subtrees, this.restyled, this.added] = [new Set(), new Set(), new Set(), new Set()];
    const touched = this.touched(subtrees, restyled);
    if (!touched) this.findShadowRoots();
    return { around, touched, added };
  }

  private touched(subtrees: Set<Element>, restyled: Set<Element>): Set<Element> | undefined {
    const touched = new Set(restyled);
    const pending: (Element | ShadowRoot)[] = [...subtrees];
    for (const root of pending) {
      const inside = root.querySelectorAll("*");
      if (touched.size + inside.length > maxTouched) return undefined;
      for (const element of root instanceof Element ? [root, ...inside] : inside) {
        touched.add(element);
        if (!element.shadowRoot) continue;
        this.watch(element.shadowRoot);
        pending.push(element.shadowRoot);
      }
    }
    return touched;
  }

  private watch(root: Document | ShadowRoot): void {
    if (root instanceof ShadowRoot) {
      if (this.roots.has(root)) return;
      this.roots.add(root);
    }
    this.observer.observe(root, observed);
    // An image loading or a CSS animation ending changes what is visible without any DOM mutation.
    for (const type of ["load", "transitionend", "animationend"]) root.addEventListener(type, this.recordEvent, true);
  }

  private readonly recordEvent = ({ target }: Event): void => {
    if (target instanceof Element) this.targets.add(target);
    this.onChange();
  };

  private record(records: MutationRecord[]): void {
    for (const { type, target, attributeName, addedNodes, removedNodes } of records) {
      const element =
        target instanceof Element ? target : target instanceof ShadowRoot ? target.host : parentOf(target);
      if (element) this.targets.add(element);
      // Scrollers are restyled on every frame, and selectors hardly ever look at an ancestor's style.
      if (element && type === "attributes") (attributeName === "style" ? this.restyled : this.subtrees).add(element);
      for (const node of removedNodes) if (node instanceof Element) this.subtrees.add(node);
      for (const node of addedNodes) {
        if (!(node instanceof Element)) continue;
        this.subtrees.add(node);
        this.added.add(node);
      }
    }
    if (records.length > 0) this.onChange();
  }
}
