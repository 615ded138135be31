/** A text node, and where it starts in a string that was joined from several. */
export interface TextPiece {
  node: Node;
  start: number;
}

/** The DOM range for a span of the joined string, which may begin in one node and end in another. */
export function rangeOf(pieces: TextPiece[], start: number, end: number): Range {
  const first = pieces.findLast((piece) => piece.start <= start);
  const last = pieces.findLast((piece) => piece.start < end);
  const range = new Range();
  if (first) range.setStart(first.node, start - first.start);
  if (last) range.setEnd(last.node, end - last.start);
  return range;
}
