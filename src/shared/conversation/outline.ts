import type { Block } from "../content";
import type { Conversation, StoredTurn } from "../methods/archive";

export interface Section {
  turn: StoredTurn;
  /** The turn's speaker and, for an edited or regenerated version, its place in the thread. */
  heading: string;
}

export const notes = {
  gap: "Earlier turns were not captured.",
  cut: "Partial: this turn was cut short.",
  block: "Partial: the page showed only part of this.",
};

/** What to call a canvas block in a document, and what to say if it is partial. */
export function canvasWording({ kind }: Extract<Block, { type: "canvas" }>): { label: string; partial: string } {
  if (kind === "file") return { label: "File", partial: "Partial: the archive doesn't have this file." };
  if (kind === "unknown") return { label: "Unknown content", partial: "Partial: this is kept as the export has it." };
  return { label: "Artifact", partial: notes.block };
}

/** The thread last seen on the site, and then every other version of its turns. */
export function outlineOf({ turns, thread }: Conversation): { thread: Section[]; versions: Section[] } {
  const current = new Set(thread);
  const depths = new Map<string | null, number>();
  const outline = { thread: [] as Section[], versions: [] as Section[] };
  for (const turn of turns) {
    const depth = (depths.get(turn.parent_id) ?? 0) + 1;
    depths.set(turn.id, depth);
    const speaker = turn.role === "user" ? "You" : "Assistant";
    if (current.has(turn.id)) outline.thread.push({ turn, heading: speaker });
    else outline.versions.push({ turn, heading: `${speaker}, another version of turn ${depth}` });
  }
  return outline;
}
