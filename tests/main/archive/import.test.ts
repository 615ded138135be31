import fc from "fast-check";
import iconv from "iconv-lite";
import { expect, test } from "vitest";
import { JsonItems } from "../../../src/main/archive/import/json-items";
import { takeoutTime } from "../../../src/main/archive/import/takeout-time";
import { chatGpt, png, pngUrl, testArchive, zipOf } from "./fixtures";

const seeded = { seed: 7, numRuns: process.env.BRIDGE_TEST_LONG ? 2000 : 200 };
const sources = ({ turns }) => turns.flatMap(({ blocks }) => blocks.flatMap((block) => block.source?.text ?? []));
const tool = (name, input) => ({ type: "tool_use", name, input });
const claude = {
  uuid: "c",
  name: "",
  created_at: "2026-01-01T00:00:00Z",
  chat_messages: [
    [
      "1",
      "0",
      "human",
      [
        { type: "text", text: "Make it" },
        { type: "injected_prompt_block", text: "hidden" },
      ],
    ],
    ["2", "1", "assistant", [tool("artifacts", { command: "create", id: "a", type: "text/html", content: "red box" })]],
    ["3", "2", "human", [{ type: "text", text: "Blue" }]],
    ["4", "3", "assistant", [tool("artifacts", { command: "update", id: "a", old_str: "red", new_str: "$& blue" })]],
    ["5", "2", "human", [{ type: "some_new_type", text: "Round" }]],
    ["6", "5", "assistant", [tool("artifacts", { command: "update", id: "a", old_str: "box", new_str: "ball" })]],
  ].map(([uuid, parent_message_uuid, sender, content]) => ({ uuid, parent_message_uuid, sender, content })),
};
const canvasCall = (name, input) => ({
  role: "assistant",
  recipient: `canmore.${name}`,
  parts: [JSON.stringify(input)],
});
const rich = chatGpt("c", "Rich", [
  { parts: ["Look", { content_type: "image_asset_pointer", asset_pointer: "sediment://file_01ab" }] },
  canvasCall("create_textdoc", { name: "app", type: "code/python", content: "x = 1" }),
  { role: "assistant", parts: ["Done. \ue200cite\ue202turn0\ue201"] },
  { role: "user", parts: ["Two"] },
  canvasCall("update_textdoc", { updates: [{ pattern: "\\d", replacement: "2" }] }),
]);

test("Claude's branches each replay their own artifact edits", async () => {
  const archive = testArchive();
  await archive.import([claude]);
  expect(sources(archive.show())).toEqual(["red box", "$& blue box", "red ball"]);
  expect(archive.show()).toMatchObject({ title: "Make it", thread: ["1", "2", "4", "6"] });
  expect(await archive.import([claude])).toMatchObject({ unchanged: 1 });
});

test("ChatGPT's split files, assets, canvas edits and citations", async () => {
  const archive = testArchive();
  const zip = await zipOf({
    "x/conversations-000.json": [rich],
    "x/conversations-001.json": [chatGpt("d", null, ["Hi"])],
    "x/file_01ab.dat": png,
    "x/user.json": { email: "a@example.invalid" },
  });
  expect(await archive.import(zip, "export.zip")).toEqual({ added: 2, updated: 0, unchanged: 0, skipped: [] });
  expect(archive.tree()).toEqual(["Look", " Done.", "  Two", "   "]);
  expect(archive.show().turns[0].blocks[1]).toEqual({ type: "image", src: pngUrl });
  expect(sources(archive.show())).toEqual(["x = 1", "x = 2"]);
  expect(await archive.import(zip, "export.zip")).toMatchObject({ unchanged: 2 });
});

test("Takeout's HTML is grouped by its links and merges with its JSON", async () => {
  const archive = testArchive();
  const link = "https://gemini.google.com/app/abc123";
  const cell = (prompt, time, reply) =>
    `<div class="outer-cell mdl-cell"><div class="mdl-grid"><div class="header-cell"><p>Gemini Apps<br></p></div>` +
    `<div class="content-cell">Prompted&nbsp;${prompt}<br>${time}<br>${reply}</div>` +
    `<div class="content-cell"><b>Details:</b><a href="${link}">Chat</a></div></div></div>`;
  const cells =
    cell("B<br>b", "Mar 11, 2026, 7:00:00\u202fPM CET", "<p><b>Two</b></p>") +
    cell("A", "10.03.2026, 19:00:00 MEZ", "<p>One</p>");
  await archive.import(Buffer.from(`<html><body>${cells}</body></html>`), "MyActivity.html");
  expect(archive.tree("abc123")).toEqual(["A", " One", "  B\nb", "   **Two**"]);
  expect(archive.show("abc123")).toMatchObject({ url: link, updated_at: "2026-03-11T18:00:00.000Z" });
  const entry = { header: "Gemini Apps", title: "Prompted A", titleUrl: link, time: "2026-03-10T18:00:00Z" };
  expect(await archive.import([{ ...entry, safeHtmlItem: [{ html: "One" }] }])).toMatchObject({ unchanged: 1 });
});

test("a Takeout file that was cut off, then imported whole, holds each exchange once", async () => {
  const archive = testArchive();
  const entry = (word, minute) => ({
    header: "Gemini Apps",
    title: `Prompted ${word}`,
    time: `2026-04-01T10:0${minute}:00Z`,
    safeHtmlItem: [{ html: "Yes" }],
  });
  const text = JSON.stringify([entry("newest", 5), entry("oldest", 1)]);
  await expect(archive.import(Buffer.from(text.slice(0, -30)))).rejects.toThrow(/cut off/);
  await archive.import(Buffer.from(text));
  expect(archive.search("newest")).toHaveLength(1);
});

test.each([
  "10 mars 2026, 19:12:00 CET",
  "2026/03/11 3:12:00 JST",
  "10 Mar 2026, 23:42:00 GMT+05:30",
  "2026年3月11日 上午2:12:00 GMT+8",
])("Takeout's time %s", (line) => expect(takeoutTime(line)).toBe(Date.UTC(2026, 2, 10, 18, 12)));

test("a list is cut into its elements wherever the chunks end", () => {
  const objects = fc.array(
    fc.record({ text: fc.string({ unit: fc.constantFrom(...'\\"{}[]é ') }), more: fc.jsonValue() }),
  );
  const property = fc.property(objects, fc.integer({ min: 1, max: 40 }), fc.boolean(), (values, size, wrapped) => {
    const bytes = Buffer.from(JSON.stringify(wrapped ? { version: 1, conversations: values, after: [{}] } : values));
    const [cutter, items] = [new JsonItems("file"), []];
    for (let at = 0; at < bytes.length; at += size) items.push(...cutter.push(bytes.subarray(at, at + size)));
    expect([...items, ...cutter.end()].map(({ value }) => value)).toEqual(JSON.parse(JSON.stringify(values)));
  });
  fc.assert(property, seeded);
});

test("any value in any field costs at most that conversation, and a second import changes nothing", async () => {
  const archive = testArchive();
  const takeout = {
    header: "Gemini Apps",
    title: "Prompted A",
    time: "2026-03-10T18:00:00Z",
    safeHtmlItem: [{ html: "B" }],
  };
  const placesIn = (value) =>
    value && typeof value === "object"
      ? Object.keys(value).flatMap((key) => [[value, key], ...placesIn(value[key])])
      : [];
  let runs = 0;
  const property = fc.asyncProperty(
    fc.constantFrom(claude, rich, takeout),
    fc.nat(),
    fc.jsonValue(),
    async (base, place, junk) => {
      const item = { ...structuredClone(base), id: `c${runs}`, uuid: `c${runs++}` };
      const places = placesIn(item);
      const [owner, key] = places[place % places.length];
      owner[key] = junk;
      const file = [item, chatGpt(`good${runs}`, "Good", ["Hi"])];
      await archive.import(file);
      expect(archive.tree(`good${runs}`)).toEqual(["Hi"]);
      expect(await archive.import(file)).toMatchObject({ added: 0, updated: 0 });
    },
  );
  await fc.assert(property, seeded);
});

test("files past the limits are refused", async () => {
  const archive = testArchive();
  await expect(archive.import(Buffer.from("[".repeat(5000)))).rejects.toThrow("nests deeper than 200");
  const bomb = await zipOf({ "conversations.json": Buffer.alloc(40 * 2 ** 20, " ") });
  await expect(archive.import(bomb, "bomb.zip")).rejects.toThrow("expands over 500 times");

  // A ZIP64 ending that declares a million entries.
  const ending = Buffer.alloc(98);
  ending.writeUInt32LE(0x06064b50, 0);
  ending.writeBigUInt64LE(1_000_000n, 32);
  ending.writeUInt32LE(0x07064b50, 56);
  ending.writeUInt32LE(0x06054b50, 76);
  ending.writeUInt16LE(0xffff, 86);
  await expect(archive.import(ending, "many.zip")).rejects.toThrow("over 500000 entries");
});

test("a conversation that is not valid JSON is skipped, and those after it are read", async () => {
  const text = JSON.stringify([chatGpt("a", "Broken", ["Hi"]), chatGpt("b", "Sound", ["Hi"])]);
  const result = await testArchive().import(Buffer.from(text.replace('"Broken"', "Broken")));
  expect(result).toMatchObject({ added: 1, skipped: [{ reason: expect.stringContaining("not valid JSON") }] });
});

test.each([
  ["utf-8", "café 日本語", false],
  ["utf-16le", "café 日本語", false],
  ["utf-16be", "café 日本語", false],
  ["windows-1252", "Un café “au lait”, s’il vous plaît", true],
  ["windows-1251", "Объясни рекурсию простыми словами", true],
  // The second byte of 表 and ソ is a backslash.
  ["Shift_JIS", "このソフトで表を作ってください。表", true],
])("an export in %s reads right, however far in its first accent is", async (encoding, words, guessed) => {
  for (const padding of [0, 300_000]) {
    const archive = testArchive();
    const gap = " ".repeat(padding);
    await archive.import(iconv.encode(`[${gap}${JSON.stringify(chatGpt("c", "T", [words]))}${gap}]`, encoding));
    expect(archive.tree()).toEqual([words]);
    expect(archive.warnings).toEqual(guessed ? [expect.stringMatching(`read as ${encoding}.*--encoding`)] : []);
  }
});

test("a UTF-8 character that a chunk ends in is not taken for another encoding", async () => {
  const archive = testArchive();
  const text = JSON.stringify([chatGpt("c", "T", ["é"])]);
  await archive.import(Buffer.from(" ".repeat(2 ** 18 - 1 - text.indexOf("é")) + text));
  expect([archive.tree(), archive.warnings]).toEqual([["é"], []]);
});

test("an export is read in the encoding that is named, and an unknown name is refused", async () => {
  const archive = testArchive();
  const bytes = iconv.encode(JSON.stringify([chatGpt("c", "T", ["да"])]), "cp866");
  await expect(archive.import(bytes, "a.json", { encoding: "cp" })).rejects.toMatchObject({ code: "E014" });
  await archive.import(bytes, "a.json", { encoding: "cp866" });
  expect([archive.tree(), archive.warnings]).toEqual([["да"], []]);
});
