import { expect, test } from "vitest";
import { captureFrom, matchesOf } from "../../../src/main/jobs/flows/capture";
import { toAmount, toDate, toNumber } from "../../../src/main/jobs/flows/transforms";

test.each([
  ["$1,234.50", 1234.5],
  ["1.234,50 €", 1234.5],
  ["1\u202f234 567", 1234567],
  ["1,234,567", 1234567],
  ["12,34,567", 1234567],
  ["0.125", 0.125],
  [".5", 0.5],
  ["3,5 kg", 3.5],
  ["It is −42.", -42],
  ["-$7", -7],
  ["It fell to **-5**.", -5],
  ["x=-5", -5],
  ["–5 °C", -5],
  ["COVID-19", 19],
  ["**Total**–19", 19],
  ["(12.50)", -12.5],
  ["1.5e3", 1500],
])("%s is the number %d", (text, number) => expect(toNumber(text)).toBe(number));

test("a number that could be read two ways is refused until the flow says which", () => {
  expect(() => toNumber("1.234")).toThrow(/Set decimal/);
  expect([toNumber("1.234", { decimal: "." }), toNumber("1.234", { decimal: "," })]).toEqual([1.234, 1234]);
  for (const text of ["none", "3 to 5", "1.2.3"]) expect(() => toNumber(text)).toThrow(/number/);
  expect(() => toNumber("1,5", { decimal: "." })).toThrow(/grouped/);
});

test.each([
  ["$1,200", 1200],
  ["USD 1,200.", 1200],
  ["1.200 €", 1200],
  ["1.234,56 €", 1234.56],
  ["£0.125", 0.125],
  ["CHF 1’234.50", 1234.5],
  ["12,- €", 12],
  ["$1.2M", 1_200_000],
  ["about 4,35 Mio. €", 4_350_000],
  ["5 kr", 5],
  ["-US$ 5", -5],
  ["EUR -5", -5],
  ["(USD 5.50)", -5.5],
  ["$(5.50)", -5.5],
  ["5,00- €", -5],
  ["The balance is **-$5.00**.", -5],
  ["**($5.00)**", -5],
  ["Price - $5", 5],
  ["It costs ($5)", 5],
])("%s is the amount %d", (text, amount) => expect(toAmount(text)).toBe(amount));

test("an amount that could be a price to three places is refused", () => {
  for (const text of ["$3.499", "1,799 €", "KWD 1,250", "R$ 1,250"]) expect(() => toAmount(text)).toThrow(/decimal/);
});

test.each(["₹5 lakh", "₹2 crore", "3 millones de euros", "$4 mil", "5万円", "7 млн ₽"])(
  "%s is refused, since its scale would be dropped",
  (text) => expect(() => toAmount(text)).toThrow(/scale/),
);

test("a list's items are captured without their marks, and case is changed in any script", () => {
  const text = "Here:\n\n1. **élan** vital\n   - a detail\n2. o’NEILL-ωμέγα\n";
  const list = (transform: "upper" | "lower" | "title") =>
    captureFrom(text, { verb: "capture", capture: "list", transform: [transform] });
  expect(list("upper")).toEqual(["ÉLAN VITAL", "O’NEILL-ΩΜΈΓΑ"]);
  expect(list("lower")).toEqual(["élan vital", "o’neill-ωμέγα"]);
  expect(list("title")).toEqual(["Élan Vital", "O’neill-Ωμέγα"]);
});

test.each(["2026-03-31T10:00Z", "31/03/2026", "3/31/2026", "31.3.2026", "Tue, 31st March 2026", "on Mar. 31, 2026"])(
  "%s is a date",
  (text) => expect(toDate(text)).toBe("2026-03-31"),
);

test("a date that could be read two ways, or doesn't exist, is refused", () => {
  expect(() => toDate("01/02/2026")).toThrow(/date_order/);
  expect(toDate("01/02/2026", { date_order: "dmy" })).toBe("2026-02-01");
  for (const text of ["30 February 2026", "12 things 2026", "soon"]) expect(() => toDate(text)).toThrow(/not a date/);
});

const reply =
  "```sh\nls\n```\n\n```py\nprint(1)\n```\n\n| Item | Unit Price |\n| - | - |\n| **a\\|b** | $1,200.50 |\n| =c | |";

test("code is picked by language or position, and a table becomes rows or CSV", () => {
  const step = { verb: "capture", capture: "code" } as const;
  expect(captureFrom(reply, { ...step, language: "Python" })).toBe("print(1)");
  expect(captureFrom(reply, { ...step, nth: -2 })).toBe("ls");
  expect(() => captureFrom(reply, { ...step, language: "rust" })).toThrow("There is no rust block");
  const table = { ...step, capture: "table", transform: { unit_price: "number" } } as const;
  expect(captureFrom(reply, table)).toEqual([
    { Item: "a|b", "Unit Price": 1200.5 },
    { Item: "=c", "Unit Price": "" },
  ]);
  expect(captureFrom(reply, { ...table, format: "csv" })).toBe("Item,Unit Price\na|b,1200.5\n'=c,\n");
});

test("a pattern that backtracks without end is stopped", () => {
  expect(() => matchesOf("(a+)+$", `${"a".repeat(60)}b`)).toThrow(/ran for over/);
});
