import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { conversationToMarkdown } from "../../../src/shared/conversation/to-markdown";
import { fileOfBlock } from "../../../src/shared/file-names";
import { chatGpt, filesIn, png, pngUrl, testArchive, zipOf } from "./fixtures";

const samples = join(import.meta.dirname, "../../e2e/fixtures/exports");
const pdf = Buffer.from("%PDF-1.4\nA lease");
const blocksOf = ({ turns }) => turns.flatMap(({ blocks }) => blocks.filter(({ type }) => type !== "text"));

/** For each sample: what its conversations must show, and what they must not. */
const expectations = {
  "analysis-chart.zip": [/> plt\.show\(\)[^]*shows a rise\.\n\n\*\[Image\]\*/, "partial"],
  "claude-branches.json": [/Ochre\.[^]*It is earthy\.[^]*Other versions[^]*Teal\./],
  "claude-widget.json": [/Day off: Direct[^]*Subject: Friday\n\nMay I take this Friday off\?/, "Shown to the user"],
  "file-name-lost.json": [/complete: false[^]*Summarise this\.\n\n\*\*File:\*\* lease-draft\.pdf/],
  "library-document.zip": [/garden-plan\.md[^]*Sow the beans in May\./],
  "nested-zip.zip": [/A taut-line hitch\./],
  "private-use-markers.json": [/A review by Ada Example covers it\..*https:\/\/example\.org\/iron/, "turn0search"],
  "research-report.json": [/Tidal power[^]*Barrages gave the steadiest output\./, "complete: false"],
  "split-files.zip": [/About 80 degrees\.[^]*The luna moth\./],
  "takeout-branch.json": [/aaaa11[^]*Every two weeks[^]*bbbb11[^]*Every two weeks[^]*Water it monthly\./, "Branched"],
  "takeout-canvas.json": [/I made the list in Canvas\.\n\n\*\*Artifact:\*\* Packing list[^]*Bring a head torch\./],
  "takeout-drafts.json": [/I pick three\.\n\n## Other versions[^]*I pick eight\./],
  "takeout-language.html": [/2026-05-04T09:01:00[^]*Na Vltavě\.[^]*A co Brno\?/, "Pokyn"],
  "takeout-web-image.html": [/2026-08-08T16:39:27[^]*A \*\*hot spring\*\* that[^]*A geyser erupting[^]*- Iceland/],
  "takeout-zone.html": [/2026-05-04T09:01:00[^]*Tea time\./],
  "voice-chat.json": [/Is it going to rain\?[^]*I cannot see the sky\./, "complete: false"],
};

test.for(readdirSync(samples))("%s loses nothing, and changes nothing the second time", async (name) => {
  const archive = testArchive();
  const [shown, absent] = expectations[name];
  const { added } = await archive.import(readFileSync(join(samples, name)), name);
  const markdown = archive.all().map((conversation) => conversationToMarkdown(conversation));
  expect(markdown.join()).toMatch(shown);
  if (absent) expect(markdown.join()).not.toContain(absent);
  expect(await archive.import(readFileSync(join(samples, name)), name)).toMatchObject({ unchanged: added });
});

describe("ZIPs inside a ZIP", () => {
  const withUpload = chatGpt("c", "T", [{ parts: ["Read"], metadata: { attachments: [{ id: "file-A1" }] } }]);

  test("share their files, and leave nothing unpacked behind", async () => {
    const archive = testArchive();
    const names = { "file-A1.dat": "lease.pdf" };
    const inner = await zipOf({ "conversations.json": [withUpload], "conversation_asset_file_names.json": names });
    const outer = await zipOf({
      "a/wrapped.zip": await zipOf({ "Conversations_1.zip": inner }),
      "a/Files_1.zip": await zipOf({ "file-A1.dat": pdf }),
      "a/file-B2-upload.zip": await zipOf({ "conversations.json": [chatGpt("d", "An upload", ["Hi"])] }),
      "a/holiday.zip": Buffer.from("PK and no more"),
    });
    const skipped = [
      { name: expect.stringContaining("holiday.zip"), reason: expect.stringMatching(/^it is a damaged/) },
    ];
    expect(await archive.import(outer, "all.zip")).toMatchObject({ added: 1, skipped });
    expect(fileOfBlock(blocksOf(archive.show())[0])).toEqual({ name: "lease.pdf", contents: new Uint8Array(pdf) });
    expect(filesIn(join(archive.dir, "files"))).toHaveLength(1);
  });

  test("are held to the limits together, and a damaged part of the export is an error", async () => {
    const archive = testArchive();
    const part = await zipOf({ "blank.txt": Buffer.alloc(20 * 2 ** 20) });
    await expect(archive.import(await zipOf({ "a.zip": part, "b.zip": part }), "x.zip")).rejects.toThrow("expands");

    const sound = await zipOf({ "conversations.json": [withUpload] });
    let deep = sound;
    for (let level = 0; level < 3; level++) deep = await zipOf({ "conversations.zip": deep });
    await expect(archive.import(deep, "deep.zip")).rejects.toThrow("inside 3 other ZIP files");

    const cut = await zipOf({ "Conversations_1.zip": sound, "Conversations_2.zip": sound.subarray(0, 50) });
    await expect(archive.import(cut, "cut.zip")).rejects.toThrow(/Conversations_2.*cut-off.*conversations: 1/);
  });
});

describe("ChatGPT", () => {
  const attachments = [
    { id: "file_1", name: "Pasted text.txt", is_big_paste: true },
    { id: "file_2", name: "lease.pdf", mime_type: "application/pdf" },
    { id: "file_3", name: "door.png", mime_type: "image/png" },
  ];
  const picture = { content_type: "image_asset_pointer", asset_pointer: "sediment://file_3" };
  const uploads = chatGpt("c", "T", [
    { parts: ["Read", picture], metadata: { attachments } },
    { parts: ["Done"], metadata: { model_slug: "gpt-9" } },
  ]);

  test("uploads are named when they are missing, and completed by the whole export", async () => {
    const archive = testArchive();
    expect(await archive.import([uploads])).toMatchObject({ missing: 3 });
    expect(archive.show().complete).toBe(false);

    const library = [{ file_id: "file_2", origination_thread_id: "c" }, { file_id: "file_9" }];
    const files = { "file_1.dat": Buffer.from("A zebra"), "file_2.dat": pdf, "file_3.dat": png };
    const zip = await zipOf({ "conversations.json": [uploads], "library_files.json": library, ...files });
    const skipped = [{ name: "part of library_files.json", reason: expect.stringContaining("(1)") }];
    expect(await archive.import(zip, "a.zip")).toEqual({ added: 0, updated: 1, unchanged: 0, skipped });
    expect(archive.show()).toMatchObject({ complete: true, turns: [{}, { model: "gpt-9" }] });
    expect(blocksOf(archive.show())).toMatchObject([
      { alt: "door.png", src: pngUrl },
      { title: "Pasted text.txt", source: { text: "A zebra" } },
      { title: "lease.pdf", src: `data:application/pdf;base64,${pdf.toString("base64")}` },
    ]);
    expect(archive.search("zebra")).toHaveLength(1);
    expect(await archive.import([uploads])).toMatchObject({ unchanged: 1 });
  });

  test("a report is added once to the reply that a pane captured", async () => {
    const archive = testArchive();
    archive.see("v", ["u1 Research", "a1 Started"]);
    const state = { report_message: { content: { parts: ["# Tides\n\nSteady"] } } };
    const metadata = { chatgpt_sdk: { widget_state: state }, is_visually_hidden_from_conversation: true };
    const widget = { role: "tool", parts: [""], metadata };
    await archive.import([chatGpt("c", "T", ["Research", "Started", widget, widget])]);
    expect(archive.tree()).toEqual(["Research", " Started"]);
    expect(blocksOf(archive.show())).toMatchObject([{ title: "Tides" }]);
  });

  test("content of an unknown kind is kept, searched, counted and marked", async () => {
    const archive = testArchive();
    const prompt = { parts: ["See", { content_type: "scent", notes: "bergamot" }] };
    const reply = { parts: [], content: { content_type: "hologram", scene: "otters" } };
    const unknown = ["scent", "hologram"].map((kind) => ({ kind, count: 1 }));
    expect(await archive.import([chatGpt("c", "T", [prompt, reply])])).toMatchObject({ unknown });
    expect(archive.search("bergamot otters")).toMatchObject([{ complete: false }]);
  });
});

describe("Claude", () => {
  const call = (name, input) => ({ type: "tool_use", name, input });
  const conversation = (...contents) => ({
    uuid: "c",
    chat_messages: contents.map((content, index) => ({
      uuid: `m${index}`,
      sender: index % 2 ? "assistant" : "human",
      ...(typeof content === "string" ? { text: content } : Array.isArray(content) ? { content } : content),
    })),
  });

  test("questions and diagrams are artifacts, working steps are reasoning, and a new tool is unknown", async () => {
    const archive = testArchive();
    const calls = [
      call("web_search", { query: "ferries" }),
      call("ask_user_input_v0", { questions: [{ question: "Which day?", options: ["Monday", { label: "Friday" }] }] }),
      call("visualize:show_widget", { title: "route", widget_code: "<svg/>" }),
      call("recipe_display_v0", { steps: ["Boil"] }),
      call("message_compose_v2", { letter: "Dear Ann" }),
    ];
    const result = await archive.import([conversation({ text: "Plan", files: [{ file_name: "map.png" }] }, calls)]);
    expect(result).toMatchObject({
      missing: 1,
      unknown: [{ kind: "recipe_display_v0" }, { kind: "message_compose_v2" }],
    });
    expect(archive.show().turns[1].thinking).toContain("ferries");
    expect(blocksOf(archive.show())).toMatchObject([
      { kind: "file", title: "map.png", partial: true },
      { source: { text: "Which day?\n\n- Monday\n- Friday" } },
      { source: { text: "<svg/>", language: "svg" } },
      { source: { text: expect.stringContaining("Boil") } },
      { source: { text: expect.stringContaining("Dear Ann") } },
    ]);
  });

  test("a reply that was left out takes its place between the stored turns", async () => {
    const archive = testArchive();
    await archive.import([conversation("Draw", [], "Thanks", "Welcome")]);
    const whole = conversation("Draw", [call("visualize:show_widget", { widget_code: "<p>" })], "Thanks", "Welcome");
    expect(await archive.import([whole])).toMatchObject({ updated: 1 });
    expect(archive.tree()).toEqual(["Draw", " ", "  Thanks", "   Welcome"]);
    expect(archive.show().thread).toHaveLength(4);
  });
});

describe("Gemini", () => {
  const activity = (header, ...entries) =>
    entries.map((entry, index) => ({
      header,
      time: `2026-05-04T09:0${index}:00Z`,
      ...(typeof entry === "string" ? { title: entry, safeHtmlItem: [{ html: "Yes" }] } : entry),
    }));
  const prompts = ({ turns }) => turns.filter(({ role }) => role === "user").map(({ blocks }) => blocks[0].text);

  test.for([
    [
      ["Pokyn Jak se máš?", "Pokyn Jak to jde?"],
      ["Jak se máš?", "Jak to jde?"],
    ],
    [
      ["Wysłano prompt gdzie?", "Wysłano prompt Kiedy?"],
      ["gdzie?", "Kiedy?"],
    ],
    [["İstem: Not: merhaba"], ["Not: merhaba"]],
    [["Đã nhắc\u00a0Xin chào"], ["Xin chào"]],
    [
      ["輸入提示：你好", "輸入提示：再見"],
      ["你好", "再見"],
    ],
    [
      ["Live Prompt Hello", "Note: this", "Note: that"],
      ["Hello", "Note: this", "Note: that"],
    ],
    [["Pokyn Přelož: ahoj"], ["Pokyn Přelož: ahoj"]],
  ])("the labels of %j", async ([titles, expected]) => {
    const archive = testArchive();
    await archive.import(activity("Aplikace Gemini", ...titles));
    expect(prompts(archive.all()[0])).toEqual(expected);
  });

  test("a canvas with no exchange near it, an upload and an unknown activity are kept", async () => {
    const archive = testArchive();
    const upload = { attachedFiles: ["a-1f.pdf"], subtitles: [{ name: "-  a.pdf", url: "a-1f.pdf" }] };
    const entries = activity(
      "Gemini Apps",
      { title: "Gemini Canvas mit dem Titel Liste erstellt", subtitles: [{ name: "Lampe" }], time: "2026-01-01" },
      { title: "Prompted Read", safeHtmlItem: [{ html: "Yes" }], ...upload },
      { title: "Used Gemini Apps" },
      { title: "Generated an audio overview of otters" },
    );
    const zip = await zipOf({ "MyActivity.json": entries, "a-1f.pdf": pdf });
    expect(await archive.import(zip, "takeout.zip")).toMatchObject({ added: 2, unknown: [{ count: 1 }] });
    expect(archive.all().map(blocksOf)).toMatchObject([
      [{ source: { text: "Lampe" } }],
      [{ title: "a.pdf", kind: "file" }, { source: { text: expect.stringContaining("otters") } }],
    ]);
    expect(await archive.import(zip, "takeout.zip")).toMatchObject({ unchanged: 2 });
  });
});
