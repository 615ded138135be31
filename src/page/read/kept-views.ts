import type { Changes } from "../dom/changes";
import { some, type View } from "./view";

const blockTag = /^(p|h[1-6]|ul|ol|li|blockquote|table|tr|pre|div|section)$/;

/**
 * What was read of each block of a long turn, for as long as no mutation touches that block. A style can change with no
 * mutation there, so a reading that used these has to be followed by one that doesn't.
 */
export class KeptViews {
  private views = new WeakMap<Element, View>();

  private count = 0;

  /** How many times a kept view has stood in for its block. */
  get reused(): number {
    return this.count;
  }

  /** Forgets the blocks that these changes affect, or all of them if no changes are given. */
  forget(changes?: Changes): void {
    if (!changes?.touched) this.views = new WeakMap();
    else for (const element of [...changes.around, ...changes.touched]) this.views.delete(element);
  }

  /** `found` is what the scan collects on the side. A block that adds to it is read every time. */
  viewOf(element: Element, found: object, read: () => View | undefined): View | undefined {
    const kept = this.views.get(element);
    if (kept) this.count++;
    if (kept || !blockTag.test(element.localName)) return kept ?? read();
    const tally = () =>
      Object.values(found)
        .map((value: unknown) => (Array.isArray(value) ? value.length : Boolean(value)))
        .join();
    const before = tally();
    const view = read();
    // A checkbox is ticked without a mutation, and is taken out of its view when its list is written.
    const isPlain = (view?.kind === "box" || view?.kind === "code") && !some(view, ({ kind }) => kind === "checkbox");
    if (isPlain && tally() === before) this.views.set(element, view);
    return view;
  }
}
