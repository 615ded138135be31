/** The parent element, or the host for a child of a shadow root. */
export function parentOf(node: Node): Element | undefined {
  const parent = node.parentNode;
  return parent instanceof ShadowRoot ? parent.host : (node.parentElement ?? undefined);
}

/** The element and its ancestors, innermost first. */
export function* selfAndAncestors(element: Element | undefined): Generator<Element> {
  for (; element; element = parentOf(element)) yield element;
}

export function closest(element: Element | undefined, selector: string): Element | undefined {
  for (const candidate of selfAndAncestors(element)) if (candidate.matches(selector)) return candidate;
  return undefined;
}

/** Whether `inner` is `outer` or inside it. */
export function contains(outer: Element, inner: Element): boolean {
  for (const candidate of selfAndAncestors(inner)) if (candidate === outer) return true;
  return false;
}

/** Sorts elements into page order, across shadow roots. */
export function pageOrder(a: Element, b: Element): number {
  if (a === b) return 0;
  if (a.getRootNode() === b.getRootNode())
    return a.compareDocumentPosition(b) & Node.DOCUMENT_POSITION_FOLLOWING ? -1 : 1;
  const [pathA, pathB] = [[...selfAndAncestors(a)].reverse(), [...selfAndAncestors(b)].reverse()];
  const fork = pathA.findIndex((element, depth) => element !== pathB[depth]);
  const [branchA, branchB] = [pathA[fork], pathB[fork]];
  if (!branchA || !branchB) return pathA.length - pathB.length;
  if (branchA.parentNode === branchB.parentNode) return pageOrder(branchA, branchB);
  return branchA.parentNode instanceof ShadowRoot ? -1 : 1;
}

/** Leaves out each element that is inside another of the list. */
export function outermost(elements: Element[]): Element[] {
  const all = new Set(elements);
  return elements.filter((element) => {
    for (const ancestor of selfAndAncestors(parentOf(element))) if (all.has(ancestor)) return false;
    return true;
  });
}

/** The children as they are rendered: a shadow root's in place of the host's, and what a slot was given. */
export function childrenOf(element: Element): Iterable<Node> {
  if (element.shadowRoot) return element.shadowRoot.childNodes;
  const assigned = element instanceof HTMLSlotElement ? element.assignedNodes() : [];
  return assigned.length > 0 ? assigned : element.childNodes;
}

export function childElements(element: Element): Element[] {
  return [...childrenOf(element)].filter((node) => node instanceof Element);
}

/** How many levels up from `element` the branch that also holds `other` is. */
export function distance(element: Element, other: Element): number {
  const around = new Set(selfAndAncestors(other));
  return [...selfAndAncestors(element)].findIndex((ancestor) => around.has(ancestor));
}
