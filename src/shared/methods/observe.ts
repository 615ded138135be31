import { z } from "zod";
import { appWindowsSchema, windowParam } from "./apps";
import { encodingParam, method, pathParam, sessionName, targetParam, type Risk } from "./method";
import { credentialName } from "./vault";

const hint = (meaning: string) => z.string().min(1).max(2000).optional().describe(meaning);

const hintNames = ["ref", "role", "name", "label", "text", "test_id", "css", "xpath", "focused"] as const;

/** Names an element. With several hints, the element that fits them best wins, even if one no longer matches. */
export const locatorSchema = z
  .strictObject({
    ref: hint("A ref from `observe` or `query`. It decides alone"),
    role: hint("The ARIA role, such as button, link or textbox"),
    name: hint("The accessible name"),
    label: hint("A field's label or placeholder"),
    text: hint("The text that the element shows"),
    test_id: hint("Its data-testid, data-test-id, data-test, data-qa or data-cy"),
    css: hint("A CSS selector"),
    xpath: hint("An XPath expression that selects elements"),
    visible: z.boolean().optional().describe("False finds hidden elements in place of visible ones"),
    enabled: z.boolean().optional().describe("Only elements that are enabled, or that are not"),
    focused: z.boolean().optional().describe("Only the element that has the focus, or only others"),
    exact: z.boolean().optional().describe("Match name, label and text whole and by case, not as a part"),
    nth: z.int().optional().describe("Which of several matches, from 0; -1 is the last"),
  })
  .refine((locator) => hintNames.some((name) => locator[name]), `needs one of ${hintNames.join(", ")}`);
export type Locator = z.infer<typeof locatorSchema>;

const timeout = z.number().positive().max(3600).optional().describe("Seconds to wait for the element; 5 by default");
const step = <Action extends string, Shape extends z.ZodRawShape>(action: Action, shape: Shape) =>
  z.strictObject({ action: z.literal(action), ...shape, timeout });

const stepSchemas = {
  click: step("click", { locator: locatorSchema }),
  type: step("type", {
    locator: locatorSchema,
    text: z.string().max(100_000),
    append: z.boolean().optional().describe("Keep what the field holds"),
  }),
  credential: step("type_credential", {
    locator: locatorSchema,
    name: credentialName.describe("A secret in the vault, which is typed only into a page of its own origin"),
    append: z.boolean().optional().describe("Keep what the field holds"),
  }),
  press: step("press", {
    key: z.string().describe("Such as Enter, Escape or Control+a"),
    locator: locatorSchema.optional().describe("Focus this first"),
  }),
  select: step("select", {
    locator: locatorSchema,
    option: z.union([z.string(), z.array(z.string()).min(1)]).describe("An option's text or value, or several"),
  }),
  scroll: step("scroll", {
    locator: locatorSchema.optional().describe("Alone, it is brought into view"),
    to: z.enum(["top", "bottom"]).optional(),
    by: z.number().optional().describe("Pixels down, or up if negative"),
  }).refine(
    ({ locator, to, by }) => (to === undefined || by === undefined) && (locator ?? to ?? by) !== undefined,
    "needs a locator, or one of to and by",
  ),
  navigate: step("navigate", { url: z.string() }),
  window: step("window", { window: windowParam }),
  wait: step("wait", {
    locator: locatorSchema.optional(),
    state: z.enum(["visible", "hidden", "enabled"]).optional().describe("Of the locator; visible by default"),
    url: z.string().optional().describe("Until the address contains this"),
    ms: z.int().min(0).max(600_000).optional().describe("A plain pause"),
  }).refine(({ locator, url, ms }) => (locator ?? url ?? ms) !== undefined, "needs one of locator, url and ms"),
};

const { click, type, press, select, scroll, navigate, wait } = stepSchemas;
const stepSchema = z.discriminatedUnion("action", [
  click,
  type,
  press,
  select,
  scroll,
  navigate,
  stepSchemas.window,
  wait,
  stepSchemas.credential,
]);
export type Step = z.infer<typeof stepSchema>;

/** An element as a snapshot, a query and an error's `details.candidates` give it. */
export const elementSchema = z.object({
  ref: z.string(),
  role: z.string(),
  name: z.string(),
  /** What it shows, where that isn't its name. */
  text: z.string().optional(),
  /** A field's contents. Never a password's. */
  value: z.string().optional(),
  url: z.string().optional(),
  test_id: z.string().optional(),
  /** Such as disabled, checked, expanded, focused, password or level=2. */
  states: z.array(z.string()).optional(),
});
export type ElementInfo = z.infer<typeof elementSchema>;

const onPane = z.strictObject({ target: targetParam });
const where = z.object({ target: z.string(), url: z.string(), title: z.string() });
const maxChars = z.int().min(200).max(2_000_000).default(40_000).describe("The most characters to return");
const keepBaselineParam = z
  .boolean()
  .default(false)
  .describe("Leave the snapshot that a plain `diff` compares with as it is");
const snapshotId = z.string().describe("Give it to `diff` as `since`");

const changesSchema = z.object({
  /** The pane has loaded another document, so every earlier ref is void and all of the page is `added`. */
  navigated: z.boolean(),
  added: z.array(z.string()),
  removed: z.array(z.string()),
  changed: z.array(z.object({ before: z.string(), after: z.string() })),
  truncated: z.boolean(),
});
export type Changes = z.infer<typeof changesSchema>;

const sessionPaneMethod = z.enum(["observe", "diff", "query", "act", "screenshot", "scrape", "console"]);
export type SessionPaneMethod = z.infer<typeof sessionPaneMethod>;

export const observeMethods = {
  observe: method({
    summary: "Take an accessibility snapshot of a pane, with a ref for each element",
    effect: "read",
    params: onPane.extend({
      within: locatorSchema.optional().describe("Only this part of the page"),
      interactive: z.boolean().default(false).describe("Only the controls"),
      max_chars: maxChars,
      private: keepBaselineParam,
    }),
    result: where.extend({
      id: snapshotId,
      snapshot: z.string(),
      truncated: z.boolean(),
      windows: appWindowsSchema.optional().describe("A desktop app's windows"),
    }),
  }),
  diff: method({
    summary: "Report what changed in a pane since a snapshot",
    effect: "read",
    params: onPane.extend({
      since: z.string().optional().describe("The id of an `observe` or `diff`; by default the pane's latest"),
      max_chars: maxChars,
      private: keepBaselineParam,
    }),
    result: where.extend({ id: snapshotId, ...changesSchema.shape }),
  }),
  query: method({
    summary: "Find elements by ref, role and name, label, text, test id, CSS or XPath",
    effect: "read",
    params: onPane.extend({ locator: locatorSchema, limit: z.int().min(1).max(1000).default(50) }),
    result: z.object({ total: z.number(), matches: z.array(elementSchema) }),
  }),
  act: method({
    summary: "Run steps in a pane with nothing interleaved, stopping at the first that fails",
    effect: "act",
    params: onPane.extend({
      steps: z.array(stepSchema).min(1).max(500),
      changes: z.boolean().default(true).describe("Report what the steps changed in the page"),
    }),
    result: where.extend({
      steps: z.array(
        z.object({
          action: z.string(),
          element: elementSchema.optional(),
          /** The step's element was a password field, so what it typed must not be kept. */
          secret: z.boolean().optional(),
        }),
      ),
      changes: changesSchema.optional().describe("As `diff` gives them. Missing if the page could not be read"),
    }),
    risks: ({ steps }) => [
      { kind: "act" },
      ...steps.flatMap((step): Risk[] => (step.action === "navigate" ? [{ kind: "navigate", url: step.url }] : [])),
      ...steps.flatMap((step): Risk[] =>
        step.action === "type_credential" ? [{ kind: "credential", name: step.name }] : [],
      ),
    ],
  }),
  screenshot: method({
    summary: "Take a picture of what a pane shows",
    effect: "read",
    params: onPane.extend({ marks: z.boolean().default(false).describe("Number the controls, and list them") }),
    result: z.object({
      mime_type: z.literal("image/png"),
      data: z.string().describe("Base64"),
      width: z.number(),
      height: z.number(),
      marks: z.array(elementSchema.extend({ number: z.number() })),
    }),
  }),
  scrape: method({
    summary: "Turn a table, or repeated elements, into rows",
    effect: "read",
    params: onPane.extend({
      locator: locatorSchema.optional().describe("A table, a list or the repeated elements; by default the only table"),
      fields: z
        .record(z.string().min(1), z.string().min(1))
        .optional()
        .describe("For each column, a CSS selector inside an element, with @attribute to read one: `a@href`"),
      schema: z
        .union([z.record(z.string(), z.unknown()), pathParam])
        .optional()
        .describe("A JSON Schema of one row or of the list, or its file. `data` then has the rows with its types"),
      encoding: encodingParam,
      format: z.enum(["json", "csv"]).default("json"),
      limit: z.int().min(1).max(100_000).default(10_000),
    }),
    result: z.object({
      columns: z.array(z.string()),
      rows: z.array(z.record(z.string(), z.string())),
      data: z.array(z.record(z.string(), z.unknown())).optional(),
      csv: z.string().optional(),
      truncated: z.boolean(),
    }),
    risks: ({ schema }) => (typeof schema === "string" ? [{ kind: "read_file", path: schema }] : []),
  }),
  console: method({
    summary: "Read a pane's latest console messages, oldest first",
    effect: "read",
    params: onPane.extend({
      level: z.enum(["debug", "info", "warning", "error"]).default("debug").describe("The least level"),
      limit: z.int().min(1).default(200),
    }),
    result: z.array(z.object({ time: z.string(), level: z.string(), text: z.string() })),
  }),
  evaluate: method({
    summary: "Run JavaScript in a pane's page, and return its value as JSON",
    effect: "act",
    params: onPane.extend({
      script: z.string().min(1).describe("The last expression is the value; a promise is awaited"),
      timeout: z.number().positive().max(3600).default(30).describe("Seconds"),
    }),
    result: z.object({ value: z.unknown() }),
    risks: () => [{ kind: "script" }],
  }),
  "sessions.call": method({
    summary:
      "Call a method in a session's background pane, which then stays open for this connection. Modes and dry runs treat that call as if it had been made directly",
    effect: "read",
    params: z.strictObject({
      session: sessionName.describe("It need not have been started"),
      method: sessionPaneMethod,
      params: z
        .looseObject({
          target: z.string().optional().describe("Without it, the session's only one or the current one"),
        })
        .default({}),
    }),
    result: z.unknown().describe("That method's result"),
  }),
};
