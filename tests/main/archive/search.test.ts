import fc from "fast-check";
import { expect, test } from "vitest";
import { testArchive } from "./fixtures";

function filled() {
  const archive = testArchive();
  const replies = {
    cpp: "Use C++ here.",
    c: "Plain c is fine, foo bar too. Don t.",
    dash: "The foo-bar flag; don’t drop it.",
    cafe: "Un café très fort🥳",
    han: "我们使用数据库。",
    split: "人数。据说",
    quote: 'He said "NOT now" AND left.',
    code: "A mutex:\n```go\nvar lock sync.Mutex\n```",
  };
  for (const [title, reply] of Object.entries(replies)) {
    archive.see(title, [`u1 question${title}`, `a1 ${reply}`], { site_id: title, title: `t${title}` });
  }
  return {
    ...archive,
    titles: (query, filters = {}) =>
      archive
        .search(query, filters)
        .map(({ title }) => title.slice(1))
        .sort(),
  };
}

test("a query is text", () => {
  const { titles } = filled();
  const expected = {
    "c++": ["cpp"],
    "foo-bar": ["dash"],
    "don't": ["dash"],
    '"': ["quote"],
    cafe: ["cafe"],
    CAFÉ: ["cafe"],
    "fort?": ["cafe"],
    "🥳": ["cafe"],
    数据: ["han"],
    '"foo bar"': ["c", "dash"],
    '"bar foo"': [],
    '"flag': ["dash"],
    "NOT AND": ["quote"],
    "mut*": ["code"],
    mut: [],
    "go*": ["code"],
    "数据*": ["han"],
    "questioncode lock": ["code"],
    "tcode mutex": ["code"],
    tcafe: ["cafe"],
  };
  expect(Object.fromEntries(Object.keys(expected).map((query) => [query, titles(query)]))).toEqual(expected);
});

test("symbols are found in their order, and go with the text that held them", () => {
  const { see, search } = testArchive();
  const replies = { arrow: "a => b ¶", apart: "b >= c, and = >", escaped: String.raw`one \~ two`, heart: "❤️❤️" };
  for (const [title, reply] of Object.entries(replies)) see(title, ["u1 Go", `a1 ${reply}`], { site_id: title, title });
  const titles = (...queries) => queries.map((query) => search(query).map(({ title }) => title));
  expect(titles("=>", ">=", "¶", "~", "❤️❤️", "=>=", "¶ =>", "182")).toEqual([
    ["arrow"],
    ["apart"],
    ["arrow"],
    ["escaped"],
    ["heart"],
    [],
    ["arrow"],
    [],
  ]);
  see("arrow", ["u1 Go", "a1 a => b ¶ and §"], { site_id: "arrow", title: "arrow" });
  expect(titles("§", "¶")).toEqual([["arrow"], ["arrow"]]);
});

test.each([
  ["lodz", "Łódź"],
  ["strasse", "Straße"],
  ["Straße", "STRASSE"],
  ["haupt-strasse", "Haupt-Straße"],
  ["smorrebrod", "Smørrebrød"],
  ["coeur", "cœur"],
  ["isik", "ışık"],
  ["Đà", "da"],
  ["еще", "Ещё"],
  ["καλημερα", "Καλημέρα"],
  ["שלום", "שָׁלוֹם"],
  ["احمد", "أَحْمَد"],
  ["m²", "m²"],
])("%s finds and marks %s", (query, word) => {
  const { see, search } = testArchive();
  see("v", ["u1 Go", `a1 before ${word} after`], { title: "latin" });
  see("w", ["u1 Go", `a1 数 ${word} after`], { site_id: "d", title: "mixed" });
  const marked = search(query).map(({ snippet, highlights }) => highlights.map((range) => snippet.slice(...range)));
  expect(marked).toEqual([[word], [word]]);
});

test("filters narrow by role, type and target", () => {
  const { titles } = filled();
  expect(titles("mutex", { role: "user" })).toEqual([]);
  expect(titles("lock", { type: "code", role: "assistant", target: "site" })).toEqual(["code"]);
  expect(titles("a", { type: "code" })).toEqual([]);
  expect(titles("mutex", { target: "other" })).toEqual([]);
});

test("the denser match ranks first, and highlights mark the words", () => {
  const { see, search } = testArchive();
  see("v", ["u1 Go", "a1 Crème crème crème"], { title: "dense" });
  see("w", ["u1 Go", `a1 ${"other words ".repeat(50)}crème`], { site_id: "d", title: "thin" });
  const found = search("creme");
  expect(found.map(({ title }) => title)).toEqual(["dense", "thin"]);
  expect(found[1].highlights.map((range) => found[1].snippet.slice(...range))).toEqual(["crème"]);
});

test("any text finds the turn that holds it", () => {
  const { see, search } = testArchive();
  const unit = fc.oneof(
    fc.constantFrom(..."\"'*()^-+:.\\_% aZé数😀"),
    fc.string({ unit: "grapheme-ascii", maxLength: 3 }),
  );
  let runs = 0;
  const property = fc.property(fc.string({ unit, minLength: 1, maxLength: 8 }), (query) => {
    fc.pre(query.replace(/["\s]/g, "") !== "");
    const { id } = see(`v${runs}`, [`u1 before ${query} after`], { site_id: `c${runs++}`, title: "t" });
    expect(search(query).map((found) => found.id)).toContain(id);
  });
  fc.assert(property, { seed: 9, numRuns: process.env.BRIDGE_TEST_LONG ? 3000 : 300 });
});
