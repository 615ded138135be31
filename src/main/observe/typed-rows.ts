import { z } from "zod";
import { BridgeError } from "../../shared/errors";

/** A JSON Schema, and a way to check a value against it. */
export interface RowSchema {
  schema: Record<string, unknown>;
  /** What is wrong with the value, each as the JSON pointer of the place and a phrase. */
  problems(value: unknown): { path: string; message: string }[];
}

export interface Table {
  columns: string[];
  rows: Record<string, string>[];
  /** The page's language, which decides whether `1,234` is over a thousand. */
  language: string;
}

const nodeSchema = z.looseObject({
  $ref: z.string().optional(),
  title: z.string().optional(),
  type: z.union([z.string(), z.array(z.string())]).optional(),
  enum: z.array(z.unknown()).optional(),
  anyOf: z.array(z.unknown()).optional(),
  oneOf: z.array(z.unknown()).optional(),
  required: z.array(z.string()).optional(),
  properties: z.record(z.string(), z.unknown()).optional(),
});
type Node = z.infer<typeof nodeSchema>;

const yes = /^(true|yes|y|on|1|[✓✔✅☑]\ufe0f?)$/iu;
const no = /^(false|no|n|off|0|[✗✘❌☐]\ufe0f?)$/iu;
const nothing = /^(|[-–—]|n\/a)$/i;

/** The rows with the schema's properties and types. A cell that doesn't fit is E007, and is never guessed at. */
export function typedRows(table: Table, rowSchema: RowSchema): { columns: string[]; data: Record<string, unknown>[] } {
  const { schema } = rowSchema;
  const top = nodeAt(schema, schema);
  const isList = top.items !== undefined;
  const { properties = {}, required = [] } = isList ? nodeAt(top.items, schema) : top;
  if (Object.keys(properties).length === 0)
    throw new BridgeError(
      "E014",
      'The schema names no columns. Describe one row, as {"properties": {"price": {"type": "number"}}}.',
    );

  const fields = Object.entries(properties).map(([name, given]) => {
    const node = nodeAt(given, schema);
    const column = columnFor([name, node.title ?? name], table.columns);
    if (column === undefined && required.includes(name)) throw noColumn(`"${name}"`, table);
    const cells = table.rows.map((row) => (column === undefined ? "" : (row[column] ?? "")));
    return { name, column, cells, types: typesOf(node, schema), decimal: decimalMark(cells, table.language) };
  });
  if (fields.every(({ column }) => column === undefined)) throw noColumn("any of the schema's properties", table);

  const present = fields.filter(({ column }) => column !== undefined);
  const data = table.rows.map((_, at) =>
    Object.fromEntries(
      present.flatMap(({ name, cells, types, decimal }) => {
        const value = valueOf(cells[at] ?? "", types, decimal);
        return value === undefined ? [] : [[name, value]];
      }),
    ),
  );
  const problems = isList
    ? rowSchema.problems(data)
    : data.flatMap((row, at) =>
        rowSchema.problems(row).map(({ path, message }) => ({ path: `/${at}${path}`, message })),
      );
  if (problems.length === 0) return { columns: present.map(({ name }) => name), data };
  const listed = problems.slice(0, 5).map(({ path, message }) => {
    const [, row, name] = path.split("/");
    const cell = fields.find((field) => field.name === name)?.cells[Number(row)];
    const place = row === undefined ? "the list" : `row ${Number(row) + 1}`;
    return cell === undefined
      ? `${place} ${message}`
      : `${place}'s ${name}, ${JSON.stringify(cell.slice(0, 60))}, ${message}`;
  });
  const more = problems.length > listed.length ? `; and ${problems.length - listed.length} more` : "";
  throw new BridgeError(
    "E007",
    `The rows don't fit the schema: ${listed.join("; ")}${more}. Widen the schema, or narrow the locator.`,
  );
}

function noColumn(what: string, { columns }: Table): BridgeError {
  return new BridgeError(
    "E007",
    `No one column matches ${what}. The columns are ${columns.map((name) => JSON.stringify(name)).join(", ")}. Give the property a column's name as its "title", or name the column with --field.`,
  );
}

/** A part of the schema, with a reference into the same file followed. */
function nodeAt(given: unknown, root: unknown): Node {
  const node = nodeSchema.safeParse(given).data ?? {};
  const path = node.$ref?.startsWith("#/") ? node.$ref.split("/").slice(1) : undefined;
  const found = path?.reduce((part, key) => nodeSchema.safeParse(part).data?.[key], root);
  return { ...nodeSchema.safeParse(found).data, ...node };
}

function typesOf(node: Node, root: unknown): string[] {
  const alternatives = (node.anyOf ?? node.oneOf ?? []).map((one) => nodeAt(one, root));
  const types = [node, ...alternatives].flatMap(
    (one) => one.type ?? one.enum?.map((value) => (value === null ? "null" : typeof value)) ?? [],
  );
  return types.length > 0 ? types : ["string"];
}

/** `unit_price` and `unitPrice` both name the column "Unit price". */
function columnFor(names: string[], columns: string[]): string | undefined {
  const folded = (name: string) => name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
  const exact = names.findLast((name) => columns.includes(name));
  const alike = columns.filter((column) => folded(column) && names.some((name) => folded(name) === folded(column)));
  return exact ?? (alike.length === 1 ? alike[0] : undefined);
}

/** A cell that fits none of the types stays text, for the schema to refuse. An empty one may be left out. */
function valueOf(cell: string, types: string[], decimal: Mark): unknown {
  const text = cell.trim();
  if (nothing.test(text) && types.includes("null")) return null;
  const number = types.includes("number") || types.includes("integer") ? numberIn(text, decimal) : undefined;
  if (number !== undefined) return number;
  if (types.includes("boolean") && (yes.test(text) || no.test(text))) return yes.test(text);
  return nothing.test(text) && !types.includes("string") ? undefined : cell;
}

type Mark = "." | ",";

/** The column's own cells decide, where some can be read in only one way. Otherwise the page's language does. */
function decimalMark(cells: string[], language: string): Mark {
  const readable = (mark: Mark) => cells.filter((cell) => numberIn(cell, mark) !== undefined).length;
  const [withPoint, withComma] = [readable("."), readable(",")];
  if (withPoint !== withComma) return withPoint > withComma ? "." : ",";
  try {
    return (1.5).toLocaleString(language || "en").includes(",") ? "," : ".";
  } catch {
    // The page's `lang` is no language tag.
    return ".";
  }
}

const currencies = Intl.supportedValuesOf("currency").join("|");
/** Only at either end, since `12€50` is not 1250. */
const unit = new RegExp(`(?<=^[-+−]?\\s*)(?:[A-Z]{0,2}\\p{Sc}|${currencies})|(?:[%\\p{Sc}]|${currencies})$`, "u");

/** A number with its thousands grouped or not, and perhaps a currency or a percent sign. */
function numberIn(cell: string, decimal: Mark): number | undefined {
  const text = cell
    .trim()
    .replace(unit, "")
    .replace("−", "-")
    .replace(/^\s*([+-]?)\s*/, "$1")
    .trimEnd();
  const group = `[${decimal === "." ? "," : "."}\\s'’]`;
  // India groups by two digits before the last three.
  const whole = `\\d+|[1-9]\\d{0,2}(?:${group}\\d{3})+|[1-9]\\d?(?:,\\d{2})+,\\d{3}(?!,)`;
  const shape = new RegExp(`^([+-]?)(${whole}|(?=[.,]))(?:[${decimal}](\\d+))?([eE][+-]?\\d+)?$`);
  const [, sign, digits, fraction = "0", exponent = ""] = shape.exec(text) ?? [];
  const number = digits === undefined ? NaN : Number(`${sign}0${digits.replace(/\D/g, "")}.${fraction}${exponent}`);
  // A longer whole number, such as an id, would be rounded to another.
  return Math.abs(number) <= Number.MAX_SAFE_INTEGER || (exponent && Number.isFinite(number)) ? number : undefined;
}
