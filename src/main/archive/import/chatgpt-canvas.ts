import { fields, list, text } from "./fields";

export interface Document {
  title: string;
  language: string;
  text: string;
}

/** The canvas after a call to its tool, or undefined if the call can't be replayed. */
export function editCanvas(tool: string, call: string, before: Document | undefined): Document | undefined {
  try {
    const input = fields(JSON.parse(call));
    if (tool.endsWith("create_textdoc")) {
      return {
        title: text(input.name),
        language: text(input.type).split("/")[1] ?? "markdown",
        text: text(input.content),
      };
    }
    if (!before) return undefined;
    let body = before.text;
    for (const { pattern, replacement, multiple } of list(input.updates).map(fields)) {
      body = replacePattern(body, text(pattern), text(replacement), multiple === true);
    }
    return { ...before, text: body };
  } catch {
    return undefined;
  }
}

function replacePattern(body: string, pattern: string, replacement: string, everywhere: boolean): string {
  if (pattern === ".*") return replacement;
  const expression = new RegExp(pattern.replace(/^\(\?[sm]+\)/, ""), everywhere ? "gs" : "s");
  // The pattern comes from the file, and some patterns never finish.
  const replaced = withTimeLimit(() =>
    expression.test(body) ? body.replace(expression, () => replacement) : undefined,
  );
  if (replaced === undefined) throw new Error("The edit matches nothing.");
  return replaced;
}

function withTimeLimit<Value>(work: () => Value): Value {
  return process.getBuiltinModule("node:vm").runInNewContext("work()", { work }, { timeout: 500 }) as Value;
}
