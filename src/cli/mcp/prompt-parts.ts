import { resolve } from "node:path";
import { z } from "zod";
import { BridgeError } from "../../client";
import { messageOf } from "../../shared/errors";
import { limits } from "../../shared/limits";

const isMap = (value: unknown): value is object => typeof value === "object" && value !== null && !Array.isArray(value);

/**
 * The arguments of `ask` that make up its prompt. Gemini refuses an object with no fixed fields, so `params` is shown as
 * a list and `schema` as text, though both are taken as objects too.
 */
export const promptFields = {
  prompt: z.string().max(limits.promptCharacters),
  attach: z.array(z.string()).default([]).describe("Local files to attach; the person may have to approve"),
  files: z
    .array(z.string().min(1))
    .default([])
    .describe("Files, folders and globs whose text goes in the prompt; `!` excludes. The person may have to approve"),
  template: z.string().optional().describe("A name from list_templates. `prompt` is its input, and may then be empty"),
  params: z
    .preprocess(
      (given) => (isMap(given) ? Object.entries(given).map(([name, value]) => ({ name, value })) : given),
      z.array(z.strictObject({ name: z.string(), value: z.string() })),
    )
    .optional()
    .describe("Values for the template's variables"),
  schema: z
    .preprocess((given) => (isMap(given) ? JSON.stringify(given) : given), z.string().trim().min(1))
    .optional()
    .describe("A JSON Schema, as JSON text or a file's path. Each reply is then JSON that fits it, or fails"),
};

/** Those arguments as the app takes them. Paths are relative to the folder that this server was started in. */
export function promptParts({
  prompt,
  attach,
  files,
  template,
  params = [],
  schema,
}: z.output<z.ZodObject<typeof promptFields>>) {
  return {
    prompt,
    attach: attach.map((path) => resolve(path)),
    ...(files.length > 0 && { files, cwd: process.cwd() }),
    ...(params.length > 0 && { params: Object.fromEntries(params.map(({ name, value }) => [name, value])) }),
    template,
    schema: schemaParam(schema),
  };
}

/** A schema that a tool was given as JSON text or as a path, as a method takes it. */
export const schemaParam = (given: string | undefined) =>
  given && (given.startsWith("{") ? parseSchema(given) : resolve(given));

function parseSchema(text: string): Record<string, unknown> {
  try {
    return JSON.parse(text) as Record<string, unknown>;
  } catch (error) {
    throw new BridgeError("E014", `The schema is not valid JSON (${messageOf(error)}). Nothing was sent. Correct it.`);
  }
}
