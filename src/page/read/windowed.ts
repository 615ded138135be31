import { selfAndAncestors } from "../dom/tree";
import { codeText } from "./code";
import { waitUntilStable } from "./wait-until-stable";

const stepMs = 2000;
const limitMs = 25_000;

/** Notes how far everything around an element is scrolled, and returns a function that restores it. */
export function rememberScroll(element: Element): () => void {
  const positions = [...selfAndAncestors(element)].map((box) => ({ box, top: box.scrollTop, left: box.scrollLeft }));
  return () => positions.forEach(({ box, top, left }) => box.scrollTo({ top, left, behavior: "instant" }));
}

/** The full text of each editor that could be scrolled through, by the element that holds its lines. */
export async function wholeCode(editors: Element[]): Promise<Map<Element, string>> {
  const texts = new Map<Element, string>();
  const deadline = performance.now() + limitMs;
  // Monaco draws its own scrollbar and can't be moved this way, so its blocks stay partial.
  for (const lines of editors.filter((editor) => editor.classList.contains("cm-content"))) {
    const restore = rememberScroll(lines);
    const text = await scrollThrough(lines, deadline).finally(restore);
    if (text !== undefined) texts.set(lines, text);
  }
  return texts;
}

async function scrollThrough(lines: Element, deadline: number): Promise<string | undefined> {
  const isLine = (row: Element | null | undefined): row is Element => Boolean(row && !row.matches(".cm-gap"));
  const topOf = (row: Element) => row.getBoundingClientRect().top - lines.getBoundingClientRect().top;
  const texts: string[] = [];
  let last: { row: Element; top: number } | undefined;

  // The last line read is the anchor: the same element if the editor kept it, otherwise the one in its place.
  const next = () => {
    if (!last) return isLine(lines.firstElementChild) ? lines.firstElementChild : undefined;
    const { row, top } = last;
    const same = (other: Element) => isLine(other) && codeText(other) === texts.at(-1);
    const anchor =
      row.isConnected && same(row)
        ? row
        : [...lines.children].find((other) => same(other) && Math.abs(topOf(other) - top) < 4);
    return isLine(anchor?.nextElementSibling) ? anchor.nextElementSibling : undefined;
  };

  while (performance.now() < deadline) {
    // Centred, so that the anchor stays mounted along with the lines after it.
    if (last) last.row.scrollIntoView({ block: "center", behavior: "instant" });
    else lines.scrollIntoView({ block: "start", behavior: "instant" });
    let row = await waitUntilStable(next, 0, stepMs / 8);
    if (!row && last?.row.isConnected) last.row.scrollIntoView({ block: "start", behavior: "instant" });
    row ??= await waitUntilStable(next, 0, stepMs);
    if (!row) return undefined;
    for (let line: Element | null = row; isLine(line); line = line.nextElementSibling) {
      texts.push(codeText(line));
      row = line;
    }
    const isEnd = (after: Element | null): boolean =>
      !after || (!after.clientHeight && isEnd(after.nextElementSibling));
    if (isEnd(row.nextElementSibling)) return texts.join("\n");
    last = { row, top: topOf(row) };
  }
  return undefined;
}
