import type { Block, Role } from "../../../shared/content";

/** An image or artifact whose contents are another file of the export. */
export interface AssetBlock {
  type: "asset";
  kind: "image" | "canvas";
  /** A file id, a file name or an artifact id. */
  name: string;
  title?: string;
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
