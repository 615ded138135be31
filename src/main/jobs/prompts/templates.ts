import { existsSync, readdirSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { parseDocument } from "yaml";
import { z } from "zod";
import { resourcePath } from "../../../node/installation";
import { homePaths } from "../../../node/paths";
import type { Decoding } from "../../../node/text-file";
import { writePrivateFile } from "../../../node/write-file";
import { BridgeError, toBridgeError } from "../../../shared/errors";
import type { TemplateInfo } from "../../../shared/methods/templates";
import { inputError, readInput } from "../input-file";
import { fill, namesIn } from "../template";

/** A saved prompt: Markdown with `{{name}}` marks, after optional front matter. */
export interface Template {
  name: string;
  path: string;
  body: string;
  description?: string;
  instructions?: string;
  defaults: Record<string, string>;
  targets: string[];
  model?: string;
  /** A JSON Schema, or the path of a file that holds one. */
  schema?: Record<string, unknown> | string;
}

const names = z.union([z.string(), z.array(z.string())]).transform((value) =>
  [value]
    .flat()
    .flatMap((one) => one.split(","))
    .map((one) => one.trim())
    .filter(Boolean),
);
const frontMatter = z.strictObject({
  description: z.string().optional(),
  instructions: z.string().optional(),
  defaults: z.record(z.string(), z.string()).default({}),
  targets: names.default([]),
  model: z.string().optional(),
  schema: z.unknown().optional(),
});
const validName = /^[\p{L}\p{N}][\p{L}\p{N}_. -]{0,79}$/u;
const blank = `---
description: What this template is for
defaults:
  tone: plain
---

Answer in a {{tone}} tone.

{{input}}
`;

/** The person's templates, and those that ship with the app. One of theirs hides a shipped one of the same name. */
export class Templates {
  constructor(private readonly folder = homePaths().templates) {}

  list(): TemplateInfo[] {
    return this.names().map((name) => {
      const path = this.pathOf(name);
      const about = { name, path, builtin: dirname(path) !== this.folder };
      try {
        const template = this.load(name);
        const { description, targets, model, body, defaults, schema } = template;
        const variables = variablesOf(template).map((variable) => ({ name: variable, default: defaults[variable] }));
        return { ...about, description, targets, model, body, variables, has_schema: schema !== undefined };
      } catch (error) {
        return { ...about, targets: [], body: "", variables: [], error: toBridgeError(error).toJSON() };
      }
    });
  }

  load(name: string, decoding?: Decoding): Template {
    if (!this.names().includes(name))
      throw new BridgeError(
        "E014",
        `There is no template "${name}". Choose from ${this.names().join(", ")}, or make it with \`ai-cli-bridge templates edit ${name}\`.`,
      );
    const path = this.pathOf(name);
    const text = readInput(path, 1, decoding);
    const [head = "", yaml = ""] = /^\s*---[ \t]*\n([^]*?)^---[ \t]*$/m.exec(text.replace(/^(?!\s*---)[^]*/, "")) ?? [];
    if (head === "" && /^\s*---[ \t]*\n\w+:/.test(text))
      throw inputError(path, 1, "its front matter has no closing line. End it with a line of ---.");
    return { ...settingsOf(path, yaml), name, path, body: text.slice(head.length).replace(/^\s*\n|\s+$/g, "") };
  }

  /** The person's own file for this name. It is made if need be, from the shipped template or else a blank one. */
  editable(name: string): { path: string; created: boolean } {
    if (!validName.test(name))
      throw new BridgeError("E014", `"${name}" can't name a template. Use letters, digits, spaces, dots and hyphens.`);
    const [path, shipped] = [join(this.folder, `${name}.md`), resourcePath("templates", `${name}.md`)];
    const created = !existsSync(path);
    if (created) writePrivateFile(path, existsSync(shipped) ? readInput(shipped, 1) : blank);
    return { path, created };
  }

  private names(): string[] {
    const files = [this.folder, resourcePath("templates")].flatMap((folder) =>
      existsSync(folder) ? readdirSync(folder) : [],
    );
    const all = files.filter((file) => file.endsWith(".md")).map((file) => basename(file, ".md"));
    return [...new Set(all)].filter((name) => validName.test(name)).sort();
  }

  private pathOf(name: string): string {
    const own = join(this.folder, `${name}.md`);
    return existsSync(own) ? own : resourcePath("templates", `${name}.md`);
  }
}

function settingsOf(path: string, yaml: string) {
  // Values stay as they were written, so that a default of 1.10 or 007 is not read as a number. A schema needs types.
  const document = parseDocument(yaml, { schema: "failsafe" });
  const [fault] = document.errors;
  if (fault) {
    const problem = `${fault.message.split(" at line")[0]}. Correct the front matter.`;
    throw inputError(path, (fault.linePos?.[0].line ?? 0) + 1, problem);
  }
  const parsed = frontMatter.safeParse(document.toJS() ?? {});
  if (!parsed.success) {
    const problems = parsed.error.issues.map(({ path, message }) =>
      [path.join("."), message].filter(Boolean).join(": "),
    );
    throw inputError(
      path,
      undefined,
      `${problems.join("; ")}. Front matter takes ${Object.keys(frontMatter.shape).join(", ")}.`,
    );
  }
  const { schema } = (parseDocument(yaml).toJS() ?? {}) as Pick<Template, "schema">;
  return { ...parsed.data, schema: typeof schema === "string" ? resolve(dirname(path), schema) : schema };
}

export function variablesOf({ body, instructions = "" }: Template): string[] {
  return namesIn(`${instructions}\n${body}`);
}

const refusal = ({ name }: Template, problem: string) =>
  new BridgeError("E014", `Template ${name} ${problem} Nothing was sent.`);

/** Refuses a value for a variable that the template lacks, since it is probably a misspelling and would be ignored. */
export function checkVariables(template: Template, given: Record<string, string>): void {
  const variables = variablesOf(template);
  const stranger = Object.keys(given).find((name) => !variables.includes(name));
  if (stranger !== undefined)
    throw refusal(template, `has no variable "${stranger}". It has ${variables.join(", ") || "none"}.`);
}

/** A template's prompt and instructions, with `input` as `{{input}}`, or else after the rest. */
export function fillTemplate(template: Template, input: string | undefined, given: Record<string, string>) {
  checkVariables(template, given);
  const variables = variablesOf(template);
  const values = new Map(Object.entries({ ...template.defaults, ...given, ...(input !== undefined && { input }) }));
  const missing = variables.find((name) => !values.has(name));
  if (missing === "input")
    throw refusal(template, "needs a prompt for {{input}}. Give it as an argument, or pipe it in.");
  if (missing !== undefined)
    throw refusal(template, `needs a value for {{${missing}}}. Give it with -p ${missing}=VALUE.`);
  const filled = (text: string) => fill(text, (name) => values.get(name));
  const prompt = variables.includes("input") ? [filled(template.body)] : [filled(template.body), input];
  return {
    prompt: prompt.filter(Boolean).join("\n\n"),
    instructions: template.instructions && filled(template.instructions),
  };
}
