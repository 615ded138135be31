import { isDeepStrictEqual } from "node:util";
import type { Decoding } from "../../../node/text-file";
import { fenced, fencesOf } from "../../../shared/conversation/fences";
import { plainText } from "../../../shared/markdown/plain-text";
import type { Reply } from "../../../shared/methods/chat";
import { JsonSchema, schemaFrom, type Schema } from "./json-schema";

interface Found {
  source: string;
  value: unknown;
}

const listedProblems = 5;

/** A reply that has to be JSON which fits a schema. */
export class JsonAnswer {
  private readonly checker: JsonSchema;

  constructor(readonly schema: Schema) {
    this.checker = new JsonSchema(schema);
  }

  /** What is added to the prompt. A code block is asked for because a site formats any other text as Markdown. */
  get request(): string {
    const schema = fenced(JSON.stringify(this.schema, null, 2), "json");
    return `Answer with one JSON value that fits this JSON Schema, in a single fenced code block, and with nothing else.\n\n${schema}`;
  }

  /** The prompt for another try, if this reply failed only because of its JSON. */
  correction({ error }: Reply): string | undefined {
    const problems = error?.details?.problems;
    return typeof problems === "string" ? `That answer can't be used: ${problems}. ${this.request}` : undefined;
  }

  /** The reply with only its JSON as its text, or else with no text and an error. Its blocks stay as they were. */
  check(reply: Reply, next = "Ask again, or allow that with --retries."): Reply {
    if (reply.error) return { ...reply, text: "" };
    const found = this.choose(valuesIn(reply));
    if (typeof found !== "string") return { ...reply, text: found.source, data: found.value };
    const message = `${reply.target}'s reply is not the JSON that was asked for: ${found}. ${next}`;
    return { ...reply, status: "failed", text: "", error: { code: "E007", message, details: { problems: found } } };
  }

  /** The one value that fits, or what is wrong. */
  private choose(values: Found[] | string): Found | string {
    if (typeof values === "string") return values;
    const [first, ...others] = values.filter(({ value }) => this.checker.problems(value).length === 0);
    if (first && others.every(({ value }) => isDeepStrictEqual(value, first.value))) return first;
    if (first) return "it holds several different values that fit";
    const [longest] = values.toSorted((a, b) => b.source.length - a.source.length);
    if (!longest) return "it holds no valid JSON";
    const problems = this.checker.problems(longest.value).slice(0, listedProblems);
    return problems.map(({ path, message }) => `${path || "the value"} ${message}`).join("; ");
  }
}

/** For a schema or its file, if there is one. */
export function answerFor(schema: Schema | string | undefined, decoding?: Decoding): JsonAnswer | undefined {
  return schema === undefined ? undefined : new JsonAnswer(schemaFrom(schema, decoding));
}

function parsed(source: string): Found[] {
  try {
    return [{ source: source.trim(), value: JSON.parse(source) }];
  } catch {
    return [];
  }
}

/** The JSON values in a reply: those in its code blocks and artifacts, or else those in its text. Or why there are none. */
function valuesIn({ text, blocks, ended_by }: Reply): Found[] | string {
  const artifacts = blocks.flatMap((block) => (block.type === "canvas" && block.source ? [block.source.text] : []));
  const code = [...fencesOf(text).map((fence) => fence.code), ...artifacts];
  const inCode = code.flatMap(parsed);
  if (inCode.length > 0 || code.some((source) => /^\s*[{[]/.test(source))) return inCode;
  // Text from the stream is the model's own. Text from the page has its Markdown characters escaped.
  const own = ended_by === "stream" ? valuesInText(text) : [];
  if (own.length > 0) return own;
  const shown = valuesInText(plainText(text));
  const unescaped = valuesInText(text.replace(/\\([!-/:-@[-`{-~])/g, "$1"));
  const sameValues = isDeepStrictEqual(
    ...([shown, unescaped].map((all) => all.map(({ value }) => value)) as [unknown, unknown]),
  );
  return sameValues ? shown : "the site formatted part of it as Markdown, which changed it";
}

/** The whole text, or each outermost pair of brackets in it. Nothing inside a broken value counts as a value. */
function valuesInText(text: string): Found[] {
  const whole = parsed(text);
  if (whole.length > 0) return whole;
  const found: Found[] = [];
  let [depth, start, inString] = [0, 0, false];
  for (let at = 0; at < text.length; at++) {
    const character = text[at];
    if (inString) {
      if (character === "\\") at++;
      else inString = character !== '"';
    } else if (character === '"') inString = depth > 0;
    else if (character === "{" || character === "[") start = depth++ === 0 ? at : start;
    else if ((character === "}" || character === "]") && depth > 0 && --depth === 0)
      found.push(...parsed(text.slice(start, at + 1)));
  }
  // Within prose, a lone number in brackets is a citation.
  return found.filter(({ source }) => !/^\[\d+\]$/.test(source));
}
