import { existsSync } from "node:fs";
import { dirname, parse, resolve } from "node:path";
import type { z } from "zod";
import type { Decoding } from "../../../node/text-file";
import { BridgeError, messageOf } from "../../../shared/errors";
import { readInput } from "../input-file";
import { namesIn } from "../template";
import { checkTemplate } from "./check-template";
import { headSchema, stepSchemas, type Step, type Verb } from "./flow-schema";
import { checkSavePath } from "./saved-files";
import { parseYaml, type Problem } from "./yaml-source";

export interface Flow {
  file: string;
  name: string;
  target?: string;
  vars: Record<string, string>;
  steps: { line: number; step: Step }[];
}

/** What a flow is checked against. */
export interface FlowContext {
  vars: Record<string, string>;
  target?: string;
  decoding?: Decoding;
  /** Throws if there is no such target; without a name, if there is no current one. */
  checkTarget: (name: string | undefined) => void;
}

type Path = PropertyKey[];
type Report = (path: Path, message: string) => void;

const verbs = Object.keys(stepSchemas) as Verb[];
const shownProblems = 20;

export function problemsError(file: string, problems: Problem[]): BridgeError {
  const lines = new Set(
    problems.toSorted((a, b) => a.line - b.line).map(({ line, message }) => `${file}, line ${line}: ${message}`),
  );
  return new BridgeError("E014", [...lines].slice(0, shownProblems).join("\n"), { file, problems });
}

function reportIssues(issues: z.core.$ZodIssue[], at: Path, report: Report): void {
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

function parseStep(given: unknown, at: Path, report: Report): Step | undefined {
  const raw = given === "new" ? { new: true } : given;
  const keys = typeof raw === "object" && raw !== null ? Object.keys(raw) : [];
  const named = verbs.filter((verb) => keys.includes(verb) && !(verb === "new" && keys.includes("ask")));
  const [verb, second] = named;
  if (second) report([...at, second], `"${verb}" and "${second}" are two steps. Begin each with "- ".`);
  else if (!verb) report(at, `"${keys[0] ?? String(raw)}" is not a step. Use one of ${verbs.join(":, ")}:.`);
  if (!verb || second) return undefined;
  const parsed = stepSchemas[verb].safeParse(raw, { reportInput: true });
  if (parsed.success) return { ...parsed.data, verb } as Step;
  reportIssues(parsed.error.issues, at, report);
  return undefined;
}

function* textsIn(value: unknown, path: Path): Generator<[string, Path]> {
  if (typeof value === "string") yield [value, path];
  else if (typeof value === "object" && value !== null)
    for (const [key, inner] of Object.entries(value)) yield* textsIn(inner, [...path, key]);
}

/** Checks what can be known of a step's values before the run. One that holds a variable is checked when it is used. */
function checkValues(step: Step, file: string, context: FlowContext, saves: boolean, report: Report): void {
  const check = (key: string, value: string | undefined, test: (value: string) => unknown) => {
    try {
      if (value !== undefined && namesIn(value).length === 0) test(value);
    } catch (error) {
      report([key], messageOf(error));
    }
  };
  if ("target" in step) check("target", step.target, context.checkTarget);
  if (step.verb === "open") check("open", step.open, context.checkTarget);
  if (step.verb === "save") check("save", step.save, checkSavePath);
  if (step.verb === "screenshot") check("screenshot", step.screenshot, checkSavePath);
  if (step.verb === "capture") check("pattern", step.pattern, RegExp);
  if (step.verb === "expect") check("expect", step.expect.matches, RegExp);
  for (const name of (step.verb === "ask" && !saves && step.attach) || []) {
    const path = resolve(dirname(file), name);
    check("attach", name, () => existsSync(path) || report(["attach"], `${path} does not exist. Check the path.`));
  }
}

function needs(step: Step): "pane" | "reply" | "value" | undefined {
  if (step.verb === "open") return undefined;
  if (step.verb === "save") return step.value === undefined ? "value" : undefined;
  if (step.verb === "expect" && !step.expect.element) return step.expect.value === undefined ? "value" : undefined;
  if (step.verb === "capture" && !step.element && step.capture !== "snapshot")
    return step.from === undefined ? "reply" : undefined;
  return step.target ? undefined : "pane";
}

/** Reads a flow, or throws with every problem in it. */
export function readFlow(file: string, context: FlowContext): Flow {
  const { value, problems, lineOf } = parseYaml(readInput(file, 1, context.decoding));
  if (problems.length > 0) throw problemsError(file, problems);
  const report: Report = (path, message) => void problems.push({ line: lineOf(path), message });
  const raw = typeof value === "object" && value !== null ? (value as Record<string, unknown>) : {};
  if (!Array.isArray(raw.steps)) {
    report(["steps"], 'a flow needs "steps:", with a list below it such as "- ask: Hello".');
    throw problemsError(file, problems);
  }
  const head = headSchema.safeParse(raw, { reportInput: true });
  if (!head.success) reportIssues(head.error.issues, [], report);

  const vars = { ...context.vars };
  for (const [name, fallback] of Object.entries(head.data?.vars ?? {})) {
    if (Object.hasOwn(vars, name)) continue;
    if (fallback === null) report(["vars", name], `"${name}" has no value. Give one with --var ${name}=VALUE.`);
    vars[name] = fallback ?? "";
  }
  const target = context.target ?? head.data?.target;
  const known = new Set([...Object.keys(vars), ...Object.keys(raw.vars ?? {})]);
  const has = { pane: !head.success, reply: false, value: false };
  const steps: Flow["steps"] = [];
  let opened = false;
  for (const [index, given] of raw.steps.entries()) {
    const at = ["steps", index];
    const step = parseStep(given, at, report);
    const reportInStep: Report = (path, message) => report([...at, ...path], message);
    if (step?.verb === "ask") {
      const [first, second] = checkTemplate(step, context.decoding, reportInStep);
      if (first && !opened && (step.target ?? target) === undefined) {
        if (second) reportInStep(["template"], 'the template has several targets, and a step asks one. Add "target:".');
        step.target = first;
      }
    }
    const need = step && needs(step);
    if (need === "pane" && !has.pane) {
      try {
        context.checkTarget(target);
      } catch (error) {
        report(target ? ["target"] : at, target ? messageOf(error) : 'no target is chosen. Add "target:", or give -t.');
      }
      has.pane = true;
    } else if (need && !has[need]) report(at, 'there is no reply to use yet. Put an "ask" before it.');
    for (const [text, path] of textsIn(step, at)) {
      for (const name of namesIn(text).filter((name) => !known.has(name.split(".")[0] ?? "")))
        report(path, `{{${name}}} is not set by --var, "vars" or an earlier "as". To keep the braces, write \\{{.`);
    }
    if (step) {
      const saves = steps.some(({ step }) => step.verb === "save" || step.verb === "screenshot");
      checkValues(step, file, context, saves, reportInStep);
      steps.push({ line: lineOf(at), step });
    }
    // Even a faulty step counts, so that one mistake is reported once.
    const { as, ask, wait, capture, open } = Object(given) as Record<string, unknown>;
    if (typeof as === "string") known.add(as);
    has.reply ||= !step || ask !== undefined || wait === "reply";
    has.value ||= has.reply || capture !== undefined;
    opened ||= open !== undefined;
    has.pane ||= opened;
    if (has.reply) known.add("reply");
  }
  if (problems.length > 0) throw problemsError(file, problems);
  return { file, name: head.data?.name ?? parse(file).name, target, vars, steps };
}
