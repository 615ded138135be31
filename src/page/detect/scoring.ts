import { thresholds } from "./weights";

/** An element that could be the part being looked for. */
export interface Candidate {
  element: Element;
  score: number;
}

/** Adds up the weights whose evidence holds. A number from 0 to 1 counts for that share of its weight. */
export function weigh<Name extends string>(
  table: Record<Name, number>,
  evidence: Record<NoInfer<Name>, boolean | number | undefined>,
): number {
  const names = Object.keys(table) as Name[];
  return Math.round(names.reduce((sum, name) => sum + table[name] * Number(evidence[name] ?? 0), 0) * 100) / 100;
}

export function ranked<Item extends { score: number }>(items: Item[]): Item[] {
  return items.filter(({ score }) => score > 0).sort((a, b) => b.score - a.score);
}

/** The first of a ranked list, if it is good enough and clearly ahead. */
export function winner<Item extends { score: number }>([first, second]: Item[]): Item | undefined {
  return first && first.score >= thresholds.adopt && first.score - (second?.score ?? 0) >= thresholds.lead - 0.001
    ? first
    : undefined;
}
