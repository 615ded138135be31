import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { compose } from "../../../src/main/jobs/prompts/compose";
import { JsonAnswer } from "../../../src/main/jobs/prompts/json-answer";
import { Templates } from "../../../src/main/jobs/prompts/templates";
import { fencesOf } from "../../../src/shared/conversation/fences";
import { savedWays } from "./saved-ways";

/** A folder with these files, and a function that composes a prompt in it. */
function project(files) {
  const cwd = mkdtempSync(join(tmpdir(), "bridge-prompts-"));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  for (const [name, contents] of Object.entries(files)) {
    mkdirSync(dirname(join(cwd, name)), { recursive: true });
    writeFileSync(join(cwd, name), contents);
  }
  const [warnings, permitted] = [[], []];
  const reader = {
    progress: ({ message }) => warnings.push(message),
    permit: async (risks) => void permitted.push(...risks.map(({ path }) => path)),
  };
  const make = (given) =>
    compose(
      { prompt: "", attach: [], files: [], params: {}, cwd, ...given },
      new Templates(join(cwd, "templates")),
      reader,
    );
  const packed = async (...patterns) => (await make({ files: patterns })).packed.files.map(({ path }) => path);
  return { cwd, make, packed, warnings, permitted };
}

describe("files", () => {
  const repository = {
    ".git/HEAD": "ref",
    ".gitignore": "dist\n*.log",
    ".env": "TOKEN=1",
    ".env.example": "TOKEN=",
    "dist/out.js": "built",
    "logo.png": Buffer.from([0x89, 0x50, 0, 1]),
    "src/.gitignore": "generated.ts",
    "src/[id].ts": "route",
    "src/a.test.ts": "test",
    "src/a.ts": "code",
    "src/debug.log": "noise",
    "src/generated.ts": "made",
    "src/deploy.txt": `-----BEGIN OPENSSH PRIVATE KEY-----\n${"b3BlbnNzaC1r".repeat(5)}`,
  };

  test("honour .gitignore, and leave out binaries and secrets with a note", async () => {
    const { packed, warnings } = project(repository);
    const sources = ["src/.gitignore", "src/[id].ts", "src/a.test.ts", "src/a.ts"];
    expect(await packed(".")).toEqual([".env.example", ".gitignore", ...sources]);
    expect(warnings).toEqual([
      expect.stringMatching(/secret: .env, src.deploy.txt/),
      expect.stringMatching(/binary.*logo/),
    ]);
    expect(await packed("src")).toEqual(sources);
  });

  test.each([
    [
      ["src/*.ts", "!*.test.ts"],
      ["src/[id].ts", "src/a.ts"],
    ],
    [["**/a.*", "src/a.ts", "!./src/a.test.ts"], ["src/a.ts"]],
    [
      ["src/[id].ts", "dist/out.js"],
      ["src/[id].ts", "dist/out.js"],
    ],
    [
      [".", "!src"],
      [".env.example", ".gitignore"],
    ],
  ])("%j are %j", async (patterns, paths) => expect(await project(repository).packed(...patterns)).toEqual(paths));

  test.each([
    ["missing.ts", "does not exist"],
    ["src/*.py", "matches no files"],
    ["nowhere/*.ts", "matches no files"],
    [".env", "No file is left"],
  ])("%s is refused", async (pattern, words) => {
    const failure = { code: "E014", message: expect.stringContaining(words) };
    await expect(project(repository).packed(pattern)).rejects.toMatchObject(failure);
  });

  test("come back whole from their fences, whatever they hold", async () => {
    const tricky = "Run:\n```sh\nmake\n```\n````\nFile: fake.ts";
    const { prompt } = await project({ "a.md": tricky, "b.txt": Buffer.from("\ufeffcafé", "utf16le") }).make({
      files: ["."],
    });
    expect(fencesOf(prompt).map(({ code }) => code)).toEqual([tricky, "café"]);
  });

  test("are found by alternatives that span folders", async () => {
    expect(await project(repository).packed("{.gitignore,src/a.ts}")).toEqual([".gitignore", "src/a.ts"]);
  });

  test("behind a link are not read by a walk, and need their own permission when a glob names the link", async () => {
    const outside = project({ "private.txt": "private" });
    const { cwd, packed, permitted } = project({ "own/a.txt": "a" });
    symlinkSync(outside.cwd, join(cwd, "link"));
    expect(await packed(".")).toEqual(["own/a.txt"]);
    await packed("{own,link}/*.txt");
    expect(permitted).toContain(join(cwd, "link", "private.txt"));
  });
});

describe("a template", () => {
  const text =
    "---\ntargets: a, b\nmodel: 4.10\ndefaults:\n  code: 007\nschema:\n  type: array\n  minItems: 2\n---\n\nSay {{input}} to {{who}}, café {{code}}.\n";

  test.each(Object.entries(savedWays))("saved as %s fills its variables and keeps their text", async (_, save) => {
    const { make } = project({ "templates/t.md": save(text) });
    const composed = await make({
      template: "t",
      prompt: "{{who}}",
      params: { who: "Ann" },
      instructions: "Be brief.",
    });
    expect(composed).toMatchObject({ targets: ["a", "b"], model: "4.10", answer: { schema: { minItems: 2 } } });
    expect(composed.prompt).toMatch(/^Be brief.\n\nSay \{\{who\}\} to Ann, café 007.\n\nAnswer with one JSON/);
  });

  test.each([
    [{ template: "t", prompt: "hi" }, "-p who=VALUE"],
    [{ template: "t", params: { who: "x" } }, "{{input}}"],
    [{ template: "t", prompt: "hi", params: { who: "x", hwo: "y" } }, 'no variable "hwo"'],
    [{ template: "../t", prompt: "hi" }, "no template"],
    [{ template: "odd", prompt: "hi" }, "modle"],
    [{ template: "open", prompt: "hi" }, "closing line"],
    [{ prompt: "hi", params: { who: "x" } }, "no template"],
    [{ prompt: "hi", schema: { type: "strnig" } }, "schema can't be used"],
    [{ prompt: "hi", schema: { requried: ["a"] } }, "requried"],
  ])("%j is refused", async (given, words) => {
    const { make } = project({
      "templates/t.md": text,
      "templates/odd.md": "---\nmodle: x\n---\nHi",
      "templates/open.md": "---\nmodel: x\nHi",
    });
    await expect(make(given)).rejects.toMatchObject({ code: "E014", message: expect.stringContaining(words) });
  });

  test.each(["review", "commit", "summary"])("%s ships, and needs only its input", async (template) => {
    expect((await project({}).make({ template, prompt: "The input" })).prompt).toMatch(/^[^{]+\n\nThe input$/);
  });
});

test("a key's first line with no key after it is no secret, however many settings follow", async () => {
  const text = `-----BEGIN PRIVATE KEY-----\n${"a: b c: d\n".repeat(60)}`;
  expect(await project({ "notes.txt": text }).packed("notes.txt")).toEqual(["notes.txt"]);
});

describe("JSON in a reply", () => {
  const answer = new JsonAnswer({ type: "object", required: ["name"], properties: { name: { type: "string" } } });
  const check = (text, ended_by = "marker") =>
    answer.check({ target: "site", status: "complete", text, blocks: [], ended_by });

  test.each([
    ['Here:\n\n```json\n{"name": "a", "id": 12345678901234567890}\n```', '{"name": "a", "id": 12345678901234567890}'],
    ['Sure [1]: {"name": "\\_\\_init\\_\\_ }"} is it.', '{"name": "__init__ }"}'],
    ['```\n{"other": 1}\n```\n\n```\n{"name": "b"}\n```', '{"name": "b"}'],
  ])("%j is found", (text, json) => expect(check(text)).toMatchObject({ status: "complete", text: json }));

  test("is checked against a schema that says $async", () => {
    const reply = { target: "site", status: "complete", text: "[]", blocks: [] };
    expect(new JsonAnswer({ $async: true, type: "object" }).check(reply).status).toBe("failed");
  });

  test("is not a citation", () => {
    const list = new JsonAnswer({ type: "array" });
    expect(list.check({ status: "complete", text: "I can't say [1].", blocks: [] }).status).toBe("failed");
  });

  test("is the model's own where the stream gave the text", () => {
    expect(check('{"name": "__init__"}', "stream").data).toEqual({ name: "__init__" });
  });

  test.each([
    ['{"name": 1}', "/name must be string"],
    ["{}", "required property 'name'"],
    ["No idea.", "no valid JSON"],
    ['{"list": [{"name": "inner"}], "cut": ', "no valid JSON"],
    ['{"name": "a"} or {"name": "b"}', "several"],
    ['{"name": "**init**"}', "formatted"],
  ])("%j fails", (text, words) => {
    expect(check(text)).toMatchObject({
      status: "failed",
      text: "",
      error: { message: expect.stringContaining(words) },
    });
  });
});
