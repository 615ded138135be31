import { isAlias, isCollection, isMap, isNode, isPair, isScalar, isSeq, LineCounter, parseDocument, visit } from "yaml";
import { messageOf } from "../../../shared/errors";

export interface Problem {
  line: number;
  message: string;
}

export interface YamlSource {
  lines: string[];
  value: unknown;
  problems: Problem[];
  /** The line of the deepest part of this path that is in the file. */
  lineOf: (path: PropertyKey[]) => number;
}

const maxAliases = 100;
const typedKeys = new Set([
  "timeout",
  "ms",
  "nth",
  "min",
  "max",
  "scroll",
  "new",
  "append",
  "exact",
  "visible",
  "enabled",
  "focused",
  "retry",
  "delay",
]);
/** Under these, the keys are the person's own words. */
const freeKeys = new Set(["vars", "params", "for_each", "fields"]);
const keyOf = (node: unknown) => (isPair(node) && isScalar(node.key) ? String(node.key.value) : "");

/** Parses YAML, and objects where it would read something other than what a person meant. */
export function parseYaml(given: string): YamlSource {
  // YAML copied from a web page has no-break spaces where its structure needs plain ones.
  const text = given.replace(/^[ \u00a0-]*(\w+:\u00a0)?/gm, (start) => start.replaceAll("\u00a0", " "));
  const lines = text.split("\n");
  const lineCounter = new LineCounter();
  const document = parseDocument(text, { lineCounter, prettyErrors: false, merge: true, logLevel: "error" });
  const lineAt = (offset = 0) => lineCounter.linePos(offset).line;
  const overflow = document.errors.find(({ code }) => code === "RESOURCE_EXHAUSTION");
  if (overflow) {
    const problem = { line: lineAt(overflow.pos[0]), message: "it nests too deeply to be a flow. Check its brackets." };
    return { lines, value: undefined, problems: [problem], lineOf: () => problem.line };
  }
  const problems = [...document.errors, ...document.warnings].map(({ pos, code, message }) => {
    const line = lineAt(pos[0]);
    const quote = /: .*(: |\{\{)/.test(lines[line - 1] ?? "") && code !== "DUPLICATE_KEY";
    if (/^ *\t/.test(lines[line - 1] ?? "")) return { line, message: "it is indented with a tab. Use spaces." };
    if (code === "MULTIPLE_DOCS") return { line, message: "a file holds one flow. Remove the ---." };
    return { line, message: `${message}.${quote ? ' Put quotes around text that holds ": " or begins with {{.' : ""}` };
  });

  visit(document, {
    Node(_, node, path) {
      const line = lineAt(node.range?.[0]);
      const key = path.some((ancestor) => freeKeys.has(keyOf(ancestor))) ? "" : keyOf(path.at(-1));
      if (isMap(node) && node.flow && isCollection(node.items[0]?.key)) {
        problems.push({ line, message: "text that begins with {{ needs quotes around it." });
        return visit.SKIP;
      }
      if (isScalar(node) && typedKeys.has(key) && /^(-?\d+(\.\d+)?|true|false)$/.test(node.source ?? ""))
        node.value = /\d/.test(node.source ?? "") ? Number(node.source) : node.source === "true";
      if (!isScalar(node) || node.type !== "PLAIN") return undefined;
      if (/^\S/.test(node.comment ?? "") && ["ask", "type", "print"].includes(key))
        problems.push({ line, message: "YAML would drop the text from # on. Put quotes around it all." });
      // YAML reads 007 as 7 and 1.10 as 1.1, so outside numeric keys the text is kept as typed.
      const typed = typeof node.value === "number" || typeof node.value === "boolean";
      if (typed && !typedKeys.has(key)) node.value = node.source;
      return undefined;
    },
  });

  let value: unknown;
  try {
    if (problems.length === 0) value = document.toJS({ maxAliasCount: maxAliases });
    JSON.stringify(value);
  } catch (error) {
    problems.push({ line: 1, message: `its aliases can't be used: ${messageOf(error).split("\n")[0]}.` });
  }

  const lineOf = (path: PropertyKey[]) => {
    let node: unknown = document.contents;
    let offset = document.contents?.range[0];
    for (const part of path) {
      if (isAlias(node)) break;
      const pair = isMap(node) ? node.items.find(({ key }) => isScalar(key) && key.value === part) : undefined;
      const found = pair?.key ?? (isSeq(node) ? node.items[Number(part)] : undefined);
      if (!isNode(found)) break;
      offset = found.range?.[0];
      node = pair ? pair.value : found;
    }
    return lineAt(offset);
  };
  return { lines, value, problems, lineOf };
}
