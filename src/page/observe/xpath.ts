function nodesAt(xpath: string): Node[] {
  const found = document.evaluate(xpath, document, null, XPathResult.ORDERED_NODE_SNAPSHOT_TYPE);
  return Array.from({ length: found.snapshotLength }, (_, at) => found.snapshotItem(at) ?? []).flat();
}

/** The elements that an XPath selects, or whose text or attributes it selects. XPath doesn't enter shadow roots. */
export function elementsAt(xpath: string): Set<Element> {
  const elementOf = (node: Node) =>
    node instanceof Element ? node : node instanceof Attr ? node.ownerElement : node.parentElement;
  return new Set(nodesAt(xpath).flatMap((node) => elementOf(node) ?? []));
}

/** Why an XPath can't be used. Frameworks mirror a password into `value`, where `starts-with` would spell it out. */
export function xpathFault(xpath: string): string | undefined {
  const rest = xpath
    .replace(/"[^"]*"|'[^']*'/g, "''")
    .replace(/\s+/g, "")
    .replace(/(?<=\[|and|or)@value=''/g, "");
  if (/(@|attribute::)(\*|node\(|value)/i.test(rest))
    return `"${xpath}" tests part of a value, which could spell out a password`;
  try {
    nodesAt(xpath);
    return undefined;
  } catch {
    return `"${xpath}" is not an XPath expression that selects elements`;
  }
}
