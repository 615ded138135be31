import type { FlowVocabulary } from "../../../../shared/methods/library";

type Key = FlowVocabulary["head"][number];

/** What can be suggested, besides the variables that the flow itself names. */
export interface Known {
  vocabulary: FlowVocabulary;
  targets: string[];
  templates: string[];
  credentials: string[];
}

export interface Suggestion {
  label: string;
  /** What to insert, if not the label. */
  apply?: string;
  info?: string;
}

interface Line {
  /** The column of its key, after any "- ". */
  column: number;
  startsItem: boolean;
  key?: string;
}

function lineOf(text: string): Line {
  const [, lead = "", key] = /^( *(?:- +)?)(?:(\w+):)?/.exec(text) ?? [];
  return { column: lead.length, startsItem: lead.includes("-"), key };
}

/** The keys before this line in its own mapping, and the key that holds that mapping. */
function surroundings(own: Line, earlier: string[]): { siblings: string[]; parent?: string } {
  const siblings: string[] = [];
  let open = !own.startsItem;
  for (const text of earlier.toReversed()) {
    if (/^\s*(#|$)/.test(text)) continue;
    const { column, startsItem, key } = lineOf(text);
    if (column < own.column) return { siblings, parent: key };
    if (column > own.column || !open) continue;
    if (key) siblings.unshift(key);
    open = !startsItem;
  }
  return { siblings };
}

/** The keys that may stand on this line. A step begins with its verb, which decides its options. */
function keysFor(own: Line, earlier: string[], { head, steps, inside }: FlowVocabulary): Key[] {
  const { siblings, parent } = surroundings(own, earlier);
  const unused = (keys: Key[] = []) => keys.filter(({ key }) => !siblings.includes(key));
  if (parent === undefined) return own.column === 0 ? unused(head) : [];
  if (parent !== "steps" && parent !== "else") return unused(Object.hasOwn(inside, parent) ? inside[parent] : []);
  if (own.startsItem) return steps.flatMap(([verb]) => verb ?? []);
  return unused(siblings.flatMap((key) => steps.filter(([verb]) => verb?.key === key))[0]);
}

function variablesIn(before: string): string[] {
  const declared = /^vars:.*\n((?:(?: .*)?\n)*)/m.exec(before)?.[1] ?? "";
  const names = [...declared.matchAll(/^ +([\p{L}\p{N}_-]+):/gmu), ...before.matchAll(/\bas: *([\p{L}\p{N}_-]+)/gu)];
  const loop = /\bfor_each:/.test(before) ? ["item", "loop.index", "loop.count"] : [];
  return [...new Set([...names.map(([, name = ""]) => name), ...loop, "reply", "date", "time"])];
}

/** What fits at the end of `before`, the text up to the caret, and how many typed characters it would replace. */
export function suggest(before: string, after: string, known: Known): { typed: number; options: Suggestion[] } {
  const earlier = before.split("\n");
  const text = earlier.pop() ?? "";
  const own = lineOf(text);

  const mark = /\{\{\s*([^{}\s]*)$/.exec(text)?.[1];
  if (mark !== undefined) {
    const secrets = own.key === "type" ? known.credentials.map((name) => `credential:${name}`) : [];
    const end = after.startsWith("}}") ? "" : "}}";
    const options = [...variablesIn(before), ...secrets].map((label) => ({ label, apply: `${label}${end}` }));
    return { typed: mark.length, options };
  }

  const keys = keysFor(own, earlier, known.vocabulary);
  const rest = text.slice(own.column);
  if (/^\w*$/.test(rest)) {
    const options = keys.map(({ key, description }) => ({ label: key, apply: `${key}: `, info: description }));
    return { typed: rest.length, options };
  }

  const value = /^\w+: +([\w-]*)$/.exec(rest)?.[1];
  const key = keys.find((one) => one.key === own.key);
  if (value === undefined || !key) return { typed: 0, options: [] };
  const values = ["target", "open"].includes(key.key)
    ? known.targets
    : key.key === "template"
      ? known.templates
      : key.values;
  return { typed: value.length, options: values.map((label) => ({ label })) };
}
