import type { Params } from "../../shared/methods";
import type { ConversationInfo } from "../../shared/methods/archive";
import { createStore } from "../kit/store";
import { call } from "./bridge";
import { goTo } from "./view-store";

export type Filters = Pick<Params<"history.list">, "target" | "role" | "type" | "since" | "until" | "tags" | "starred">;

interface Archive {
  query: string;
  filters: Filters;
  /** The conversation in the reader, and the turn in which a search found it. */
  reading?: Pick<ConversationInfo, "id" | "turn_id">;
  selected: ReadonlySet<string>;
}

const [useArchive, setArchive] = createStore<Archive>({ query: "", filters: {}, selected: new Set() });
export { useArchive };

export const select = (ids: Iterable<string>) => setArchive({ selected: new Set(ids) });

export const openInReader = ({ id, turn_id }: ConversationInfo) => setArchive({ reading: { id, turn_id } });

/** Deletes conversations, takes them out of the reader and the selection, and says how it went. */
export async function deleteConversations(ids: string[]): Promise<{ count: number; warnings: string[] }> {
  const warnings: string[] = [];
  const { deleted } = await call(
    "history.delete",
    { ids },
    { progress: (update) => update.type === "warning" && warnings.push(update.message) },
  );
  const { reading, selected } = useArchive.getState();
  const gone = new Set(ids);
  if (reading && gone.has(reading.id)) setArchive({ reading: undefined });
  select([...selected].filter((id) => !gone.has(id)));
  return { count: deleted.length, warnings };
}

/** Also clears the selection, so that Delete can't remove conversations that are no longer listed. */
export const changeSearch = (change: Partial<Pick<Archive, "query" | "filters">>) =>
  setArchive({ ...change, selected: new Set() });

export function searchArchive(query: string): void {
  changeSearch({ query, filters: {} });
  goTo("archive");
}

/** A `limit` of 0 finds all. When nothing has all the words, it finds partial matches, which say what they lack. */
export async function findConversations(limit: number, signal?: AbortSignal): Promise<ConversationInfo[]> {
  const { query, filters } = useArchive.getState();
  if (!query.trim()) return call("history.list", { ...filters, limit }, { signal });
  // The person may still be typing the last word.
  const params = { query, prefix: true, ...filters, limit };
  const found = await call("history.search", params, { signal });
  return found.length > 0 ? found : call("history.search", { ...params, any: true }, { signal });
}
