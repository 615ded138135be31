import type { Role } from "../../../shared/content";
import type { KeptBlock } from "../store/blocks";

/** A turn as one source gives it: a pane, an official export, or the archive. */
export interface IncomingTurn {
  role: Role;
  siteId: string | null;
  /** The visit that saw this text; null for an export. */
  visit: number | null;
  createdAt: number | null;
  complete: boolean;
  blocks: KeptBlock[];
  thinking: string | null;
  model: string | null;
}

export interface Turn extends IncomingTurn {
  /** Counts up within a conversation, in the order that turns were first stored. */
  serial: number;
  parent: Turn | null;
  children: Turn[];
  /** It has no parent, yet is not known to be the conversation's first turn. */
  loose: boolean;
}

export const isWhole = (turn: IncomingTurn) => turn.complete && !turn.blocks.some((block) => block.partial);

/** For a prompt of ours: what we sent, and what the page showed. */
export function sentPromptOf({ blocks: [first] }: IncomingTurn): { prompt: string; shown: string } | undefined {
  return first?.type === "text" && first.shown !== undefined
    ? { prompt: first.text, shown: first.shown || first.text }
    : undefined;
}

/** From the root down to this turn. */
export function pathTo<Node extends { parent: Node | null }>(turn: Node | null): Node[] {
  const path: Node[] = [];
  for (let at = turn; at; at = at.parent) path.push(at);
  return path.reverse();
}
