import { mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test, vi } from "vitest";
import { DraftFlow } from "../../../src/main/jobs/flows/record/draft-flow";
import { flowJsonSchema } from "../../../src/main/jobs/flows/flow-schema";
import { readFlow } from "../../../src/main/jobs/flows/read-flow";
import { saveWithin } from "../../../src/main/jobs/flows/saved-files";
import { fill } from "../../../src/main/jobs/template";
import { savedWays } from "./saved-ways";

const dir = mkdtempSync(join(tmpdir(), "flow-"));
vi.stubEnv("AI_CLI_BRIDGE_HOME", join(dir, "home"));
afterAll(() => rmSync(dir, { recursive: true }));

function read(contents: string | Buffer, vars = {}) {
  writeFileSync(join(dir, "flow.yaml"), contents);
  const checkTarget = (name?: string) => {
    if (name !== "demo") throw new Error(`There is no target ${name}.`);
  };
  return readFlow(join(dir, "flow.yaml"), { vars, checkTarget });
}
const steps = (contents: string | Buffer) => read(contents).steps.map(({ step }) => step);

test("the JSON Schema for editors is that of the code", () => {
  const path = join(import.meta.dirname, "../../../resources/flows/flow.schema.json");
  if (process.env.BRIDGE_TEST_UPDATE) writeFileSync(path, JSON.stringify(flowJsonSchema()));
  expect(JSON.parse(readFileSync(path, "utf8")), "BRIDGE_TEST_UPDATE=1 rewrites it").toEqual(flowJsonSchema());
});

test.each(Object.entries(savedWays))("a flow saved with %s reads as the clean one does", (_, save) => {
  const flow = "target: demo\nsteps:\n  - new\n  - ask: |-\n      Café “au lait”\n        twice\n  - expect: 1.10\n";
  expect(steps(save(flow))).toEqual([
    { verb: "new", new: true },
    { verb: "ask", ask: "Café “au lait”\n  twice" },
    { verb: "expect", expect: { contains: ["1.10"] } },
  ]);
});

test("no-break spaces in the structure, and a number in quotes, read as they are meant", () => {
  const flow = 'target:~demo\nsteps:\n~~-~ask:~5~km\n~~~~timeout: "30"'.replaceAll("~", "\u00a0");
  expect(steps(flow)).toEqual([{ verb: "ask", ask: "5\u00a0km", timeout: 30 }]);
});

test("every problem is reported at once, each with its line", () => {
  const flow = `target: demo
vars: { who: }
steps:
  - capture: code
  - aks: Hello
  - ask: Hello {{nobody}}
    attach: missing.txt
  - click: { role: button, nmae: Send }
  - type: Hello
  - save: ../up.txt
  - capture: pattern
    pattern: "(("
  - open: nowhere
  - ask: One
    save: two.md
  - ask: Wait
    timeout: soon`;
  const lines = [
    /line 2: "who" has no value/,
    /line 4: there is no reply/,
    /line 5: "aks" is not a step/,
    /line 6: \{\{nobody\}\} is not set/,
    /line 7: .*missing.txt does not exist/,
    /line 8: "nmae" means nothing/,
    /line 9: "element" is missing/,
    /line 10: .*within the output folder/,
    /line 12: Invalid regular expression/,
    /line 13: There is no target nowhere/,
    /line 15: "ask" and "save" are two steps/,
    /line 17: "timeout".*number/,
  ];
  for (const line of lines) expect(() => read(flow)).toThrow(line);
});

test("nested steps are checked too, and a loop's item is known only inside it", () => {
  const flow = `target: demo
steps:
  - for_each: [a, b]
    as: letter
    steps:
      - if: { value: "{{letter}} {{loop.index}} {{date}}", matches: "((" }
        steps:
          - aks: Hello
        else:
          - print: "{{leter}}"
      - else: []
  - print: "{{letter}}"
  - retry: 11
    steps: [new]
  - for_each: a, b
    steps: [new]
  - retry: 2
  - { retry: 2, ask: Hello }
  - { ask: Hello, targets: [demo, nowhere] }
  - capture: code
  - { save: all.json, append: true }`;
  const problems = [
    [6, "Invalid regular expression"],
    [8, '"aks" is not a step'],
    [10, "{{leter}} is not set"],
    [11, '"else" is part of the "if" above it'],
    [12, "{{letter}} is not set"],
    [13, "from 1 to 10"],
    [15, "write a list as [a, b]"],
    [17, 'it needs "steps:"'],
    [18, 'Put "ask" in a list under its "steps:"'],
    [19, "There is no target nowhere"],
    [20, "has several replies"],
    [21, "Use a .jsonl"],
  ].map(([line, words]) => ({ line, message: expect.stringContaining(String(words)) }));
  expect(() => read(flow)).toThrow(expect.objectContaining({ details: expect.objectContaining({ problems }) }));
});

test("a flow that is past a limit is refused with its line", () => {
  const nested = (depth: number): string => (depth ? `{ retry: 1, steps: [${nested(depth - 1)}] }` : "{ print: a }");
  expect(steps(`steps:\n  - ${nested(8)}`)).toHaveLength(1);
  expect(() => read(`steps:\n  - ${nested(9)}`)).toThrow(/line 2: .* nest at most 8 deep/);
  const loop = "steps:\n  - for_each: items\n    steps:\n      - print: a";
  expect(read(loop, { items: "a\n".repeat(1000) }).steps).toHaveLength(1);
  expect(() => read(loop, { items: "a\n".repeat(1001) })).toThrow(/line 2: The list has 1001 items/);
  expect(() => read(loop, { items: '["a", b]' })).toThrow(/line 2: The list is not valid JSON/);
  const square = loop.replace("print: a", "for_each: items\n        steps:\n          - print: a");
  expect(() => read(square, { items: "a\n".repeat(200) })).toThrow(/line 6: its loops come to over 20000 steps/);
});

test("a list's items stay as they were typed", () => {
  const { vars } = read("vars:\n  ids: [007, 1.10, no, { delay: 1.50 }]\nsteps:\n  - print: a");
  expect(vars.ids).toEqual(["007", "1.10", "no", { delay: "1.50" }]);
});

const laughs = Array.from({ length: 9 }, (_, n) => `a${n + 1}: &a${n + 1} [${`*a${n},`.repeat(9)}]`).join("\n");

test.each([
  ["steps:\n  - ask: {{topic}}", /line 2: text that begins with \{\{ needs quotes/],
  ["steps:\n  - ask: Note: this", /line 2: .*Put quotes around/],
  ["steps:\n  - ask: Fix issue #12 today", /line 2: YAML would drop the text/],
  ["steps:\n  - new\n---\nsteps:\n  - new", /line 3: a file holds one flow/],
  ["vars:\n\ta: b\n\tc: d\nsteps:\n\t- new", /line 2: it is indented with a tab/],
  ["steps:\n  - ask: Hi", /line 2: no target is chosen/],
  ["steps:\n  - wait: 5", /line 2: "wait": write reply, or/],
  ["steps:\n  - { capture: text, from: a, transform: numbr }", /line 2: "transform": write trim, number or date/],
  ["", /line 1: a flow needs "steps:"/],
  [`a0: &a0 x\n${laughs}`, /aliases can't be used/],
  ["steps: &all [*all]", /aliases can't be used/],
  [`steps: ${"[".repeat(20_000)}`, /line 1: it nests too deeply/],
  [`# ${"x".repeat(2 ** 20)}`, /over 1 MB/],
])("a flow that YAML would misread, or choke on, is refused (%#)", (flow, words) => {
  expect(() => read(flow)).toThrow(expect.objectContaining({ code: "E014", message: expect.stringMatching(words) }));
});

test("nothing is saved outside the output folder, through a link either", () => {
  const out = join(dir, "out");
  mkdirSync(out);
  symlinkSync(dir, join(out, "link"));
  for (const name of ["../a", "a/../../b", join(dir, "a"), "link/a", "link/new/a"])
    expect(() => saveWithin(out, name, "x")).toThrow(/within the output folder/);
  expect(readFileSync(saveWithin(out, "new/a..b", "x"), "utf8")).toBe("x");
});

test("a recorded prompt reads back exactly, and one that never left is dropped", () => {
  const prompt = "  Fix: {{a}} and \\{{b}} #1\n\n\t- 007";
  const draft = new DraftFlow("demo", "builtin://demo/");
  draft.navigate("builtin://demo/c/1?token=abc&view=2");
  draft.add({ kind: "ask", prompt: "Not yet" });
  draft.add({ kind: "unsent" });
  draft.add({ kind: "ask", prompt });
  const [navigate, ask, ...rest] = steps(draft.toYaml());
  expect([navigate, rest]).toEqual([{ verb: "navigate", navigate: "/c/1?view=2" }, []]);
  expect(ask.verb === "ask" && fill(ask.ask, () => "filled")).toBe(prompt);
});
