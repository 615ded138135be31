import { z } from "zod";
import { promptParts } from "./chat";
import { empty, failureSchema, method } from "./method";

export const templateInfoSchema = z.object({
  name: z.string(),
  path: z.string(),
  /** It ships with the app. Editing it makes a copy of the person's own. */
  builtin: z.boolean(),
  description: z.string().optional(),
  /** The prompt, with its `{{name}}` marks. */
  body: z.string(),
  variables: z.array(z.object({ name: z.string(), default: z.string().optional() })),
  targets: z.array(z.string()),
  model: z.string().optional(),
  has_schema: z.boolean().optional(),
  error: failureSchema.optional(),
});
export type TemplateInfo = z.infer<typeof templateInfoSchema>;

export const templateMethods = {
  "templates.list": method({
    summary: "List the saved prompts",
    effect: "read",
    params: empty,
    result: z.array(templateInfoSchema),
  }),
  "ask.preview": method({
    summary: "Put a prompt together from its template and files, and send nothing",
    effect: "read",
    params: z.strictObject(promptParts),
    result: z.object({
      prompt: z.string(),
      /** An estimate, since each model counts in its own way. */
      tokens: z.number(),
      files: z.array(z.object({ path: z.string(), bytes: z.number(), tokens: z.number() })),
      skipped: z.array(z.object({ path: z.string(), reason: z.enum(["binary", "secret"]) })),
      /** The template's. */
      targets: z.array(z.string()),
      model: z.string().optional(),
    }),
  }),
  "templates.edit": method({
    summary: "Return the person's own file for a template, making it if need be",
    effect: "act",
    params: z.strictObject({ name: z.string() }),
    result: z.object({ path: z.string(), created: z.boolean() }),
    risks: () => [{ kind: "config" }],
  }),
};
