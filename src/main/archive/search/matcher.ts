import { fencesOf } from "../../../shared/conversation/fences";
import { holds } from "../../../shared/search/query";
import { fromColumns, messageText, type BlockColumns } from "../store/blocks";
import type { Database } from "../store/database";
import { turnRange, turnsPerConversation } from "../store/rows";
import { allOf, changedInRange, conditionsOf, madeInRange, turnOfConversation, type Filters } from "./filters";
import { matchOf, type IndexTerm } from "./index-terms";

/** The most turns that are ranked. Ranking is slow for very common words, so further hits follow unranked. */
const scoredTurns = 10_000;

export interface Hit {
  conversation: number;
  /** The turn to quote; none when only the title matched. */
  turn?: number;
}

/** The part of a turn that a search for one type of block looks in. */
export function partOf(columns: BlockColumns, type: Filters["type"]): string {
  if (type === undefined || type === "image") return columns.text;
  const blocks = fromColumns(columns);
  if (type === "text") return messageText(blocks);
  if (type === "canvas") return blocks.flatMap((block) => (block.type === "canvas" ? [block.text] : [])).join("\n\n");
  return fencesOf(messageText(blocks))
    .map(({ code }) => code)
    .join("\n\n");
}

/** The checks that SQL is running, by connection: a function can't be redefined once statements use it. */
const checks = new WeakMap<Database, { passes: (columns: BlockColumns) => boolean }>();

/** Asks the index which conversations have some terms and pass the filters. */
export class Matcher {
  private readonly conditions: ReturnType<typeof conditionsOf>;
  private readonly onTurn: string[];

  constructor(
    private readonly db: Database,
    private readonly filters: Filters,
  ) {
    const { turn, dated } = (this.conditions = conditionsOf(filters));
    this.onTurn = dated ? [...turn, `(${changedInRange} OR ${madeInRange})`] : turn;
  }

  /** Conversations with all of these terms, best first and with repeats. Each kind of match is looked for when it is reached. */
  *withAll(terms: readonly IndexTerm[]): Generator<Hit> {
    const indexed = matchOf(terms) !== "";
    const scored = indexed ? this.scored(terms) : { hits: [], more: false };
    const titled = new Set(this.inTitles(terms));
    yield* scored.hits.filter((hit) => titled.delete(hit.conversation));
    for (const conversation of titled) yield { conversation };
    yield* scored.hits;
    if (!indexed) yield* this.scanned(terms);
    if (scored.more) yield* this.unscored(terms);
    if (terms.length > 1) yield* this.spread(terms);
  }

  /** Every conversation that has this term, in a turn or else in its title. */
  holding(term: IndexTerm): Hit[] {
    const inTurns = term.match ? this.unscored([term]) : [...this.scanned([term])];
    return [...inTurns, ...this.inTitles([term]).map((conversation) => ({ conversation }))];
  }

  /** A turn of this conversation that has this term. */
  turnWith(conversation: number, term: IndexTerm): number | undefined {
    const [first, last] = turnRange(conversation).map(BigInt);
    const sql = `SELECT i.rowid AS turn ${this.matching([term])} AND i.rowid BETWEEN :first AND :last LIMIT 1`;
    return this.db.get<{ turn: number }>(sql, { ...this.values([term]), first, last })?.turn;
  }

  /** The turns of a conversation that pass the filters, each with the text that is searched. */
  turnsOf(conversation: number): { turn: number; text: string }[] {
    const where = allOf(["c.pk = :conversation", turnOfConversation, ...this.onTurn]);
    const sql = `SELECT t.pk, t.text, t.blocks FROM conversations c CROSS JOIN turns t WHERE ${where}`;
    return this.db
      .all<BlockColumns & { pk: number }>(sql, { ...this.conditions.values, conversation })
      .map((row) => ({ turn: row.pk, text: partOf(row, this.filters.type) }));
  }

  /** Conversations by their best turn, and a little by how many turns match. */
  private scored(terms: readonly IndexTerm[]): { hits: Hit[]; more: boolean } {
    const rows = this.db.all<Required<Hit> & { turns: number }>(
      `SELECT turn / ${turnsPerConversation} AS conversation, turn, count(*) AS turns,
         min(score) * (1 + ln(count(*)) / 4) AS total
       FROM (SELECT i.rowid AS turn, bm25(turn_index) AS score ${this.matching(terms)}
             ORDER BY i.rowid DESC LIMIT ${scoredTurns})
       GROUP BY conversation ORDER BY total, conversation DESC`,
      this.values(terms),
    );
    return { hits: rows, more: rows.reduce((sum, row) => sum + row.turns, 0) === scoredTurns };
  }

  private unscored(terms: readonly IndexTerm[]): Hit[] {
    return this.db.all(
      `SELECT i.rowid / ${turnsPerConversation} AS conversation, min(i.rowid) AS turn ${this.matching(terms)}
       GROUP BY conversation ORDER BY conversation DESC`,
      this.values(terms),
    );
  }

  /** The index only rules conversations out for symbols, so the text of the others is read, newest first. */
  private *scanned(terms: readonly IndexTerm[]): Generator<Hit> {
    const { conversation, values } = this.conditions;
    // Quotes and dashes have several forms, which only the full check knows.
    const literal = terms.find((term) => !/['’‘ʼ"“”‐‑–\s-]/.test(term.text))?.text ?? "";
    // LIKE reads text about twice as fast as instr does.
    const where = allOf([
      turnOfConversation,
      ...this.onTurn,
      "t.text LIKE :pattern ESCAPE '!'",
      "passes(t.text, t.blocks)",
    ]);
    const symbols = terms.flatMap((term) => term.symbols).join(" ");
    const possible = `c.pk IN (SELECT rowid / ${turnsPerConversation} FROM turn_index WHERE turn_index MATCH :symbols)`;
    for (let [offset, limit] = [0, 100]; ; offset += limit, limit *= 4) {
      this.check(terms);
      const rows = this.db.all<{ conversation: number; turn: number | null }>(
        `SELECT c.pk AS conversation, (SELECT t.pk FROM turns t WHERE ${where}) AS turn
         FROM (SELECT pk, updated_at FROM conversations c WHERE ${allOf(symbols ? [possible, ...conversation] : conversation)}
               ORDER BY updated_at DESC LIMIT :limit OFFSET :offset) c`,
        { ...values, symbols, pattern: `%${literal.replace(/[%_!]/g, "!$&")}%`, limit, offset },
      );
      for (const row of rows) if (row.turn !== null) yield { conversation: row.conversation, turn: row.turn };
      if (rows.length < limit) return;
    }
  }

  /** Conversations that hold every term, though no one turn does. */
  private spread(terms: readonly IndexTerm[]): Hit[] {
    let shared: Hit[] | undefined;
    // Longer terms are rarer, and each term narrows down where the next is looked for.
    for (const term of terms.toSorted((a, b) => b.text.length - a.text.length)) {
      if (shared && shared.length <= 200 && term.match) {
        const titled = new Set(this.inTitles([term]));
        shared = shared.filter(({ conversation }) => titled.has(conversation) || this.turnWith(conversation, term));
      } else {
        const hits = this.holding(term);
        const found = new Set(hits.map((hit) => hit.conversation));
        shared = (shared ?? hits).filter((hit) => found.has(hit.conversation));
      }
      if (shared.length === 0) break;
    }
    return shared ?? [];
  }

  private inTitles(terms: readonly IndexTerm[]): number[] {
    const { turn, dated, values } = this.conditions;
    if (turn.length > 0) return [];
    const inRange = `(${changedInRange} OR EXISTS (SELECT 1 FROM turns t WHERE ${turnOfConversation} AND ${madeInRange}))`;
    const conversation = [...this.conditions.conversation, ...(dated ? [inRange] : [])];
    const match = matchOf(terms, "titleMatch");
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
  private matching(terms: readonly IndexTerm[]): string {
    const { conversation, dated } = this.conditions;
    const onTurn = this.check(terms) ? [...this.onTurn, "passes(t.text, t.blocks)"] : this.onTurn;
    return `FROM turn_index i
      ${conversation.length > 0 || dated ? `CROSS JOIN conversations c ON c.pk = i.rowid / ${turnsPerConversation}` : ""}
      ${onTurn.length > 0 ? "CROSS JOIN turns t ON t.pk = i.rowid" : ""}
      WHERE ${allOf(["turn_index MATCH :match", ...conversation, ...onTurn])}`;
  }

  private values(terms: readonly IndexTerm[]) {
    return { ...this.conditions.values, match: matchOf(terms) };
  }

  /** Sets what SQL's `passes` tests, and says whether there is anything to test. */
  private check(terms: readonly IndexTerm[]): boolean {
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
