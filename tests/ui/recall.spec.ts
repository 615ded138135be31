import { join } from "node:path";
import { expect, test } from "@playwright/test";
import { chatGpt } from "../main/archive/fixtures";
import { useApp } from "./app";

const filler = (lines) => "The rest of the text says the usual things about the code.\n\n".repeat(lines);
const hit = `${filler(30)}Ask the **borrow** checker first.\n\nIf \\(a \\ne 0\\), then\n\\[\nx\n=\n\\frac{b}{a}\n\\]\n\n${filler(30)}`;
const turns = [
  ...Array.from({ length: 40 }, (_, index) => (index % 2 ? filler(4) : `The checker, question ${index}`)),
  "And the lifetimes?",
  { parts: [hit], metadata: { model_slug: "gpt-4o" } },
  { parts: ["A newer version."], parent: "m40", role: "assistant" },
  { parts: ["Is the borrow checker always right? I wonder about that quite often."], role: "user" },
];
const conversations = [
  chatGpt("rust", "Lifetimes in Rust", turns),
  chatGpt("django", "Squashing in Django", ["Too many migrations", "Squash them."]),
];
const app = useApp(({ bridge }) =>
  bridge.ok(["import", bridge.file("conversations.json", JSON.stringify(conversations))]),
);
const search = () => app.page.getByRole("searchbox");
const rows = () => app.page.locator(".conversation");

/** The text of each range that is marked in this way, with whether it is on the screen. */
const marked = (name) =>
  app.page.evaluate(
    (name) =>
      ([...(CSS.highlights.get(name) ?? [])] as Range[]).map((range) => {
        const { top, bottom } = range.getBoundingClientRect();
        const frame = document.querySelector(".turns").getBoundingClientRect();
        return [range.toString(), top >= frame.top && bottom <= frame.bottom];
      }),
    name,
  );

test("a hit opens at its turn and version with only the phrase marked, and steps to the next", async () => {
  await app.go("Archive");
  await search().fill("ask the borrow ch");
  await rows().getByRole("button").click();
  const reader = app.region("Reader");
  await expect(reader.locator(".katex-display")).toHaveCount(1);
  await expect(reader.locator(".katex")).toHaveCount(2);
  await expect.poll(() => marked("current-match")).toEqual([["Ask the borrow ch", true]]);
  await expect(reader).toContainText(/Version 1 of 2\s*gpt-4o/);

  await search().fill("the borrow checker");
  await expect(reader).toContainText("Match 1 of 2");
  expect(await marked("match")).toEqual([]);
  await app.button("Next match").click();
  await expect(reader).toContainText("A newer version.");
  await expect.poll(() => marked("current-match")).toEqual([["the borrow checker", true]]);
  await app.button("Previous match").click();
  await expect(reader).toContainText("Version 1 of 2");
  await expect.poll(() => marked("current-match")).toEqual([["the borrow checker", true]]);
});

test("a star and tags are set in the reader, and filter the list", async () => {
  await app.button("Star", app.region("Reader")).click();
  await app.button("Tags").click();
  await app.dialog.getByRole("textbox").fill("Work, #rust");
  await app.button("Save", app.dialog).click();
  await expect(rows().locator(".badge")).toHaveText(["rust", "work"]);
  await search().fill("");
  for (const choice of ["work", "★ Starred"]) {
    await expect(rows()).toHaveCount(2);
    await app.page.getByRole("combobox", { name: "Tag" }).selectOption(choice);
    await expect(rows()).toHaveText([/Lifetimes/]);
    await app.page.getByRole("combobox", { name: "Tag" }).selectOption("Any");
  }
});

test("when nothing has all the words, partial matches are offered as such", async () => {
  await search().fill("borrow checker migration");
  await expect(app.page.getByText("No conversation has all of these words")).toBeVisible();
  await expect(rows()).toHaveText([/Lifetimes.*Lacks “migration”/, /Django.*Lacks “borrow” and “checker”/]);
  await app.inspect("archive-partial");
});

test("an import brings back a deleted conversation when asked to", async () => {
  await app.bridge.ok(["history", "delete", "django"]);
  await app.button("Import").click();
  await app.dialog.getByRole("checkbox", { name: /bring back/ }).click();
  await app.dialog.locator("input").setInputFiles(join(app.bridge.dir, "conversations.json"));
  await expect.poll(() => app.bridge.json(["history", "search", "squash"])).toHaveLength(1);
});

test("the archive is in French too", async () => {
  await app.quit();
  app.language = "fr";
  await app.launch();
  await app.go(/^Archives?$/);
  await search().fill("ask the borrow checker");
  await rows().getByRole("button").click();
  await expect(app.region("Lecture")).toContainText("Résultat 1 sur 1");
  await rows().getByRole("checkbox").click();
  await app.inspect("archive-french");
});
