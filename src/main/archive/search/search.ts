import { fencesOf } from "../../../shared/conversation/fences";
import type { ConversationInfo } from "../../../shared/methods/archive";
import { fromColumns, messageText, type BlockColumns } from "../store/blocks";
import type { Database } from "../store/database";
import { conversationAt, infoOf, turnRange, turnsPerConversation } from "../store/rows";
import { allOf, conditionsOf, turnOfConversation, type Filters, type Page } from "./filters";
import { holds, parseQuery, type Term } from "./query";
import { snippetOf } from "./snippet";

/** The most turns that are ranked. Ranking is slow for very common words, so further hits follow unranked. */
const scoredTurns = 10_000;

interface Hit {
  conversation: number;
  /** The turn to quote; none when only the title matched. */
  turn?: number;
}

export function searchConversations(db: Database, params: { query: string } & Filters & Page): ConversationInfo[] {
  const search = new Search(db, params.query, params);
  const results: ConversationInfo[] = [];
  let skip = params.offset;
  for (const hit of search.hits()) {
    if (skip-- > 0) continue;
    const row = conversationAt(db, hit.conversation);
    if (row) results.push({ ...infoOf(row), ...snippetOf(search.textOf(hit), search.terms) });
    if (results.length === params.limit) break;
  }
  return results;
}

/** The part of a turn that a search for one type of block looks in. */
function partOf(columns: BlockColumns, type: Filters["type"]): string {
  if (type === undefined || type === "image") return columns.text;
  const blocks = fromColumns(columns);
  if (type === "text") return messageText(blocks);
  if (type === "canvas") return blocks.flatMap((block) => (block.type === "canvas" ? [block.text] : [])).join("\n\n");
  return fencesOf(messageText(blocks))
    .map(({ code }) => code)
    .join("\n\n");
}

const matchOf = (terms: readonly Term[]) => terms.flatMap((term) => term.match ?? []).join(" ");

/** The checks that SQL is running, by connection: a function can't be redefined once statements use it. */
const checks = new WeakMap<Database, { passes: (columns: BlockColumns) => boolean }>();

export class Search {
  readonly terms: Term[];
  private readonly conditions: ReturnType<typeof conditionsOf>;

  constructor(
    private readonly db: Database,
    query: string,
    private readonly filters: Filters,
  ) {
    this.terms = parseQuery(query);
    this.conditions = conditionsOf(filters);
  }

  /** Each matching conversation once, best first. Later kinds of match are looked for only if they are asked for. */
  *hits(): Generator<Hit> {
    const seen = new Set<number>();
    for (const hit of this.candidates()) {
      if (seen.has(hit.conversation)) continue;
      seen.add(hit.conversation);
      yield hit;
    }
  }

  textOf({ conversation, turn }: Hit): string {
    const [first, last] = turnRange(conversation);
    const sql = "SELECT text, blocks FROM turns WHERE pk BETWEEN ? AND ? LIMIT 1";
    const columns = this.db.get<BlockColumns>(sql, turn ?? first, last);
    return columns ? partOf(columns, this.filters.type) : "";
  }

  private *candidates(): Generator<Hit> {
    const { terms } = this;
    const indexed = matchOf(terms) !== "";
    const scored = indexed ? this.scored() : { hits: [], more: false };
    const titled = new Set(this.inTitles(terms));
    yield* scored.hits.filter((hit) => titled.delete(hit.conversation));
    for (const conversation of titled) yield { conversation };
    yield* scored.hits;
    if (!indexed) yield* this.scanned(terms);
    if (scored.more) yield* this.unscored(terms);
    if (terms.length > 1) yield* this.spread();
  }

  /** Conversations by their best turn, and a little by how many turns match. */
  private scored(): { hits: Hit[]; more: boolean } {
    const rows = this.db.all<Required<Hit> & { turns: number }>(
      `SELECT turn / ${turnsPerConversation} AS conversation, turn, count(*) AS turns,
         min(score) * (1 + ln(count(*)) / 4) AS total
       FROM (SELECT i.rowid AS turn, bm25(turn_index) AS score ${this.matching(this.terms)}
             ORDER BY i.rowid DESC LIMIT ${scoredTurns})
       GROUP BY conversation ORDER BY total, conversation DESC`,
      this.values(this.terms),
    );
    return { hits: rows, more: rows.reduce((sum, row) => sum + row.turns, 0) === scoredTurns };
  }

  private unscored(terms: readonly Term[]): Hit[] {
    return this.db.all(
      `SELECT i.rowid / ${turnsPerConversation} AS conversation, min(i.rowid) AS turn ${this.matching(terms)}
       GROUP BY conversation ORDER BY conversation DESC`,
      this.values(terms),
    );
  }

  /** The index only rules conversations out for symbols, so the text of the others is read, newest first. */
  private *scanned(terms: readonly Term[]): Generator<Hit> {
    const { conversation, turn, values } = this.conditions;
    // Quotes and dashes have several forms, which only the full check knows.
    const literal = terms.find((term) => !/['’‘ʼ"“”‐‑–\s-]/.test(term.text))?.text ?? "";
    // LIKE reads text about twice as fast as instr does.
    const where = allOf([turnOfConversation, ...turn, "t.text LIKE :pattern ESCAPE '!'", "passes(t.text, t.blocks)"]);
    const symbols = terms.flatMap((term) => term.symbols).join(" ");
    const possible = `c.pk IN (SELECT rowid / ${turnsPerConversation} FROM turn_index WHERE turn_index MATCH :symbols)`;
    for (let [offset, limit] = [0, 100]; ; offset += limit, limit *= 4) {
      this.check(terms);
      const rows = this.db.all<{ conversation: number; turn: number | null }>(
        `SELECT c.pk AS conversation, (SELECT t.pk FROM turns t WHERE ${where}) AS turn
         FROM (SELECT pk FROM conversations c WHERE ${allOf(symbols ? [possible, ...conversation] : conversation)}
               ORDER BY updated_at DESC LIMIT :limit OFFSET :offset) c`,
        { ...values, symbols, pattern: `%${literal.replace(/[%_!]/g, "!$&")}%`, limit, offset },
      );
      for (const row of rows) if (row.turn !== null) yield { conversation: row.conversation, turn: row.turn };
      if (rows.length < limit) return;
    }
  }

  /** Conversations that hold every term, though no one turn does. */
  private spread(): Hit[] {
    let shared: Hit[] | undefined;
    // Longer terms are rarer, and each term narrows down where the next is looked for.
    for (const term of this.terms.toSorted((a, b) => b.text.length - a.text.length)) {
      const titled = this.inTitles([term]).map((conversation) => ({ conversation }));
      const few = shared && shared.length <= 200 && term.match;
      const inTurns = few
        ? (shared ?? []).filter(({ conversation }) => this.within(conversation, term))
        : term.match
          ? this.unscored([term])
          : [...this.scanned([term])];
      const found = new Set([...inTurns, ...titled].map((hit) => hit.conversation));
      shared = (shared ?? [...inTurns, ...titled]).filter((hit) => found.has(hit.conversation));
      if (shared.length === 0) break;
    }
    return shared ?? [];
  }

  private within(conversation: number, term: Term): boolean {
    const [first, last] = turnRange(conversation).map(BigInt);
    const sql = `SELECT 1 ${this.matching([term])} AND i.rowid BETWEEN :first AND :last LIMIT 1`;
    return this.db.get(sql, { ...this.values([term]), first, last }) !== undefined;
  }

  private inTitles(terms: readonly Term[]): number[] {
    const { conversation, turn, values } = this.conditions;
    if (turn.length > 0) return [];
    const match = matchOf(terms);
    const rows = this.db.all<{ pk: number; title: string }>(
      match
        ? `SELECT c.pk, c.title FROM title_index i CROSS JOIN conversations c ON c.pk = i.rowid
           WHERE title_index MATCH :match AND ${allOf(conversation)} ORDER BY c.updated_at DESC`
        : `SELECT c.pk, c.title FROM conversations c
           WHERE instr(c.title, :literal) AND ${allOf(conversation)} ORDER BY +c.updated_at DESC`,
      { ...values, match, literal: terms[0]?.text },
    );
    return rows.filter(({ title }) => terms.every((term) => !term.inexact || holds(title, term))).map(({ pk }) => pk);
  }

  /** FROM and WHERE for the turns that hold all of these terms and pass the filters. */
  private matching(terms: readonly Term[]): string {
    const { conversation, turn } = this.conditions;
    const onTurn = this.check(terms) ? [...turn, "passes(t.text, t.blocks)"] : turn;
    return `FROM turn_index i
      ${conversation.length > 0 ? `CROSS JOIN conversations c ON c.pk = i.rowid / ${turnsPerConversation}` : ""}
      ${onTurn.length > 0 ? "CROSS JOIN turns t ON t.pk = i.rowid" : ""}
      WHERE ${allOf(["turn_index MATCH :match", ...conversation, ...onTurn])}`;
  }

  private values(terms: readonly Term[]) {
    return { ...this.conditions.values, match: matchOf(terms) };
  }

  /** Sets what SQL's `passes` tests, and says whether there is anything to test. */
  private check(terms: readonly Term[]): boolean {
    const { type } = this.filters;
    const doubtful = terms.filter((term) => term.inexact || !term.match || (type && type !== "image"));
    const passes = (columns: BlockColumns) => {
      const text = partOf(columns, type);
      return doubtful.every((term) => holds(text, term));
    };
    const running = checks.get(this.db);
    if (running) running.passes = passes;
    else {
      const check = { passes };
      checks.set(this.db, check);
      this.db.sqlite.function("passes", (text: string, blocks: string | null) =>
        Number(check.passes({ text, blocks })),
      );
    }
    return doubtful.length > 0;
  }
}
