import type Sqlite from "better-sqlite3";
import { systemCode } from "../../../shared/errors";
import type { Database } from "../store/database";
import { turnsPerConversation } from "../store/rows";
import { leafRows } from "./leaf-rows";

/** The search index and `turn_files` are left out, since they are made anew from the turns. */
export function tablesToCopy(db: Database): string[] {
  const sql = `SELECT name FROM pragma_table_list
    WHERE schema = 'main' AND type = 'table' AND name NOT LIKE 'sqlite%' AND name <> 'turn_files'`;
  return db.all<{ name: string }>(sql).map(({ name }) => name);
}

/** Inserts a row by its first columns, unless it doesn't fit the table. Says whether it did. */
function insertRow(db: Database, table: string, columns: string[], values: unknown[]): boolean {
  const names = columns.slice(0, values.length);
  try {
    db.run(`INSERT INTO ${table} (${names.join()}) VALUES (${names.map(() => "?").join()})`, ...values);
    return true;
  } catch (error) {
    if (/^SQLITE_(CONSTRAINT|MISMATCH)/.test(systemCode(error) ?? "")) return false;
    throw error;
  }
}

/** Copies what SQLite can still read of a table, and says whether that was all of it. */
export function copyTable(from: Sqlite.Database, to: Database, table: string): boolean {
  const reader = readable(() => from.prepare<[], unknown[]>(`SELECT * FROM ${table} NOT INDEXED`).raw());
  if (!reader) return false;
  const columns = reader.columns().map(({ name }) => name);
  const rows = reader.iterate();
  let whole = true;
  try {
    for (let next = readable(() => rows.next()); !next?.done; next = readable(() => rows.next())) {
      if (!next) return false;
      whole = insertRow(to, table, columns, next.value) && whole;
    }
    return whole;
  } finally {
    rows.return?.();
  }
}

/** Undefined if the damaged database refuses the read. */
export function readable<Value>(read: () => Value): Value | undefined {
  try {
    return read();
  } catch (error) {
    if (/^SQLITE_(CORRUPT|NOTADB|ERROR|IOERR_READ|IOERR_SHORT_READ|TOOBIG)/.test(systemCode(error) ?? ""))
      return undefined;
    throw error;
  }
}

/** Adds the conversations and turns that lie beyond a damaged page. A page doesn't name its table, so shape decides. */
export function copyUnreachableRows(descriptor: number, to: Database): void {
  const columnsOf = (table: string) =>
    to.all<{ name: string }>("SELECT name FROM pragma_table_info(?)", table).map(({ name }) => name);
  const columns = { conversations: columnsOf("conversations"), turns: columnsOf("turns") };
  for (const { rowid, values } of leafRows(descriptor)) {
    const table = rowid < turnsPerConversation ? "conversations" : "turns";
    if (values.length <= columns[table].length) insertRow(to, table, columns[table], [rowid, ...values.slice(1)]);
  }
}
