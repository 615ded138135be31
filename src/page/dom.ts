/** The parent as the person sees it, out of shadow roots too. */
export function parentOf(node: Node): Element | undefined {
  const parent = node.parentNode;
  return parent instanceof ShadowRoot ? parent.host : (node.parentElement ?? undefined);
}

/** The element and its ancestors, innermost first. */
export function* lineage(element: Element | undefined): Generator<Element> {
  for (; element; element = parentOf(element)) yield element;
}

export function closest(element: Element | undefined, selector: string): Element | undefined {
  for (const candidate of lineage(element)) if (candidate.matches(selector)) return candidate;
  return undefined;
}

/** Whether `inner` is `outer` or inside it. */
export function contains(outer: Element, inner: Element): boolean {
  for (const candidate of lineage(inner)) if (candidate === outer) return true;
  return false;
}

/** The open shadow roots at and below a node. */
export function shadowRootsIn(root: ParentNode): ShadowRoot[] {
  const hosts = [...(root instanceof Element ? [root] : []), ...root.querySelectorAll("*")];
  return hosts.flatMap(({ shadowRoot }) => (shadowRoot ? [shadowRoot, ...shadowRootsIn(shadowRoot)] : []));
}

/** Sorts elements into page order, across shadow roots. */
export function pageOrder(a: Element, b: Element): number {
  if (a === b) return 0;
  if (a.getRootNode() === b.getRootNode())
    return a.compareDocumentPosition(b) & Node.DOCUMENT_POSITION_FOLLOWING ? -1 : 1;
  const [pathA, pathB] = [[...lineage(a)].reverse(), [...lineage(b)].reverse()];
  const fork = pathA.findIndex((element, depth) => element !== pathB[depth]);
  const [branchA, branchB] = [pathA[fork], pathB[fork]];
  if (!branchA || !branchB) return pathA.length - pathB.length;
  if (branchA.parentNode === branchB.parentNode) return pageOrder(branchA, branchB);
  return branchA.parentNode instanceof ShadowRoot ? -1 : 1;
}

/** The matches below `root`, open shadow roots included, in page order. */
export function queryAll(
  root: ParentNode,
  selector: string,
  shadowRoots: Iterable<ShadowRoot> = shadowRootsIn(root),
): Element[] {
  const light = [...root.querySelectorAll(selector)];
  const shadow = [...shadowRoots].flatMap((shadowRoot) => [...shadowRoot.querySelectorAll(selector)]);
  return shadow.length > 0 ? [...light, ...shadow].sort(pageOrder) : light;
}

/** The matches of the first selector that has any. */
export function queryFirstOf(root: ParentNode, selectors: readonly string[] = []): Element[] {
  for (const selector of selectors) {
    const matches = queryAll(root, selector);
    if (matches.length > 0) return matches;
  }
  return [];
}

/** Leaves out each element that is inside another of the list. */
export function outermost(elements: Element[]): Element[] {
  const all = new Set(elements);
  return elements.filter((element) => {
    for (const ancestor of lineage(parentOf(element))) if (all.has(ancestor)) return false;
    return true;
  });
}

/** Whether the element is rendered. It asks for styles only, never for layout. */
export function isShown(element: Element, options: { opacity?: boolean } = {}): boolean {
  if (element.checkVisibility({ visibilityProperty: true, opacityProperty: options.opacity })) return true;
  return (
    getComputedStyle(element).display === "contents" && [...element.children].some((child) => isShown(child, options))
  );
}

/** The nearest ancestor that scrolls vertically. */
export function scrollerOf(element: Element): Element {
  for (const candidate of lineage(parentOf(element))) {
    const scrolls = /auto|scroll|overlay/.test(getComputedStyle(candidate).overflowY);
    if (scrolls && candidate !== document.body && candidate.scrollHeight > candidate.clientHeight + 1) return candidate;
  }
  return document.body.scrollHeight > document.body.clientHeight + 1 &&
    /auto|scroll/.test(getComputedStyle(document.body).overflowY) &&
    getComputedStyle(document.documentElement).overflowY !== "visible"
    ? document.body
    : (document.scrollingElement ?? document.documentElement);
}

/** Whether the element shows its last child at the top. */
export function isUpsideDown(element: Element | undefined): boolean {
  const style = element && getComputedStyle(element);
  return style?.flexDirection === "column-reverse" && style.display.endsWith("flex");
}
