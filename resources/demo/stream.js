/** Copies `source`'s children into `target` a few words at a time, yielding after each piece. */
export function* pieces(source, target) {
  for (const node of source.childNodes) {
    if (node.nodeType === Node.TEXT_NODE) {
      const text = target.appendChild(new Text());
      for (const piece of node.data.match(/(\s*\S+){1,3}|\s+/g) ?? []) yield text.appendData(piece);
    } else if (node.matches("math, tr, img, .artifact, .code-header")) yield target.append(node.cloneNode(true));
    else yield* pieces(node, target.appendChild(node.cloneNode()));
  }
}
