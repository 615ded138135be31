import { pageOrder } from "./tree";

export type Query = (selector: string) => Element[];

export function isValidSelector(selector: string): boolean {
  try {
    document.createDocumentFragment().querySelector(selector);
    return true;
  } catch {
    return false;
  }
}

/** The open shadow roots at and below a node. */
export function shadowRootsIn(root: ParentNode): ShadowRoot[] {
  const hosts = [...(root instanceof Element ? [root] : []), ...root.querySelectorAll("*")];
  return hosts.flatMap(({ shadowRoot }) => (shadowRoot ? [shadowRoot, ...shadowRootsIn(shadowRoot)] : []));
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
