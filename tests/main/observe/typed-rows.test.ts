import { expect, test } from "vitest";
import { JsonSchema } from "../../../src/main/jobs/prompts/json-schema";
import { typedRows } from "../../../src/main/observe/typed-rows";

const typed = (rows, schema, language = "") =>
  typedRows({ columns: Object.keys(rows[0]), rows, language }, new JsonSchema(schema)).data;
const column = (cells, type, language?) =>
  typed(
    cells.map((n) => ({ n })),
    { properties: { n: { type } } },
    language,
  ).map(({ n }) => n);

test.each([
  [["$1,234.50", "−3", "-$2", "12 %", "USD 7", ".5", "1e3", "007"], "", [1234.5, -3, -2, 12, 7, 0.5, 1000, 7]],
  [["1.234,50 €", "1.234"], "en", [1234.5, 1234]],
  [["1\u202f234,5", "0,125"], "", [1234.5, 0.125]],
  [["1,234"], "en-GB", [1234]],
  [["1,234"], "de", [1.234]],
  [["1.234"], "de", [1234]],
  [["1.234", "2.5"], "de", [1.234, 2.5]],
  [["₹12,34,567", "CHF 1’000.25"], "not a tag!", [1234567, 1000.25]],
])("the cells %j in the language %j are numbers", (cells, language, numbers) => {
  expect(column(cells, "number", language)).toEqual(numbers);
});

test.each(["1.2k", "3 of 5", "1-2", "(12)", "1,2,3", "$", ".", "0x10", "5 MIL", "9007199254740993", "2024-01-02"])(
  "%j is no number, and its row is named",
  (cell) => {
    expect(() => column(["1", cell], "number")).toThrow(`row 2's n, "${cell}", must be number`);
  },
);

test.each(["12€50", "10 $200", "5$5"])("the digits on both sides of the currency sign in %j are not joined", (cell) => {
  expect(() => column([cell], "number")).toThrow("must be number");
});

test("an empty cell is null, text or left out, and never zero or false", () => {
  expect(column(["", "–", "2"], ["integer", "null"])).toEqual([null, null, 2]);
  expect(column(["", "Yes", "✗"], "boolean")).toEqual([undefined, true, false]);
  expect(column(["", "007"], "string")).toEqual(["", "007"]);
  expect(() => typed([{ n: "" }], { properties: { n: { type: "number" } }, required: ["n"] })).toThrow("row 1 must");
});

test("properties find their columns by name or title, in a schema of the row or of the list", () => {
  const properties = { unit_price: { anyOf: [{ type: "number" }, { type: "null" }] }, name: { title: "Item" } };
  const rows = [{ Item: "Tea", "Unit price": "2.50", Notes: "x" }];
  const list = { type: "array", items: { $ref: "#/$defs/row" }, $defs: { row: { properties } } };
  for (const schema of [{ properties }, list]) expect(typed(rows, schema)).toEqual([{ unit_price: 2.5, name: "Tea" }]);
  expect(() => typed(rows, { ...list, minItems: 2 })).toThrow("the list must NOT have fewer than 2");
  expect(() => typed(rows, { properties: { cost: {} } })).toThrow('The columns are "Item", "Unit price", "Notes"');
  expect(() => typed(rows, { type: "object" })).toThrow("names no columns");
});
