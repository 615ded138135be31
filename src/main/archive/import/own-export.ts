import { posix } from "node:path";
import { z } from "zod";
import type { Block } from "../../../shared/content";
import { archiveMethods } from "../../../shared/methods/archive";
import type { Branch } from "../merge/merge-branches";
import { keepBlock, wellFormed, type KeptBlock } from "../store/blocks";
import type { FileStore } from "../store/file-store";
import { turnsPerConversation } from "../store/rows";
import { stagedBytes } from "./assets";
import { time, type Fields } from "./fields";
import { BadConversation } from "./imported";
import { contentsOf, type SourceFile } from "./sources";
import type { Ready } from "./store-imported";

/** An export of a pane has empty times. */
const documentSchema = archiveMethods["history.show"].result.extend({ created_at: z.string(), updated_at: z.string() });

type Beside = (name: string) => SourceFile | undefined;

/** Reads a document of `export --format json`, or what `history show --json` printed. */
export async function readOwnExport(item: Fields, beside: Beside, files: FileStore): Promise<Ready> {
  const { data: conversation, error } = documentSchema.safeParse(item);
  if (!conversation) throw new BadConversation(`its "${error.issues[0]?.path.join(".")}" is not as we export it`);
  const branches = new Map<string, Branch>();
  const roots: Branch[] = [];
  const keepsNumbers = conversation.turns.every(({ id }) => /^[1-9]\d*$/.test(id) && +id < turnsPerConversation / 2);
  for (const turn of conversation.turns) {
    const siblings = turn.parent_id === null || turn.after_gap ? roots : branches.get(turn.parent_id)?.children;
    if (!siblings || branches.has(turn.id)) throw new BadConversation("its turns don't form a tree");
    const blocks: KeptBlock[] = [];
    for (const block of turn.blocks) blocks.push(await withItsFile(block, beside, files));
    const branch: Branch = {
      role: turn.role,
      siteId: null,
      visit: null,
      createdAt: time(turn.created_at),
      complete: turn.complete,
      blocks,
      thinking: turn.thinking ? wellFormed(turn.thinking) : null,
      model: turn.model ? wellFormed(turn.model) : null,
      children: [],
      loose: turn.after_gap,
      serial: keepsNumbers ? Number(turn.id) : undefined,
    };
    branches.set(turn.id, branch);
    siblings.push(branch);
  }
  const { id, target, title, url, starred = false, tags = [] } = conversation;
  return {
    target,
    siteId: conversation.site_id ?? siteIdIn(url),
    url,
    title,
    createdAt: time(conversation.created_at),
    updatedAt: time(conversation.updated_at),
    roots,
    head: branches.get(conversation.thread.at(-1) ?? "") ?? [...branches.values()].at(-1),
    archived: { id, seenLive: false, starred, tags },
  };
}

/** Earlier releases exported no `site_id`. Most sites end a conversation's address with it. */
const siteIdIn = (url: string | null) => /\/((?=[\w-]*\d)[\w-]{8,})\/?$/.exec(url ?? "")?.[1] ?? "";

/** An export puts the name of a file beside the document in place of its data URL. */
async function withItsFile(block: Block, beside: Beside, files: FileStore): Promise<KeptBlock> {
  const kept = keepBlock(block, files);
  if (block.type === "text" || !block.src || block.src !== posix.basename(block.src)) return kept;
  const bytes = await contentsOf(beside(block.src));
  if (!bytes) return { ...kept, partial: true };
  const whole = block.type === "image" ? { type: block.type, text: kept.text } : kept;
  return { ...whole, ...(await stagedBytes(bytes, files)), ...(block.partial && { partial: true }) } as KeptBlock;
}
