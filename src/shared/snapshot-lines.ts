import type { ElementInfo } from "./methods/observe";
import type { SnapshotNode } from "./page-calls/observe";

/** `button "Save" [kqzt12] disabled`. Text is quoted as JSON, so that a page can't forge a line. */
export function lineOf({ role, name, ref, states = [], value, url, text }: ElementInfo, longest = Infinity): string {
  const quote = (words: string) => JSON.stringify(words.length > longest ? `${words.slice(0, longest)}…` : words);
  const parts = [
    role.replace(/[^\w-]/g, ""),
    name && quote(name),
    `[${ref}]`,
    ...states,
    value && `value=${quote(value)}`,
    url && `url=${quote(url)}`,
    text && `text=${quote(text)}`,
  ];
  return parts.filter(Boolean).join(" ");
}

/** Shortens long texts first, then leaves out the middle: a chat's composer and latest turn are at the end. */
export function outline(nodes: SnapshotNode[], maxChars: number): { snapshot: string; truncated: boolean } {
  let lines: string[] = [];
  for (const longest of [Infinity, 1000, 200, 60]) {
    lines = nodes.map((node) => `${"  ".repeat(node.depth)}${lineOf(node, longest)}`);
    const snapshot = lines.join("\n");
    if (snapshot.length <= maxChars) return { snapshot, truncated: longest !== Infinity };
  }
  const note = (count: number) => `… ${count} lines left out; narrow the snapshot or raise max_chars`;
  const half = (maxChars - note(lines.length).length) / 2;
  const fitting = (list: string[]) => {
    let room = half;
    return list.filter((line) => (room -= line.length + 1) >= 0);
  };
  const [head, tail] = [fitting(lines), fitting([...lines].reverse()).reverse()];
  return { snapshot: [...head, note(lines.length - head.length - tail.length), ...tail].join("\n"), truncated: true };
}
