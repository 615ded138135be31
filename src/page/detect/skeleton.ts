import type { SkeletonNode } from "../../shared/page-calls/meaning";

const maxNodes = 20_000;
const maxValueLength = 1000;

/** The elements at and below `root` in page order, with their attributes. Of a text, only its place is given. */
export function skeleton(root: Element): SkeletonNode[] {
  const nodes: SkeletonNode[] = [];
  const visit = (node: Node, depth: number): void => {
    if (nodes.length >= maxNodes) return;
    if (node instanceof Text && node.data.trim()) nodes.push({ depth, tag: "#text" });
    else if (node instanceof ShadowRoot) nodes.push({ depth, tag: "#shadow-root" });
    else if (node instanceof Element && !/^(head|script|style|noscript|template)$/.test(node.localName)) {
      const values = [...node.attributes].map(({ name, value }) => [name, value.slice(0, maxValueLength)] as const);
      const hidden = getComputedStyle(node).display === "none" || undefined;
      nodes.push({ depth, tag: node.localName, attributes: Object.fromEntries(values), hidden });
      if (node.shadowRoot) visit(node.shadowRoot, depth + 1);
    } else return;
    for (const child of node.childNodes) visit(child, depth + 1);
  };
  visit(root, 0);
  return nodes;
}
