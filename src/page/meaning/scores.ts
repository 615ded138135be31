import { sure } from "../../shared/meaning";

export interface Scored {
  element: Element;
  score: number;
}

const clearLead = 0.15;

/** The sum of the weights whose evidence holds. */
export function weigh(...evidence: [holds: unknown, weight: number][]): number {
  return Math.round(evidence.reduce((sum, [holds, weight]) => sum + (holds ? weight : 0), 0) * 100) / 100;
}

export function ranked<Entry extends { score: number }>(entries: Entry[]): Entry[] {
  return entries.filter(({ score }) => score > 0).sort((a, b) => b.score - a.score);
}

/** The first of a ranked list, if it is good enough and clearly ahead. */
export function winner<Entry extends { score: number }>([first, second]: Entry[]): Entry | undefined {
  return first && first.score >= sure && first.score - (second?.score ?? 0) >= clearLead - 0.001 ? first : undefined;
}
