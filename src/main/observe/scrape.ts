import { stringify } from "csv-stringify/sync";
import { BridgeError } from "../../shared/errors";
import type { ParsedParams, Result } from "../../shared/methods";
import type { PageScript } from "../panes/pane";
import { documentsOf } from "./documents";
import { ambiguous, findAll, missing, single } from "./query";
import { typedRows, type RowSchema } from "./typed-rows";

const anyTable = { css: "table:not([role=presentation], [role=none]), [role=table], [role=grid], [role=treegrid]" };

export async function scrape(
  pane: PageScript,
  { locator = anyTable, fields, format, limit }: Omit<ParsedParams<"scrape">, "target" | "schema" | "encoding">,
  schema: RowSchema | undefined,
  signal: AbortSignal,
): Promise<Result<"scrape">> {
  const documents = await documentsOf(pane, signal);
  let found = await findAll(documents, locator, signal);
  if (found.length === 0) throw await missing(documents, locator === anyTable ? { role: "table" } : locator, signal);
  if (found.every(({ element }) => /^(table|grid|treegrid)$/.test(element.role))) {
    const table = single(found);
    if (!table) throw ambiguous(locator === anyTable ? { role: "table" } : locator, found);
    found = [table];
  }

  const columns = new Set<string>();
  let rows: Record<string, string>[] = [];
  let language = "";
  for (const document of documents) {
    const refs = found.filter((match) => match.document === document).map(({ element }) => element.ref);
    if (refs.length === 0) continue;
    const grid = await document.script.call("scrapeGrid", { refs, fields, limit: limit + 1 }, signal);
    if ("obstacle" in grid) throw new BridgeError("E004", `${grid.obstacle}. Correct the field.`);
    language ||= grid.language;
    for (const name of grid.columns) columns.add(name);
    rows = rows.concat(
      grid.rows.map((row) => Object.fromEntries(grid.columns.map((name, at) => [name, row[at] ?? ""]))),
    );
  }
  const table = { columns: [...columns], rows: rows.slice(0, limit), truncated: rows.length > limit };
  const typed = schema && typedRows({ ...table, language }, schema);
  if (format === "json") return { ...table, data: typed?.data };
  const { columns: names, data } = typed ?? { columns: table.columns, data: table.rows };
  const lines = [names, ...data.map((row) => names.map((name) => row[name] ?? ""))];
  const cells = lines.map((line) =>
    line.map((cell) => (typeof cell === "string" ? asText(cell) : JSON.stringify(cell))),
  );
  return { ...table, data: typed?.data, csv: stringify(cells) };
}

/** A spreadsheet runs a cell that starts like a formula. A signed number is no formula, and stays a number. */
function asText(cell: string): string {
  return /^\s*[=+\-@＝＋－＠]|^[\t\r]/.test(cell) && !/^[+-]\d[\d.,]*%?$/.test(cell) ? `'${cell}` : cell;
}
