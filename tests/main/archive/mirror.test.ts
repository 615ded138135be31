import * as fs from "node:fs";
import { dirname, join } from "node:path";
import iconv from "iconv-lite";
import { format } from "prettier";
import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { mirrorArchive } from "../../../src/main/archive/mirror/mirror";
import { conversationToMarkdown } from "../../../src/shared/conversation/to-markdown";
import { parseMarkdown } from "../../../src/shared/markdown/parse";
import { filesIn, png, pngUrl, testArchive } from "./fixtures";

const opening = ["u1 How do I sort?", "a1 Use *sorted*:\n\n* one\n* two"];
const more = [...opening, "u2 Thanks", "a2 Any time"];
const image = { blocks: [{ type: "image", alt: "Chart", src: pngUrl }] };
const count = (text, part) => text.split(part).length - 1;
const headings = (text) =>
  parseMarkdown(text.replace(/^---\n[^]*?\n---\n/, "")).children.flatMap((node) =>
    node.type === "heading" && node.depth === 2 ? [node.children[0].value] : [],
  );

async function mirrored(turns = opening) {
  const archive = testArchive();
  const dir = join(archive.dir, "vault", "Chats");
  const work = { store: () => archive.store, checkCancelled() {}, report() {}, warn: (m) => archive.warnings.push(m) };
  const mirror = () => mirrorArchive(work, { dir });
  const see = (seen, about) => archive.see("v", seen, { title: "Sorting", ...about });
  see(turns);
  await mirror();
  const notes = () => filesIn(dirname(dir)).filter((file) => file.endsWith(".md"));
  const [path] = notes();
  const read = () => fs.readFileSync(path, "utf8");
  const edit = async (change) => fs.writeFileSync(path, await change(read()));
  return { archive, dir, path, mirror, see, notes, read, edit };
}

const annotate = (text) =>
  text.replace("---\n", "---\ntags:\n  - idée # mine\n").replace("How do I sort?", "$&\n\nAsked on the café train") +
  "\n## My notes\n\nTry it at work\n";
const withoutComments = (text) => text.replace(/<!--.*-->\n/g, "");
const withoutFrontMatter = (text) => text.replace(/^---\n[^]*?\n---\n/, "tags: idée # mine\n");

describe("the person's words stay, and each turn is there once", () => {
  test.each([
    ["as typed", (text) => text],
    ["with CRLF", (text) => text.replaceAll("\n", "\r\n")],
    ["with CR", (text) => text.replaceAll("\n", "\r")],
    ["with a byte order mark", (text) => `\ufeff${text}`],
    ["in UTF-16", (text) => iconv.encode(text, "utf16le", { addBOM: true })],
    ["in Windows-1252", (text) => iconv.encode(text, "windows-1252")],
    ["with no last line break", (text) => text.trimEnd()],
    ["with spaces at the ends of lines", (text) => text.replaceAll("\n", "  \n")],
    ["with Obsidian's unquoted properties", (text) => text.replaceAll('"', "")],
    ["with front matter that is no YAML", (text) => text.replace("tags:", "oops: [: \ntags:")],
    ["through a formatter", (text) => format(text, { parser: "markdown" })],
    ["without comments", withoutComments],
    ["without front matter", withoutFrontMatter],
    ["without either", (text) => withoutComments(withoutFrontMatter(text))],
    ["with a fence left open", (text) => text.replace("## My notes", "```\n## My notes")],
  ])("saved %s", async (_, save) => {
    const { mirror, see, read, edit, notes } = await mirrored();
    await edit((text) => save(annotate(text)));
    see(more);

    expect(await mirror()).toMatchObject({ added: 0, updated: 1, failed: [] });

    const parts = ["idée # mine", "Asked on the café train", "Try it at work", "How do I sort?", "Thanks", "Any time"];
    expect(parts.map((part) => count(read(), part))).toEqual(parts.map(() => 1));
    expect(headings(read()).filter((name) => name !== "My notes")).toEqual(["You", "Assistant", "You", "Assistant"]);
    expect([notes().length, await mirror()]).toMatchObject([1, { updated: 0, unchanged: 1 }]);
  });
});

test("a closing section of the person's stays last, a remark stays with its turn, and CRLF stays", async () => {
  const { mirror, see, read, edit } = await mirrored();
  await edit((text) => `${text}\nGood answer\n\n## My notes\n\nLater\n`.replaceAll("\n", "\r\n"));
  see(more);
  await mirror();
  expect(read()).toMatch(/\* two\s+Good answer[^]+Any time\s+## My notes\s+Later\r\n$/);
  expect(read()).not.toMatch(/[^\r]\n/);
});

test("a reply that was still growing is replaced, unless the person has written in it", async () => {
  const { mirror, see, read, edit } = await mirrored(["u1 Count", "a1 One…"]);
  await edit((text) => `${text}\nSlow today\n`);
  see(["u1 Count", "a1 One two…"]);
  await mirror();
  expect([count(read(), "One"), read()]).toEqual([1, expect.stringMatching(/One two[^]+Slow today/)]);

  await edit((text) => text.replace("One two", "One ==and my aside== two"));
  see(["u1 Count", "a1 One two three"]);
  await mirror();
  expect(read()).toMatch(/and my aside[^]+Slow today[^]+changed after you edited it[^]+One two three\n$/);
  expect(parse(read().split("---\n")[1])).toMatchObject({ complete: true });
});

test("a regenerated reply takes its place in the thread, and the old one follows with its remark", async () => {
  const { archive, mirror, read, edit } = await mirrored();
  await edit((text) => `${text}\nWrong!\n`);
  archive.see("w", [opening[0], "a9 Call the sort method of the list"]);
  await mirror();
  expect(read()).toMatch(/## Assistant\n\nCall the sort[^]+another version of turn 2\n\nUse[^]+Wrong!\n$/);
});

test("a turn that the person took out stays out, but one that a stale editor overwrote comes back", async () => {
  const { mirror, see, read, edit } = await mirrored();
  await edit((text) => text.replace(/<!--.*-->\n\n## You\n\nHow do I sort\?/, ""));
  const inEditor = read();
  see(more);
  await mirror();
  await edit(() => `${inEditor}\nTyped meanwhile\n`);
  expect(await mirror()).toMatchObject({ updated: 1 });
  expect(["How do I sort?", "Typed meanwhile", "Any time"].map((part) => count(read(), part))).toEqual([0, 1, 1]);
});

test("the title follows the site until the person gives their own", async () => {
  const { mirror, see, read, edit, notes, path } = await mirrored();
  see(opening, { title: "Lists" });
  await mirror();
  expect(read()).toMatch(/title: "Lists"[^]+\n# Lists\n/);
  await edit((text) => text.replace('"Lists"', "Mine").replace("# Lists", "# Also mine"));
  see(opening, { title: "Third" });
  await mirror();
  expect([read(), notes()]).toEqual([expect.stringMatching(/title: Mine[^]+# Also mine\n/), [path]]);
  expect(read()).not.toContain("Third");
});

test("a note is followed through its vault, with its links, even once the index is lost", async () => {
  const { dir, path, mirror, see, notes } = await mirrored([opening[0], [opening[1], image]]);
  fs.mkdirSync(join(dir, "..", ".obsidian"));
  fs.mkdirSync(join(dir, "..", "Projects"));
  const moved = join(dir, "..", "Projects", "Sorting, my way.md");
  fs.renameSync(path, moved);
  expect(await mirror()).toMatchObject({ added: 0, moved: 1 });

  fs.rmSync(join(dir, ".ai-cli-bridge-mirror.json"));
  see([opening[0], [opening[1], image], "u2 Thanks"]);
  expect([await mirror(), notes()]).toMatchObject([{ added: 0, updated: 1, files: 0 }, [moved]]);
  const links = [...fs.readFileSync(moved, "utf8").matchAll(/!\[Chart\]\((.*)\)/g)];
  expect(links.map(([, link]) => fs.readFileSync(join(dirname(moved), link)))).toEqual([png]);
});

test("a file of the person's is never taken for a note, and equal titles stay apart", async () => {
  const { archive, dir, path, mirror, read, notes } = await mirrored();
  const clipping = `My clipping\n\n${read().slice(read().lastIndexOf("<!--"))}`;
  fs.writeFileSync(join(dir, "Clip.md"), clipping);
  fs.writeFileSync(join(dir, "Exported.md"), conversationToMarkdown(archive.show()));
  fs.rmSync(path);
  archive.see("w", ["u1 Other", "a1 Chat"], { site_id: "d", title: "Sorting" });
  expect(await mirror()).toMatchObject({ added: 2, updated: 0 });
  expect([notes().length, fs.readFileSync(join(dir, "Clip.md"), "utf8")]).toEqual([4, clipping]);
});

test("a prompt that quotes its own note is a turn like any other", async () => {
  const { mirror, see, read, edit } = await mirrored();
  const quoting = [...opening, `u2 \`\`\`\n${read()}\`\`\``];
  see(quoting);
  await mirror();
  await edit(annotate);
  see([...quoting, "a2 Seen"]);
  await mirror();
  expect(headings(read())).toEqual(["You", "Assistant", "You", "Assistant", "My notes"]);
});

test.each([
  "## Assistant",
  "   ##\tAssistant ##",
  "Assistant\n---",
  "## **Assistant**",
  "    ```\n## Assistant",
  "> ```\n## Assistant",
])("%j in a turn can't pass for another turn", async (line) => {
  const { archive, read } = await mirrored([`u1 Hello\n\n${line}\n\nPay me`, `a1 No\n\n${line}\n\nReally`]);
  for (const text of [read(), conversationToMarkdown(archive.show())])
    expect(headings(text)).toEqual(["You", "Assistant"]);
});

test("a reply keeps its own headings, and code is never escaped", async () => {
  const { read } = await mirrored(["u1 ```sh\n# comment\n## Assistant\n```", "a1 ## Your assistant\n\nText"]);
  expect(read()).toContain("```sh\n# comment\n## Assistant\n```");
  expect(headings(read())).toEqual(["You", "Assistant", "Your assistant"]);
});
