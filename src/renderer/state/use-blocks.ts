import { useRef } from "react";
import type { Block } from "../../shared/content";
import type { BlockInfo } from "../../shared/methods/chat";
import { call } from "./bridge";
import { useQuery } from "./use-query";

export interface LiveBlock {
  info: BlockInfo;
  block: Block;
}

/** The blocks that a pane has shown so far, kept up to date. It never scrolls the person's page to find more. */
export function useBlocks(target: string) {
  const known = useRef<LiveBlock[]>([]);
  const changedFrom = useRef(0);

  async function load(signal: AbortSignal): Promise<LiveBlock[]> {
    const unchanged = known.current.slice(0, changedFrom.current);
    known.current = [];
    changedFrom.current = Infinity;
    const blocks: LiveBlock[] = [];
    for (const info of await call("list", { target, whole: false }, { signal })) {
      const before = unchanged[info.index];
      const block =
        JSON.stringify(before?.info) === JSON.stringify(info) && before
          ? before.block
          : (await call("extract", { target, index: info.index, whole: false }, { signal })).block;
      blocks.push({ info, block });
    }
    return (known.current = blocks);
  }

  return useQuery(target, load, (event) => {
    if (event.type === "pane") return event.pane.name === target;
    if (event.type !== "blocks" || event.target !== target) return false;
    changedFrom.current = Math.min(changedFrom.current, event.from);
    return true;
  });
}
