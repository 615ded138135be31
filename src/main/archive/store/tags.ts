import { BridgeError } from "../../../shared/errors";
import type { ParsedParams, Result } from "../../../shared/methods";
import type { Database } from "./database";
import { Draft } from "./draft";
import { conversationNamed, infoOf, tagsColumn, tagsOf, type Store } from "./rows";

const longestTag = 60;

/** A tag as it is stored. `#Work` and `work` are one tag. */
export function tagOf(given: string): string {
  const tag = given
    .normalize("NFC")
    .trim()
    .replace(/^#+\s*/, "")
    .replace(/\s+/g, " ")
    .toLowerCase();
  if (tag && tag.length <= longestTag && !/[,\p{Cc}\p{Cs}\p{Bidi_Control}]/u.test(tag)) return tag;
  throw new BridgeError(
    "E014",
    `"${given}" can't be a tag. Give 1 to ${longestTag} characters, with no comma or control character.`,
  );
}

/** Changes all of them, or none if an id is unknown. A tag or a star is no change to a conversation's date. */
export function markConversations(store: Store, params: ParsedParams<"history.mark">): Result<"history.mark"> {
  const [added, removed] = [params.tag.map(tagOf), params.untag.map(tagOf)];
  return store.db.write(() =>
    params.ids.map((id) => {
      const draft = new Draft(store, conversationNamed(store.db, id));
      const { row } = draft;
      row.tags = tagsColumn([...tagsOf(row).filter((tag) => !removed.includes(tag)), ...added]);
      row.starred = Number(params.starred ?? row.starred);
      draft.save(row.updated_at);
      return infoOf(row);
    }),
  );
}

export function listTags(db: Database): Result<"history.tags"> {
  return db.all(
    `SELECT value AS tag, count(*) AS conversations FROM conversations c, json_each(c.tags)
     WHERE c.tags IS NOT NULL GROUP BY value ORDER BY value`,
  );
}
