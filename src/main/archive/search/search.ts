import { BridgeError } from "../../../shared/errors";
import type { ParsedParams } from "../../../shared/methods";
import type { ConversationInfo } from "../../../shared/methods/archive";
import { holds, parseQuery, phraseOf, tellingTerms, widen, type Term } from "../../../shared/search/query";
import type { Database } from "../store/database";
import { conversationAt, infoOf, turnRange, turnsPerConversation, type TurnRow } from "../store/rows";
import type { Page } from "./filters";
import { matchOf, toIndexTerm, type IndexTerm } from "./index-terms";
import { Matcher, partOf, type Hit } from "./matcher";
import { snippetOf } from "./snippet";

type Options = Omit<ParsedParams<"history.search">, "query" | keyof Page>;

interface Found extends Hit {
  /** The terms as they were looked for: exactly as given, or in any form. */
  terms: readonly Term[];
  /** The words that a partial match lacks. */
  missing?: string[];
}

export function searchConversations(db: Database, params: ParsedParams<"history.search">): ConversationInfo[] {
  const search = new Search(db, params.query, params);
  const results: ConversationInfo[] = [];
  let skip = params.offset;
  for (const hit of search.hits()) {
    if (skip-- > 0) continue;
    const row = conversationAt(db, hit.conversation);
    if (row) results.push({ ...infoOf(row), ...search.describe(hit) });
    if (results.length === params.limit) break;
  }
  return results;
}

export class Search {
  private readonly exact: Term[];
  private readonly wide: Term[];
  private readonly phrase?: IndexTerm;
  private readonly matcher: Matcher;

  constructor(
    private readonly db: Database,
    query: string,
    private readonly options: Options,
  ) {
    this.exact = parseQuery(query);
    this.wide = widen(this.exact, options.prefix && !/\s$/.test(query));
    const phrase = phraseOf(this.wide);
    this.phrase = phrase && toIndexTerm(db, phrase);
    this.matcher = new Matcher(db, options);
  }

  /** Each matching conversation once, best first. Later kinds of match are looked for only if they are asked for. */
  *hits(): Generator<Found> {
    const passed = this.unwanted();
    for (const hit of this.candidates()) {
      if (passed.has(hit.conversation)) continue;
      passed.add(hit.conversation);
      yield hit;
    }
  }

  /** Where a conversation matched. A turn that has the words side by side is the likeliest to be the one remembered. */
  describe({ conversation, turn, terms, missing }: Found): Partial<ConversationInfo> {
    const { phrase } = this;
    const best = (phrase?.match && !missing ? this.turnWithPhrase(conversation, turn, phrase) : undefined) ?? turn;
    const row = this.turnAt(conversation, best);
    return {
      ...snippetOf(row ? partOf(row, this.options.type) : "", terms, phrase),
      ...(best !== undefined && { turn_id: String(best % turnsPerConversation) }),
      ...(best !== undefined && row?.created_at != null && { turn_at: new Date(row.created_at).toISOString() }),
      ...(missing && { missing }),
    };
  }

  private turnWithPhrase(conversation: number, turn: number | undefined, phrase: IndexTerm): number | undefined {
    const own = turn !== undefined && holds(this.turnAt(conversation, turn)?.text ?? "", phrase);
    return own ? turn : this.matcher.turnWith(conversation, phrase);
  }

  /** This turn, or without one the conversation's first. */
  private turnAt(conversation: number, turn: number | undefined) {
    const [first, last] = turnRange(conversation);
    const sql = "SELECT text, blocks, created_at FROM turns WHERE pk BETWEEN ? AND ? LIMIT 1";
    return this.db.get<Pick<TurnRow, "text" | "blocks" | "created_at">>(sql, turn ?? first, last);
  }

  private *candidates(): Generator<Found> {
    const exact = this.indexed(this.exact);
    for (const hit of this.matcher.withAll(exact)) yield { ...hit, terms: exact };
    const wide = this.indexed(this.wide);
    const widened = matchOf(wide) !== matchOf(exact) || matchOf(wide, "titleMatch") !== matchOf(exact, "titleMatch");
    if (widened) for (const hit of this.matcher.withAll(wide)) yield { ...hit, terms: wide };
    if (this.options.any && wide.length > 1) yield* this.withSome(wide);
  }

  /** Those with the most terms come first, and among equals those with the rarer terms. */
  private *withSome(all: readonly IndexTerm[]): Generator<Found> {
    const terms = tellingTerms(all);
    const found = new Map<number, { held: Set<Term>; rarity: number }>();
    for (const term of terms) {
      const holders = new Set(this.matcher.holding(term).map((hit) => hit.conversation));
      for (const conversation of holders) {
        const { held, rarity } = found.get(conversation) ?? { held: new Set<Term>(), rarity: 0 };
        found.set(conversation, { held: held.add(term), rarity: rarity + 1 / holders.size });
      }
    }
    const ranked = [...found].sort(([, a], [, b]) => b.held.size - a.held.size || b.rarity - a.rarity);
    for (const [conversation, { held }] of ranked) {
      const turns = this.matcher.turnsOf(conversation);
      let best: { turn?: number; count: number } = { count: 0 };
      for (const { turn, text } of turns) {
        const count = [...held].filter((term) => holds(text, term)).length;
        if (count > best.count) best = { turn, count };
      }
      const lacks = (term: Term) => !held.has(term) && !turns.some(({ text }) => holds(text, term));
      yield { conversation, turn: best.turn, terms: [...held], missing: all.filter(lacks).map(({ text }) => text) };
    }
  }

  /** The conversations that have a word of `without` anywhere, whatever the filters. */
  private unwanted(): Set<number> {
    const anywhere = new Matcher(this.db, {});
    const asTerms = (words: string) => parseQuery(/\s/.test(words.trim()) ? `"${words.replace(/["“”]/g, "")}"` : words);
    const terms = (this.options.without ?? []).flatMap((words) => {
      if (words.trim() === "")
        throw new BridgeError("E014", "A word to leave out is empty. Give one, or drop `without`.");
      return this.indexed(widen(asTerms(words)));
    });
    return new Set(terms.flatMap((term) => anywhere.holding(term)).map((hit) => hit.conversation));
  }

  private indexed(terms: readonly Term[]): IndexTerm[] {
    return terms.map((term) => toIndexTerm(this.db, term));
  }
}
