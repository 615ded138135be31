import { z } from "zod";
import { locatorSchema } from "../../../shared/methods/observe";
import { flowLimits } from "./flow-limits";

const text = z.union([z.string(), z.number(), z.boolean()]).transform(String);
const words = text.refine((value) => value.trim() !== "", "is empty");
const oneOrMore = <Item extends z.ZodType>(item: Item) =>
  z.union([item, z.array(item).min(1)]).transform((value) => [value].flat() as z.output<Item>[]);
const variable = z.string().regex(/^[\p{L}_][\p{L}\p{N}_-]*$/u, "must be letters, digits, _ and -");
const seconds = z.number().positive().max(3600).optional().describe("Seconds to wait");
const target = z.string().optional().describe("For this step only");
const element = z
  .union([z.string().min(1), locatorSchema])
  .transform((given) => (typeof given === "string" ? { name: given, text: given } : given))
  .describe("What the element says, or hints such as role and name");
const transformWords = "write trim, number or date, currency, or lower, upper or title for case";
const transform = z.enum(
  ["trim", "number", "currency", "date", "lower", "upper", "title", "lowercase", "uppercase"],
  transformWords,
);
const list = z.array(z.union([text, z.record(z.string(), text)]));
const retryWords = `write how many more times to try, from 1 to ${flowLimits.retries}`;
const onPage = { target, timeout: seconds };

const capture = z
  .strictObject({
    capture: z.enum(["code", "table", "list", "pattern", "text", "snapshot"]).describe("What to take"),
    as: variable.optional(),
    from: text.optional().describe("The text to take it from; by default the latest reply"),
    element: element.optional().describe("Take it from the page instead"),
    language: z.string().optional().describe("Only code in this language"),
    pattern: words.optional().describe("A regular expression; its first group is taken, if it has one"),
    nth: z.int().optional().describe("Which of several, from 0; -1 is the last"),
    format: z.enum(["csv", "json"]).optional().describe("Of a table; json by default"),
    fields: z.record(z.string(), z.string()).optional().describe("For repeated elements, each column's CSS selector"),
    transform: z
      .union([oneOrMore(transform), z.record(z.string(), transform)], transformWords)
      .optional()
      .describe("Applied in order; for a table, one for each named column"),
    decimal: z.enum([".", ","]).optional().describe("The decimal mark, for a number such as 1.234"),
    date_order: z.enum(["dmy", "mdy"]).optional().describe("For a date such as 01/02/2026"),
    ...onPage,
  })
  .superRefine((step, context) => {
    const refuse = (key: string, message: string) => context.addIssue({ code: "custom", path: [key], message });
    const belongs = { language: "code", pattern: "pattern", format: "table", fields: "table" } as const;
    for (const [key, kind] of Object.entries(belongs))
      if (key in step && step.capture !== kind) refuse(key, `goes only with "capture: ${kind}"`);
    if (step.capture === "pattern" && !step.pattern) refuse("capture", 'needs a "pattern"');
    if (step.from !== undefined && (step.element || step.capture === "snapshot"))
      refuse("from", "can't go with the page");
    if (step.element && step.capture === "code") refuse("element", "can't give code; capture its text");
    if (step.element && step.capture === "list") refuse("element", "can't give a list; capture a table with fields");
    if (step.fields && !step.element) refuse("fields", 'needs an "element"');
    if (step.transform && Array.isArray(step.transform) === (step.capture === "table"))
      refuse("transform", step.capture === "table" ? "must name columns, as { Price: number }" : "must be a list");
  });

const expectation = z
  .strictObject({
    value: text.optional().describe("What to check; by default the latest reply or capture"),
    element: element.optional().describe("It must show, and its text is what is checked"),
    contains: oneOrMore(text).optional(),
    not_contains: oneOrMore(text).optional(),
    equals: text.optional(),
    matches: words.optional().describe("A regular expression"),
    min: z.number().optional(),
    max: z.number().optional(),
  })
  .refine((given) => Object.keys(given).some((key) => key !== "value"), "checks nothing")
  .refine((given) => given.value === undefined || !given.element, 'takes "value" or "element", not both');

const condition = z.union([words.transform((part): Expectation => ({ contains: [part] })), expectation]);

/** A step is a mapping with one of these keys, and that key's options beside it. The steps that it holds are apart. */
export const stepSchemas = {
  open: z.strictObject({ open: words.describe("The target for the steps that follow"), url: words.optional() }),
  new: z.strictObject({
    new: z.literal([true, null], "write new alone, or new: true").describe("Start a new conversation"),
    target,
  }),
  ask: z
    .strictObject({
      ask: words.nullable().describe("The prompt. With a template it is the {{input}}, and may be left empty"),
      template: words.optional().describe("The name of a saved prompt"),
      params: z.record(z.string(), text).optional().describe("The template's variables"),
      as: variable.optional().describe("A variable for the reply, besides {{reply}}"),
      new: z.boolean().optional().describe("In a new conversation"),
      attach: oneOrMore(words).optional().describe("Files, relative to the flow"),
      model: words.optional(),
      target: z
        .union([z.string(), z.array(words).min(1)])
        .optional()
        .describe("For this step only"),
      targets: oneOrMore(words).optional().describe("Ask them all at once; `as` then holds each reply by its target"),
      timeout: seconds,
    })
    .refine((step) => !step.target || !step.targets, { path: ["targets"], message: `can't go with "target"` })
    .refine((step) => step.ask !== null || step.template, { path: ["ask"], message: "is empty" })
    .refine((step) => !step.params || step.template, { path: ["params"], message: 'needs a "template"' })
    .transform(({ target, ...step }): typeof step & { target?: string } => {
      if (target === undefined) return step;
      return Array.isArray(target) || target.includes(",")
        ? { ...step, targets: [target].flat() }
        : { ...step, target };
    }),
  capture,
  save: z.strictObject({
    save: words.describe("A file within the output folder"),
    value: text.optional().describe("By default the latest reply or capture"),
    append: z.boolean().optional().describe("Add to the end of the file"),
  }),
  print: z.strictObject({ print: text.nullable().describe("Left empty, the latest reply or capture") }),
  expect: z.strictObject({ expect: condition, ...onPage }),
  for_each: z.strictObject({
    for_each: z
      .union([
        // A name with no braces can only mean its variable.
        words.transform((given) => (variable.safeParse(given).success ? `{{${given}}}` : given)),
        list,
      ])
      .refine((given) => typeof given !== "string" || /\{\{|\n/.test(given), 'write a list as [a, b], or "{{name}}"')
      .describe("A list, or a variable that holds one. A text counts as its lines"),
    as: variable.optional().describe("The variable for each item; by default `item`"),
  }),
  if: z.strictObject({ if: condition.describe("As for `expect`"), ...onPage }),
  retry: z.strictObject({
    retry: z
      .int(retryWords)
      .min(1, retryWords)
      .max(flowLimits.retries, retryWords)
      .describe("How many more times to try after a failure. A prompt that may have gone is never sent again"),
    delay: z.number().min(0).max(3600).optional().describe("Seconds between tries; 1 by default"),
  }),
  screenshot: z.strictObject({ screenshot: words.describe("A PNG file within the output folder"), target }),
  click: z.strictObject({ click: element, ...onPage }),
  type: z.strictObject({ type: text, element, append: z.boolean().optional(), ...onPage }),
  press: z.strictObject({
    press: words.describe("Such as Enter or Control+a"),
    element: element.optional(),
    ...onPage,
  }),
  select: z.strictObject({ select: oneOrMore(text), element, ...onPage }),
  scroll: z.strictObject({
    scroll: z
      .union([
        z.enum(["top", "bottom"], "write top, bottom, a number of pixels, or an element's hints"),
        z.number(),
        locatorSchema,
      ])
      .describe("An end, pixels, or an element"),
    element: element.optional().describe("What to scroll"),
    ...onPage,
  }),
  navigate: z.strictObject({ navigate: words.describe("An address, or a path on the target's site"), target }),
  wait: z.strictObject({
    wait: z.union([
      z.literal("reply", "write reply, or one of { element: … }, { url: … } and { ms: … }"),
      z
        .strictObject({
          element: element.optional(),
          state: z.enum(["visible", "hidden", "enabled"]).optional(),
          url: words.optional().describe("Until the address contains this"),
          ms: z.int().min(0).max(600_000).optional(),
        })
        .refine((until) => (until.element ?? until.url ?? until.ms) !== undefined, "needs element, url or ms"),
    ]),
    ...onPage,
  }),
};

export type Verb = keyof typeof stepSchemas;
/** The steps that hold `steps`. */
export const blockVerbs: Verb[] = ["for_each", "if", "retry"];
export type Step = { [Name in Verb]: z.output<(typeof stepSchemas)[Name]> & { verb: Name } }[Verb];
export type StepOf<Name extends Verb> = Extract<Step, { verb: Name }>;
export type Expectation = z.output<typeof expectation>;

export type Trigger = NonNullable<z.output<typeof headSchema>["trigger"]>;

export const headSchema = z.strictObject({
  name: words.optional(),
  description: text.optional(),
  target: z.string().optional().describe("Until an `open` step names another; -t overrides it"),
  vars: z
    .record(variable, z.union([text, list]).nullable())
    .nullish()
    .describe("Defaults for --var; one left empty must be given"),
  trigger: z
    .strictObject({
      url: words.optional().describe("How the address begins; * stands for anything"),
      element: element.optional(),
    })
    .refine((given) => given.url ?? given.element, 'needs a "url" or an "element"')
    .optional()
    .describe("Where a pane offers this flow, if it is in the home's flows folder"),
  steps: z.array(z.unknown()).min(1),
});

/** For editors. Checking goes by each step's key instead, which gives better messages than a union does. */
export function flowJsonSchema(): object {
  const { for_each, if: choice, retry, ...plain } = stepSchemas;
  const held: z.ZodType = z.lazy(() => steps);
  const blocks = [for_each.extend({ steps: held }), choice.extend({ steps: held, else: held.optional() })];
  const steps = z
    .array(z.union([z.literal("new"), ...Object.values(plain), ...blocks, retry.extend({ steps: held })]))
    .min(1);
  return z.toJSONSchema(headSchema.extend({ steps }).meta({ title: "AI-CLI-Bridge flow" }), {
    io: "input",
    target: "draft-7",
    reused: "ref",
  });
}
