import { lineage, parentOf, shadowRootsIn } from "./dom";

/** What happened in the page since the last look, in a size that follows the change and not the page. */
export interface Changes {
  /** The elements whose own children, text or attributes changed, with all their ancestors. */
  around: Set<Element>;
  /** Elements that were added or removed, or whose attributes or an ancestor's changed. Absent if there are very many. */
  touched?: Set<Element>;
  added: Set<Element>;
}

const observed = { subtree: true, childList: true, characterData: true, attributes: true };
const mostTouched = 3000;

/** Watches the document and its open shadow roots. */
export class PageChanges {
  readonly shadowRoots = new Set<ShadowRoot>();
  private readonly observer = new MutationObserver((records) => this.note(records));
  private targets = new Set<Element>();
  private subtrees = new Set<Element>();
  private restyled = new Set<Element>();
  private added = new Set<Element>();

  constructor(private readonly onChange: () => void) {
    this.watch(document);
    this.findShadowRoots();
  }

  /** A shadow root can be attached without any mutation, so now and then the whole page is searched. */
  findShadowRoots(): void {
    for (const root of this.shadowRoots) if (!root.isConnected) this.shadowRoots.delete(root);
    for (const root of shadowRootsIn(document)) this.watch(root);
  }

  take(): Changes {
    this.note(this.observer.takeRecords());
    const around = new Set<Element>();
    for (const target of this.targets) {
      for (const element of lineage(target)) {
        if (around.has(element)) break;
        around.add(element);
      }
    }
    const changes = { around, touched: this.touched(), added: this.added };
    [this.targets, this.subtrees, this.restyled, this.added] = [new Set(), new Set(), new Set(), new Set()];
    if (!changes.touched) this.findShadowRoots();
    return changes;
  }

  private touched(): Set<Element> | undefined {
    const touched = new Set(this.restyled);
    const pending: (Element | ShadowRoot)[] = [...this.subtrees];
    for (const root of pending) {
      const inside = root.querySelectorAll("*");
      if (touched.size + inside.length > mostTouched) return undefined;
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
      if (this.shadowRoots.has(root)) return;
      this.shadowRoots.add(root);
    }
    this.observer.observe(root, observed);
    // These change what shows without a mutation.
    for (const type of ["load", "transitionend", "animationend"]) root.addEventListener(type, this.noteEvent, true);
  }

  private readonly noteEvent = ({ target }: Event): void => {
    if (target instanceof Element) this.targets.add(target);
    this.onChange();
  };

  private note(records: MutationRecord[]): void {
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
