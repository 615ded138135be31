import type { Params } from "../../shared/methods";
import type { ConversationInfo } from "../../shared/methods/archive";
import { createStore } from "../kit/store";
import { call } from "./bridge";
import { goTo } from "./view-store";

export type Filters = Pick<Params<"history.list">, "target" | "role" | "type" | "since">;

interface Archive {
  query: string;
  filters: Filters;
  /** The conversation in the reader. */
  reading?: string;
  selected: ReadonlySet<string>;
}

const [useArchive, setArchive] = createStore<Archive>({ query: "", filters: {}, selected: new Set() });
export { useArchive };

export const select = (ids: Iterable<string>) => setArchive({ selected: new Set(ids) });

export const openInReader = (reading: string) => setArchive({ reading });

/** Deletes conversations, takes them out of the reader and the selection, and returns how many were deleted. */
export async function deleteConversations(ids: string[]): Promise<number> {
  const { deleted } = await call("history.delete", { ids });
  const { reading, selected } = useArchive.getState();
  const gone = new Set(ids);
  if (reading && gone.has(reading)) setArchive({ reading: undefined });
  select([...selected].filter((id) => !gone.has(id)));
  return deleted.length;
}

/** Also clears the selection, so that Delete can't remove conversations that are no longer listed. */
export const changeSearch = (change: Partial<Pick<Archive, "query" | "filters">>) =>
  setArchive({ ...change, selected: new Set() });

export function searchArchive(query: string): void {
  changeSearch({ query, filters: {} });
  goTo("archive");
}

/** Makes the last word a prefix search, since the person may still be typing it. */
const withPrefixSearch = (query: string) => query.replace(/(?<=(^|\s)[\p{L}\p{N}]+)$/u, "*");

/** A `limit` of 0 finds all. */
export function findConversations(limit: number, signal?: AbortSignal): Promise<ConversationInfo[]> {
  const { query, filters } = useArchive.getState();
  return query.trim()
    ? call("history.search", { query: withPrefixSearch(query), ...filters, limit }, { signal })
    : call("history.list", { ...filters, limit }, { signal });
}
