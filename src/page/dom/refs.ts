const refs = new WeakMap<Element, number>();
const elements = new Map<number, WeakRef<Element>>();
const collected = new FinalizationRegistry<number>((ref) => elements.delete(ref));
let latest = 0;

/** A number that names this element to main for as long as the element lives. */
export function refOf(element: Element): number {
  let ref = refs.get(element);
  if (ref === undefined) {
    ref = ++latest;
    refs.set(element, ref);
    elements.set(ref, new WeakRef(element));
    collected.register(element, ref);
  }
  return ref;
}

/** The element, if it is still in the page. */
export function elementOf(ref: number): Element | undefined {
  const element = elements.get(ref)?.deref();
  return element?.isConnected ? element : undefined;
}

/** Throws "gone" if the element has left the page. */
export function requireElement(ref: number): Element {
  const element = elementOf(ref);
  if (!element) throw new Error("gone");
  return element;
}
