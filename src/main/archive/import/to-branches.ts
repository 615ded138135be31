import type { RereadBranch } from "../merge/reread";
import { keepBlock, wellFormed, type KeptBlock } from "../store/blocks";
import type { FileStore } from "../store/file-store";
import type { Assets } from "./assets";
import { replay, type ImportedConversation, type Message } from "./imported";
import type { Ready } from "./store-imported";

interface Node extends RereadBranch {
  children: Node[];
  messageIds: string[];
  /** When its last message was written. */
  latest: number;
}

function joinBlocks(first: KeptBlock[], second: KeptBlock[]): KeptBlock[] {
  const all = [...first, ...second];
  const text = all.flatMap((block) => (block.type === "text" ? [block.text] : [])).join("\n\n");
  const others = all.filter((block) => block.type !== "text");
  return text ? [{ type: "text", text }, ...others] : others;
}

/** A page shows reasoning, tool calls and the answer as one reply, so they become one turn. */
function joinReplies(node: Node): Node[] {
  for (;;) {
    const [only] = node.children;
    if (node.role !== "assistant" || !node.children.every(({ role }) => role === "assistant") || !only) return [node];
    const joined = node.children.map((next) => ({
      ...next,
      siteId: next.blocks.length > 0 ? next.siteId : node.siteId,
      createdAt: node.createdAt ?? next.createdAt,
      blocks: joinBlocks(node.blocks, next.blocks),
      thinking: [node.thinking, next.thinking].filter(Boolean).join("\n\n") || null,
      siteIds: [...(node.siteIds ?? []), ...(next.siteIds ?? [])],
      model: next.model ?? node.model,
      messageIds: [...node.messageIds, ...next.messageIds],
    }));
    if (joined.length > 1) return joined.flatMap(joinReplies);
    node = joined[0] as Node;
  }
}

/** The turns that a person saw, as a tree, and the last one of the thread that they saw last. */
export async function toReady(conversation: ImportedConversation, files: FileStore, assets: Assets): Promise<Ready> {
  const { messages, current, ...about } = conversation;
  const kept = new Map<Message, KeptBlock[]>();
  for (const message of messages) {
    const blocks: KeptBlock[] = [];
    for (const block of message.role ? message.blocks : []) {
      const loaded = block.type === "asset" ? await assets.load(block, files) : keepBlock(block, files);
      if (!loaded.partial || block.type !== "asset" || !block.optional) blocks.push(loaded);
    }
    kept.set(message, blocks.length > 1 ? joinBlocks(blocks, []) : blocks);
  }

  const top: Pick<Node, "children" | "messageIds"> = { children: [], messageIds: [] };
  replay(messages, top, (message, parent) => {
    const { id, role, time, thinking } = message;
    const blocks = kept.get(message) ?? [];
    if (!role || (blocks.length === 0 && !thinking)) {
      parent.messageIds.push(id);
      return parent;
    }
    const node: Node = {
      role,
      siteId: message.siteId ? wellFormed(message.siteId) : null,
      siteIds: message.siteId ? [wellFormed(message.siteId)] : [],
      formerText: message.formerText && wellFormed(message.formerText),
      visit: null,
      createdAt: time,
      complete: !message.cut,
      blocks,
      thinking: thinking ? wellFormed(thinking) : null,
      model: role === "assistant" && message.model ? wellFormed(message.model) : null,
      children: [],
      messageIds: [id],
      latest: time ?? 0,
    };
    parent.children.push(node);
    return node;
  });

  let [named, newest]: (Node | undefined)[] = [];
  const queue = [top];
  for (const parent of queue) {
    parent.children = parent.children.flatMap(joinReplies);
    for (const node of parent.children) queue.push(node);
  }
  for (const node of queue.slice(1) as Node[]) {
    if (current && node.messageIds.includes(current)) named = node;
    if (node.children.length === 0 && node.latest >= (newest?.latest ?? 0)) newest = node;
  }
  return { ...about, roots: top.children, head: named ?? newest };
}
