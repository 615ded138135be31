import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { chatGpt, filesIn, pngUrl, testArchive } from "./fixtures";

const tail = { from_start: false };

test("a streaming reply is one turn, and a chat that gets its id late is one conversation", () => {
  const { see, tree, count, search } = testArchive();
  const { id } = see("v", ["u1 Hi", "a1 Searching…"], { site_id: undefined });
  see("v", ["u1 Hi", "a1 Hel…"]);
  expect(see("v", ["a1 Hello"], tail).id).toBe(id);
  expect([tree(), count(), search("Searching")]).toEqual([["Hi", " Hello"], 1, []]);
  expect(see("w", ["u7 Hi", "a7 Hello"]).changed).toBe(false);
});

test("edits and regenerated replies are versions, and going back to one adds nothing", () => {
  const { see, tree, show } = testArchive();
  see("v", ["u1 2+2", "a1 It is four"]);
  for (const reply of ["a1 It is…", "a1 It is 4…", "a1 It is 4", "a1 It is four"]) see("v", ["u1 2+2", reply]);
  expect(show().thread).toEqual(["1", "2"]);
  see("v", ["u1 2-2", "a1 Zero"]);
  see("v", ["u1 2-2 in words", "a1 Zero"]);
  expect(tree()).toEqual(["2+2", " It is four", " It is 4", "2-2", " Zero", "2-2 in words", " Zero"]);
});

test("a turn that was cut short stays so until more of it is seen", () => {
  const { see, tree } = testArchive();
  see("v", ["u1 Go", "a1 One two…"]);
  see("w", ["u1 Go", "a1 One two"]);
  see("w", ["u1 Go", "a1 One two"]);
  see("x", ["a1 One two"], tail);
  expect(tree()).toEqual(["Go", " One two…"]);
  see("y", ["u1 Go", "a1 One two three"]);
  see("z", ["u1 Go", "a1 One…"]);
  expect(tree()).toEqual(["Go", " One two three"]);
});

test("a piece that can't be placed is shown after a gap, and joins once the gap is seen", () => {
  const { see, tree, show } = testArchive();
  see("v", ["u1 A", "a1 B"]);
  see("w", ["u3 E", "a3 F"], tail);
  expect(show()).toMatchObject({ complete: false, turns: [{}, {}, { after_gap: true }, {}] });
  see("x", ["u1 A", "a1 B", "u2 C", "a2 D", "u3 E", "a3 F"]);
  expect([tree().join(""), show().complete]).toEqual(["A B  C   D    E     F", true]);
});

test("visits that start at the end and scroll back give one thread, even when turns repeat", () => {
  const { see, show, tree } = testArchive();
  const visit = fc.record({ grown: fc.nat(3), shown: fc.integer({ min: 1, max: 6 }), back: fc.nat(4) });
  let runs = 0;
  const property = fc.property(
    fc.array(fc.boolean(), { minLength: 12, maxLength: 12 }),
    fc.array(visit, { minLength: 1, maxLength: 3 }),
    (repeats, visits) => {
      const site_id = `c${runs++}`;
      const all = repeats.flatMap((repeat, n) => [`u${n} ${repeat ? "continue" : `ask ${n}`}`, `a${n} answer ${n}.`]);
      let length = 2;
      visits.forEach(({ grown, shown, back }, n) => {
        length += grown * 2;
        for (const start of [length - shown, length - shown - back].map((at) => Math.max(0, at))) {
          see(`${site_id}-${n}`, all.slice(start, length), { site_id, from_start: start === 0 });
        }
      });
      see(`${site_id}-${visits.length - 1}`, all.slice(0, length), { site_id });
      expect(tree(site_id)).toEqual(all.slice(0, length).map((turn, n) => " ".repeat(n) + turn.replace(/^\S+ /, "")));
      expect(show(site_id).thread).toHaveLength(length);
    },
  );
  fc.assert(property, { seed: 4, numRuns: process.env.BRIDGE_TEST_LONG ? 3000 : 300 });
});

test("partial blocks never replace whole ones, and equal contents are stored once", () => {
  const { see, show, dir } = testArchive();
  const whole = [
    { type: "canvas", title: "App", html: "<p>hi</p>" },
    { type: "image", src: pngUrl },
  ];
  const partial = [
    { type: "canvas", html: "", partial: true },
    { type: "image", src: "https://example.invalid/a.png" },
  ];
  see("v", ["u1 Draw", ["a1 Here", { blocks: partial }]]);
  expect(show().complete).toBe(false);
  see("v", ["u1 Draw", ["a1 Here", { blocks: whole.map((block) => ({ ...block, ref: 3 })) }]]);
  see("w", ["u1 Draw", ["a1 Here", { blocks: partial }]]);
  see("x", ["u1 Again", ["a1 Same", { blocks: whole }]], { site_id: "d" });
  expect(show().turns.map(({ blocks }) => blocks.slice(1))).toEqual([[], whole]);
  expect(filesIn(join(dir, "files"))).toHaveLength(2);
});

test("a site without ids is recognised on reload, but a new chat with the same prompt is new", () => {
  const { see, count } = testArchive();
  const unnamed = { site_id: undefined };
  const { id } = see("v", ["u1 Hi", "a1 Hello"], unnamed);
  expect(see("w", ["u1 Hi", "a1 Hello"], unnamed).id).toBe(id);
  see("x", ["u1 Hi"], unnamed);
  expect(count()).toBe(2);
});

test("a late id that the archive already holds merges the two", () => {
  const { see, count, tree } = testArchive();
  see("v", ["u1 Hi", "a1 Hel…"], { site_id: undefined });
  see("w", ["u1 Hi"]);
  see("v", ["u1 Hi", "a1 Hello"]);
  expect([count(), tree()]).toEqual([1, ["Hi", " Hello"]]);
});

test.each(["live", "export"])("an export and a page merge despite their markup, %s first", async (first) => {
  const archive = testArchive();
  const live = () => archive.see("v", ["u1 List", "a1 1. **One**\n2. [Two](https://a.invalid)", "u2 More", "a2 Three"]);
  if (first === "live") live();
  await archive.import([chatGpt("c", "Lists", ["List", "* __One__\n* Two"])]);
  if (first === "export") live();
  expect([archive.count(), archive.show().turns.length, archive.show().thread.length]).toEqual([1, 4, 4]);
  expect(archive.show().target).toBe("site");
  expect(await archive.import([chatGpt("c", "Lists", ["List", "* __One__\n* Two"])])).toMatchObject({ unchanged: 1 });
});

test("a long thread of the same two turns keeps every one, once", () => {
  const { see, show } = testArchive();
  const all = Array.from({ length: 20 }, (_, n) => [`u${n} continue`, `a${n} ok`]).flat();
  for (let end = 1; end <= all.length; end++) see("v", all.slice(Math.max(0, end - 4), end), { from_start: end <= 4 });
  see("w", all.slice(-6), tail);
  see("w", [...all.slice(-3), "u20 continue", "a20 ok"], tail);
  see("w", [...all, "u20 continue", "a20 ok"]);
  expect([show().turns.length, show().thread.length]).toEqual([42, 42]);
});

test("the site's ids place a run, and tell equal texts apart", () => {
  const { see, tree } = testArchive();
  const withId = (line, site_id) => [line, { site_id }];
  see("v", [withId("u1 Go", "1"), withId("a1 Yes", "2")]);
  see("w", [withId("u1 Go", "1"), withId("a1 Yes", "3"), withId("u2 More", "4")], tail);
  expect(tree()).toEqual(["Go", " Yes", " Yes", "  More"]);
});

test("a regenerated image is a version, and a reply that was wrongly taken for the first moves down", () => {
  const { see, show } = testArchive();
  const image = (src) => ["a1 Here", { blocks: [{ type: "image", src }] }];
  see("v", ["u1 Draw", image(pngUrl)]);
  see("v", ["u1 Draw", image("data:image/svg+xml,%3Csvg/%3E")]);
  see("v", ["u0 Hello", "a0 Hi", "u1 Draw"]);
  expect(show().turns.map(({ parent_id }) => parent_id)).toEqual([null, "4", "5", "1", "1"]);
  expect(show().thread).toEqual(["4", "5", "1", "3"]);
});
