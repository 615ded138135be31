import { messageOf } from "../../../shared/errors";
import { credentialName } from "../../../shared/methods/vault";
import { namesIn } from "../template";
import { checkTemplate } from "./check-template";
import { checkValues } from "./check-values";
import { credentialOf } from "./credential-marks";
import { flowLimits } from "./flow-limits";
import { blockVerbs, type Step, type StepOf } from "./flow-schema";
import { itemsOf } from "./lists";
import { fieldsOf, parseStep, type Path, type Report } from "./parse-step";
import type { FlowContext, FlowStep } from "./read-flow";
import { targetsNamed } from "./step-targets";
import { builtInVariables, Variables } from "./variables";

/** The file that the steps are in, and what its top says. */
export interface StepSource {
  file: string;
  target?: string;
  vars: Record<string, unknown>;
  /** Variables whose values are not known yet, or are missing, which has been reported. */
  declared: string[];
  /** The top has faults of its own, so a target that seems to be missing may not be. */
  faultyHead: boolean;
  lines: string[];
  lineOf: (path: Path) => number;
  report: Report;
}

/** Where a list of steps stands in the flow. */
interface Scope {
  depth: number;
  /** The variables of the loops around it. */
  items: string[];
  /** How often its steps are known to run. */
  passes: number;
}

function* textsIn(value: unknown, path: Path): Generator<[string, Path]> {
  if (typeof value === "string") yield [value, path];
  else if (typeof value === "object" && value !== null)
    for (const [key, inner] of Object.entries(value)) yield* textsIn(inner, [...path, key]);
}

function needs(step: Step): "pane" | "reply" | "value" | undefined {
  if (step.verb === "open" || step.verb === "for_each" || step.verb === "retry") return undefined;
  if (step.verb === "print") return step.print === null ? "value" : undefined;
  if (step.verb === "save") return step.value === undefined ? "value" : undefined;
  const condition = step.verb === "expect" ? step.expect : step.verb === "if" ? step.if : undefined;
  if (condition && !condition.element) return condition.value === undefined ? "value" : undefined;
  if (step.verb === "capture" && !step.element && step.capture !== "snapshot")
    return step.from === undefined ? "reply" : undefined;
  return step.target || (step.verb === "ask" && step.targets) ? undefined : "pane";
}

const rootsOf = (text: string) => namesIn(text).map((name) => name.split(".")[0] ?? "");

/** Reads a flow's steps in the order in which they run, and checks each against what the earlier ones provide. */
export class StepReader {
  /** The targets that the steps are known to use. One with no name is the current one. */
  readonly targets = new Set<string | undefined>();
  /** The variables that are used and that nothing sets. */
  readonly unset = new Set<string>();
  readonly credentials = new Map<string, number>();
  private readonly given: Set<string>;
  private readonly made = new Set<string>();
  private has = { reply: false, value: false, opened: false, severalReplies: false };
  private saves = false;
  private readonly count = { written: 0, performed: 0 };

  constructor(
    private readonly source: StepSource,
    private readonly context: FlowContext,
  ) {
    const names = Object.keys({ ...builtInVariables(), ...source.vars });
    this.given = new Set([...names, ...source.declared]);
  }

  read(list: unknown[], at: Path, scope: Scope = { depth: 0, items: [], passes: 1 }): FlowStep[] {
    return list.flatMap((given, index) => this.readOne(given, [...at, index], scope) ?? []);
  }

  private readOne(given: unknown, path: Path, scope: Scope): FlowStep | undefined {
    const { file, lines, lineOf } = this.source;
    const report: Report = (within, message) => this.source.report([...path, ...within], message);
    if (!this.fitsLimits(scope, report)) return undefined;
    const step = parseStep(given, [], report);
    if (step) {
      if (step.verb === "ask") this.checkAsk(step, report);
      this.checkNeeds(step, path);
      this.checkNames(step, scope, report);
      this.checkCredentials(step, lineOf(path), report);
      this.checkTargets(step, scope, report);
      checkValues(step, file, this.saves, report);
      this.saves ||= step.verb === "save" || step.verb === "screenshot";
    }
    const fields = fieldsOf(given);
    const holdsSteps = blockVerbs.some((verb) => verb in fields);
    // Even a faulty step counts, so that one mistake is reported once.
    if (!holdsSteps) this.notePassing(fields, step);
    const held = holdsSteps ? this.readBlock(fields, step, path, scope, report) : { steps: [], otherwise: [] };
    const line = lineOf(path);
    return step && { line, source: lines[line - 1]?.replace(/^[\s-]*/, "") ?? "", path, step, ...held };
  }

  private fitsLimits({ passes }: Scope, report: Report): boolean {
    const { count } = this;
    const { writtenSteps, performedSteps } = flowLimits;
    if (count.written++ === writtenSteps) report([], `a flow has at most ${writtenSteps} steps. Split it up.`);
    if (count.performed <= performedSteps && (count.performed += passes) > performedSteps)
      report([], `its loops come to over ${performedSteps} steps, the most that a run performs. Shorten its lists.`);
    return count.written <= writtenSteps;
  }

  private readBlock(fields: Record<string, unknown>, step: Step | undefined, at: Path, outer: Scope, report: Report) {
    if (outer.depth >= flowLimits.nesting) {
      report([], `for_each, if and retry nest at most ${flowLimits.nesting} deep. Flatten it.`);
      return { steps: [], otherwise: [] };
    }
    const items = "for_each" in fields ? [typeof fields.as === "string" ? fields.as : "item", "loop"] : [];
    const passes = step?.verb === "for_each" ? this.knownPasses(step, outer, report) : step?.verb === "if" ? 0 : 1;
    const scope = { depth: outer.depth + 1, items: [...outer.items, ...items], passes: outer.passes * passes };
    const readList = (key: string) => {
      const list = fields[key];
      if (Array.isArray(list) && list.length > 0) return this.read(list, [...at, key], scope);
      if (step) report([key], `it needs "${key}:", with a list below it such as "- ask: Hello".`);
      return [];
    };
    const before = { ...this.has };
    const steps = readList("steps");
    if (!("if" in fields)) return { steps, otherwise: [] };
    // Either branch may run, so later steps may use what either provides.
    const then = this.has;
    this.has = before;
    const otherwise = "else" in fields ? readList("else") : [];
    const { reply, value, opened, severalReplies } = this.has;
    this.has = {
      reply: reply || then.reply,
      value: value || then.value,
      opened: opened && then.opened,
      severalReplies: severalReplies && then.severalReplies,
    };
    return { steps, otherwise };
  }

  /** How many items a loop has, or 1 if that is known only when it runs. */
  private knownPasses({ for_each: list }: StepOf<"for_each">, scope: Scope, report: Report): number {
    try {
      if (typeof list !== "string") return itemsOf(list).length;
      return this.isKnownNow(list, scope) ? itemsOf(this.valueNow(list)).length : 1;
    } catch (error) {
      report(["for_each"], messageOf(error));
      return 1;
    }
  }

  private isKnownNow(text: string, { items }: Scope): boolean {
    const isFixed = (name: string) => Object.hasOwn(this.source.vars, name) && !this.made.has(name);
    return rootsOf(text).every((name) => isFixed(name) && !items.includes(name));
  }

  private valueNow(text: string): unknown {
    return new Variables(this.source.vars, false).whole(text);
  }

  private checkAsk(step: StepOf<"ask">, report: Report): void {
    const targets = checkTemplate(step, this.context.decoding, report);
    if (this.has.opened || (step.target ?? step.targets ?? this.source.target) !== undefined) return;
    if (targets.length > 1) step.targets = targets;
    else if (targets[0]) step.target = targets[0];
  }

  private checkNeeds(step: Step, at: Path): void {
    const { report, target, faultyHead } = this.source;
    const need = needs(step);
    if (need === "reply" && this.has.severalReplies)
      report(at, 'the "ask" before it has several replies. Choose one, as in from: "{{answers.TARGET}}".');
    if (need && need !== "pane" && !this.has[need]) report(at, 'there is no reply to use yet. Put an "ask" before it.');
    if (need !== "pane" || this.has.opened || faultyHead || this.targets.has(target)) return;
    this.targets.add(target);
    try {
      this.context.checkTarget(target);
    } catch (error) {
      report(target ? ["target"] : at, target ? messageOf(error) : 'no target is chosen. Add "target:", or give -t.');
    }
  }

  private checkNames(step: Step, { items }: Scope, report: Report): void {
    const isSet = (name: string) => this.given.has(name) || this.made.has(name) || items.includes(name);
    for (const [text, path] of textsIn(step, [])) {
      for (const name of namesIn(text).filter(
        (name) => credentialOf(name) === undefined && !isSet(name.split(".")[0] ?? ""),
      )) {
        this.unset.add(name);
        report(path, `{{${name}}} is not set by --var, "vars" or an earlier "as". To keep the braces, write \\{{.`);
      }
    }
  }

  private checkCredentials(step: Step, line: number, report: Report): void {
    for (const [text, path] of textsIn(step, [])) {
      for (const name of namesIn(text).flatMap((mark) => credentialOf(mark) ?? [])) {
        if (path[0] !== "type") report(path, `a credential can only be typed into a field, as the text of "type".`);
        else if (!credentialName.safeParse(name).success)
          report(path, `"${name}" can't be a credential's name. Check it.`);
        else this.credentials.set(name, line);
      }
    }
  }

  private checkTargets(step: Step, scope: Scope, report: Report): void {
    const check = (key: string, texts: string[], namesOf: (values: unknown[]) => string[]) => {
      const known = texts.filter((text) => this.isKnownNow(text, scope));
      try {
        for (const name of known.length > 0 ? namesOf(known.map((text) => this.valueNow(text))) : []) {
          this.context.checkTarget(name);
          this.targets.add(name);
        }
      } catch (error) {
        report([key], messageOf(error));
      }
    };
    const each = (values: unknown[]) => values.map(String);
    if (step.verb === "open") check("open", [step.open], each);
    if ("target" in step && step.target !== undefined) check("target", [step.target], each);
    if (step.verb === "ask" && step.targets) check("targets", step.targets, targetsNamed);
  }

  /** Notes what a step provides for those after it. */
  private notePassing({ as, ask, wait, capture, open }: Record<string, unknown>, step: Step | undefined): void {
    const { has, made } = this;
    if (typeof as === "string") made.add(as);
    if (!step || ask !== undefined || wait === "reply") {
      has.reply = true;
      has.severalReplies = step?.verb === "ask" && (step.targets?.length ?? 0) > 1;
      made.add("reply");
    }
    has.value ||= has.reply || capture !== undefined;
    has.opened ||= open !== undefined;
  }
}
