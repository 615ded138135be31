import type { z } from "zod";
import { blockVerbs, stepSchemas, type Step, type Verb } from "./flow-schema";

export type Path = PropertyKey[];
export type Report = (path: Path, message: string) => void;

const verbs = Object.keys(stepSchemas) as Verb[];

export function reportIssues(issues: z.core.$ZodIssue[], at: Path, report: Report): void {
  for (const issue of issues) {
    const path = [...at, ...issue.path];
    const key = `"${String(path.findLast((part) => typeof part === "string") ?? "the flow")}"`;
    if (issue.code === "unrecognized_keys") {
      for (const unknown of issue.keys)
        report([...path, unknown], `"${unknown}" means nothing here. Check its spelling.`);
    } else if (issue.input === undefined && issue.code !== "custom") report(path, `${key} is missing.`);
    else if (issue.input === null) report(path, `${key} is empty.`);
    else if (issue.code === "invalid_union") {
      // Of the union's alternatives, report the errors of the one whose type (text, list or mapping) fits the value.
      const wrongShape = ({ code, path }: z.core.$ZodIssue) => path.length === 0 && /^invalid_(type|union)/.test(code);
      const meant = issue.errors.findLast((form) => !form.some(wrongShape));
      if (meant) reportIssues(meant, path, report);
      else if (issue.message !== "Invalid input") report(path, `${key}: ${issue.message}.`);
      else report(path, `${key} can't be ${Array.isArray(issue.input) ? "a list" : JSON.stringify(issue.input)}.`);
    } else report(path, `${key}: ${issue.message}.`);
  }
}

export const fieldsOf = (value: unknown) =>
  (typeof value === "object" && value !== null ? value : {}) as Record<string, unknown>;

/** One step, without the steps that it holds. */
export function parseStep(given: unknown, at: Path, report: Report): Step | undefined {
  const raw = { ...fieldsOf(given === "new" ? { new: true } : given) };
  const keys = Object.keys(raw);
  const named = verbs.filter((verb) => keys.includes(verb) && !(verb === "new" && keys.includes("ask")));
  const [verb, second] = named;
  const block = named.find((name) => blockVerbs.includes(name));
  if (second && block) {
    const other = block === verb ? second : verb;
    report([...at, block], `"${block}" holds other steps. Put "${other}" in a list under its "steps:".`);
  } else if (second) report([...at, second], `"${verb}" and "${second}" are two steps. Begin each with "- ".`);
  else if (keys[0] === "else" && !verb) report(at, '"else" is part of the "if" above it. Remove the "-" before it.');
  else if (!verb) report(at, `"${keys[0] ?? String(given)}" is not a step. Use one of ${verbs.join(":, ")}:.`);
  if (!verb || second) return undefined;
  if (block) delete raw.steps;
  if (block === "if") delete raw.else;
  const parsed = stepSchemas[verb].safeParse(raw, { reportInput: true });
  if (parsed.success) return { ...parsed.data, verb } as Step;
  reportIssues(parsed.error.issues, at, report);
  return undefined;
}
