import { create } from "zustand";
import type { Params } from "../../shared/methods";
import type { ConversationInfo } from "../../shared/methods/archive";
import { call } from "../bridge";
import { goTo } from "../shell/shell-store";

export type Filters = Pick<Params<"history.list">, "target" | "role" | "type" | "since">;

interface Archive {
  query: string;
  filters: Filters;
  /** The conversation in the reader. */
  reading?: string;
  selected: ReadonlySet<string>;
}

export const useArchive = create<Archive>(() => ({ query: "", filters: {}, selected: new Set() }));

export const select = (ids: Iterable<string>) => useArchive.setState({ selected: new Set(ids) });

/** A selection is dropped along with its list, so that nothing unseen is deleted. */
export const narrow = (change: Partial<Pick<Archive, "query" | "filters">>) =>
  useArchive.setState({ ...change, selected: new Set() });

export function searchArchive(query: string): void {
  narrow({ query, filters: {} });
  goTo("archive");
}

/** The last word may be unfinished. */
const asTyped = (query: string) => query.replace(/(?<=(^|\s)[\p{L}\p{N}]+)$/u, "*");

/** A `limit` of 0 finds all. */
export function findConversations(limit: number, signal?: AbortSignal): Promise<ConversationInfo[]> {
  const { query, filters } = useArchive.getState();
  return query.trim()
    ? call("history.search", { query: asTyped(query), ...filters, limit }, { signal })
    : call("history.list", { ...filters, limit }, { signal });
}
