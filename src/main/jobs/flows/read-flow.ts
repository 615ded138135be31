import { parse } from "node:path";
import type { Decoding } from "../../../node/text-file";
import { BridgeError } from "../../../shared/errors";
import { readInput } from "../input-file";
import { isCredentialMark } from "./credential-marks";
import { headSchema, type Step, type Trigger } from "./flow-schema";
import { fieldsOf, reportIssues, type Path, type Report } from "./parse-step";
import { StepReader } from "./step-reader";
import { parseYaml, type Problem, type YamlSource } from "./yaml-source";

export interface FlowStep {
  line: number;
  /** Its first line as it is written, without the dash. */
  source: string;
  /** Where it is in the YAML, such as `["steps", 2, "else", 0]`. */
  path: Path;
  step: Step;
  /** The steps that a `for_each`, `if` or `retry` holds, and an `if`'s `else`. */
  steps: FlowStep[];
  otherwise: FlowStep[];
}

export interface Flow {
  file: string;
  name: string;
  target?: string;
  /** The targets that it is known to use. One with no name is the current one. */
  targets: (string | undefined)[];
  vars: Record<string, unknown>;
  trigger?: Trigger;
  /** The credentials that it types, each with a line that does. */
  credentials: Map<string, number>;
  steps: FlowStep[];
}

/** What a flow is checked against. */
export interface FlowContext {
  vars: Record<string, unknown>;
  /** Variables that each run will be given, such as those that the window asks for. */
  later?: string[];
  target?: string;
  /** For a flow that names no target. */
  fallbackTarget?: string;
  decoding?: Decoding;
  /** Throws if there is no such target; without a name, if there is no current one. */
  checkTarget: (name: string | undefined) => void;
}

const shownProblems = 20;

export function problemsError(file: string, problems: Problem[], unset?: string[]): BridgeError {
  const lines = new Set(
    problems.toSorted((a, b) => a.line - b.line).map(({ line, message }) => `${file}, line ${line}: ${message}`),
  );
  return new BridgeError("E014", [...lines].slice(0, shownProblems).join("\n"), { file, problems, unset });
}

/** Every step, nested ones included, in the order in which they are written. */
export function allSteps(steps: FlowStep[]): FlowStep[] {
  return steps.flatMap((step) => [step, ...allSteps(step.steps), ...allSteps(step.otherwise)]);
}

/** Reads a flow, or throws with every problem in it. */
export function readFlow(file: string, context: FlowContext): Flow {
  return parseFlow(readInput(file, 1, context.decoding), file, context);
}

/** As `readFlow`, for text that is not in its file yet. The error's `unset` names the variables that nothing sets. */
export function parseFlow(text: string, file: string, context: FlowContext): Flow {
  return checkFlow(parseYaml(text), file, context);
}

/** As `parseFlow`, for YAML that is parsed once and checked with many sets of variables. */
export function checkFlow(yaml: YamlSource, file: string, context: FlowContext): Flow {
  const { value, lines, lineOf } = yaml;
  const problems = [...yaml.problems];
  if (problems.length > 0) throw problemsError(file, problems);
  const report: Report = (path, message) => void problems.push({ line: lineOf(path), message });
  const raw = fieldsOf(value);
  if (!Array.isArray(raw.steps)) {
    report(["steps"], 'a flow needs "steps:", with a list below it such as "- ask: Hello".');
    throw problemsError(file, problems);
  }
  const head = headSchema.safeParse(raw, { reportInput: true });
  if (!head.success) reportIssues(head.error.issues, [], report);

  const { later = [] } = context;
  const vars = { ...context.vars };
  const unset: string[] = [];
  for (const [name, fallback] of Object.entries(head.data?.vars ?? {})) {
    if (Object.hasOwn(vars, name)) continue;
    if (fallback !== null) vars[name] = fallback;
    else if (!later.includes(name)) unset.push(name);
  }
  for (const name of unset) report(["vars", name], `"${name}" has no value. Give one with --var ${name}=VALUE.`);
  for (const name of Object.keys(vars).filter((name) => isCredentialMark(vars[name])))
    report(["vars", name], `"${name}" can't hold a credential. Write the credential in the "type" step itself.`);
  const target = context.target ?? head.data?.target ?? context.fallbackTarget;
  const fixed = Object.fromEntries(Object.entries(vars).filter(([name]) => !later.includes(name)));
  const declared = [...later, ...Object.keys(fieldsOf(raw.vars))];
  const source = { file, target, vars: fixed, declared, faultyHead: !head.success, lines, lineOf, report };
  const reader = new StepReader(source, context);
  const steps = reader.read(raw.steps, ["steps"]);
  if (problems.length > 0) throw problemsError(file, problems, [...unset, ...reader.unset]);
  return {
    file,
    name: head.data?.name ?? parse(file).name,
    target,
    targets: [...reader.targets],
    vars,
    trigger: head.data?.trigger,
    credentials: reader.credentials,
    steps,
  };
}
