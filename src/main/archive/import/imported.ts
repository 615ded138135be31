import type { Block, Role } from "../../../shared/content";

/** An image, artifact or file whose contents are another file of the export. */
export interface AssetBlock {
  type: "asset";
  /** A `file` that proves to be a picture becomes an image. */
  kind: "image" | "canvas" | "file";
  /** A file id, a file name or an artifact id. */
  name: string;
  title?: string;
  /** The turn is whole without it, as a spoken turn is without its recording. */
  optional?: boolean;
}

/** One node of an export's tree. Several in a row can make one turn. */
export interface Message {
  id: string;
  parent: string | null;
  /** Absent for what the site doesn't show. */
  role?: Role;
  siteId?: string;
  time: number | null;
  blocks: (Block | AssetBlock)[];
  thinking?: string;
  model?: string;
  cut?: boolean;
  /** The text that an earlier release took from this message, by which its stored turn is known again. */
  formerText?: string;
}

export interface ImportedConversation {
  target: string;
  siteId: string;
  url: string | null;
  title: string;
  createdAt: number | null;
  updatedAt: number | null;
  messages: Message[];
  /** The message that the site showed last. */
  current?: string;
}

/** One conversation can't be read. The message says why, and quotes none of it. */
export class BadConversation extends Error {}

export const textBlocks = (text: string): Block[] => (text.trim() ? [{ type: "text", text }] : []);

export const sourceBlock = (title: string, text: string, language: string): Block => ({
  type: "canvas",
  title,
  html: "",
  source: { text, language },
});

/** Keeps content that we can't interpret as the export has it. `kind` is the export's name for it. */
export const unknownBlock = (kind: string, value: unknown): Block => ({
  type: "canvas",
  kind: "unknown",
  title: kind.slice(0, 60) || "untyped",
  html: "",
  source: { text: JSON.stringify(value, null, 2), language: "json" },
  partial: true,
});

/** Visits messages parents first, handing each the state that its parent left, so each branch replays its own edits. */
export function replay<Node extends { id: string; parent: string | null }, State>(
  nodes: readonly Node[],
  initial: State,
  visit: (node: Node, state: State) => State,
): void {
  const ids = new Set(nodes.map(({ id }) => id));
  const children = new Map<string | null, Node[]>();
  for (const node of nodes) {
    const parent = node.parent !== null && ids.has(node.parent) ? node.parent : null;
    const siblings = children.get(parent);
    if (siblings) siblings.push(node);
    else children.set(parent, [node]);
  }
  const pending = (children.get(null) ?? []).map((node): [Node, State] => [node, initial]).reverse();
  let visited = 0;
  for (let next = pending.pop(); next; next = pending.pop(), visited++) {
    const [node] = next;
    const state = visit(node, next[1]);
    for (const child of children.get(node.id)?.toReversed() ?? []) pending.push([child, state]);
    children.delete(node.id);
  }
  if (visited < nodes.length) throw new BadConversation("its messages' parents form a loop");
}
