import { eventually } from "../../../node/deadline";
import { BridgeError } from "../../../shared/errors";
import type { Reply } from "../../../shared/methods/chat";
import type { StepResult } from "../../../shared/methods/flows";
import type { Locator, Step as Action } from "../../../shared/methods/observe";
import { asText } from "../template";
import { AskStep } from "./ask-step";
import { captureFrom, shapeTable } from "./capture";
import { typesCredential, typingActions } from "./credential-marks";
import { watchForPrompt } from "./effects";
import { unmet } from "./expectations";
import { additionOf, checkAppendable, contentsOf } from "./file-contents";
import type { Expectation, Step, StepOf } from "./flow-schema";
import type { Flow } from "./read-flow";
import type { RunEnvironment } from "./run-environment";
import { targetsNamed } from "./step-targets";
import { Variables } from "./variables";
import { flowTimings } from "./timings";

type PageStep = StepOf<"click" | "type" | "press" | "select" | "scroll">;

const oneOf = (options: string[]) => (options.length === 1 ? (options[0] ?? "") : options);

function actionOf(step: PageStep): Action {
  const { timeout } = step;
  switch (step.verb) {
    case "click":
      return { action: "click", locator: step.click, timeout };
    case "type":
      return { action: "type", locator: step.element, text: step.type, append: step.append, timeout };
    case "press":
      return { action: "press", locator: step.element, key: step.press, timeout };
    case "select":
      return { action: "select", locator: step.element, option: oneOf(step.select), timeout };
    case "scroll": {
      const { scroll: how, element: locator } = step;
      const move = typeof how === "object" ? { locator: how } : typeof how === "number" ? { by: how } : { to: how };
      return { action: "scroll", locator, ...move, timeout };
    }
  }
}

/** One run of one flow: its variables, and each step that holds no others. */
export class FlowRun {
  readonly variables: Variables;
  private target?: string;
  /** The `ask` that failed last, if some target may have its prompt. */
  private unfinished?: { step: Step; ask: AskStep };
  private severalReplies = false;

  constructor(
    private readonly flow: Flow,
    private readonly environment: RunEnvironment,
  ) {
    this.variables = new Variables(flow.vars, environment.call.dryRun, environment.call.journal?.startedAt);
    this.target = flow.target;
  }

  /** Whether this step, which has failed, can go on without sending anything twice. */
  canResume(step: Step | undefined): boolean {
    return this.unfinished?.step === step && this.unfinished?.ask.canResume === true;
  }

  /** Whether an `if`'s condition holds. An element that isn't there makes it false; any other trouble is a failure. */
  async holds(written: StepOf<"if">): Promise<boolean> {
    const { timeout = flowTimings.condition / 1000, ...step } = this.variables.fill(written);
    const { element, ...checks } = step.if;
    if (!element) return this.firstUnmet(written.if.value, checks) === undefined;
    try {
      await this.act(step, { action: "wait", locator: element, timeout });
    } catch (error) {
      if (error instanceof BridgeError && error.code === "E004" && error.details?.candidates) return false;
      throw error;
    }
    return Object.keys(checks).length === 0 || !(await this.unmetOnPage({ ...step, timeout }, element, checks));
  }

  async perform(written: Exclude<Step, StepOf<"for_each" | "if" | "retry">>, result: StepResult): Promise<void> {
    const { environment, variables } = this;
    if (typesCredential(written)) {
      for (const action of typingActions(written, variables))
        await this.act({ target: variables.fill(written.target) }, action);
      return;
    }
    const step = variables.fill(written);
    if (environment.call.dryRun && ["capture", "save", "expect", "screenshot", "print"].includes(step.verb)) return;
    switch (step.verb) {
      case "open":
        this.target = await this.navigate(step.open, step.url);
        return;
      case "navigate":
        await this.navigate(step.target ?? this.target, step.navigate);
        return;
      case "new":
        await environment.dispatch("new", { target: await environment.enter(step.target ?? this.target) });
        return;
      case "ask":
        return this.ask(step, written as typeof step);
      case "wait":
        return this.wait(step);
      case "capture":
        return variables.set(step.as, await this.capture(step));
      case "save":
        return this.save(step, written as typeof step);
      case "print":
        return environment.settings.printed((result.output = step.print ?? asText(variables.latest)));
      case "expect":
        return this.expect(step, (written as typeof step).expect.value);
      case "screenshot": {
        const png = await environment.picture(await this.pane(step));
        environment.save(this.placeOf(step.screenshot, (written as typeof step).screenshot), png);
        return environment.settings.pictured?.(result, png);
      }
      default:
        return this.act(step, actionOf(step));
    }
  }

  private pane(step: { target?: string }): Promise<string> {
    return this.environment.open(step.target ?? this.target);
  }

  private async navigate(given: string | undefined, url: string | undefined): Promise<string> {
    const { environment } = this;
    const target = environment.use(given);
    // Many chat sites send the prompt in an address such as /?q=hello.
    if (url?.includes("?")) {
      environment.settings.beforeEffect?.("prompt");
      environment.effects.add(() => environment.chatOf(target)?.page.transcript.hasPrompts === true);
    }
    return environment.open(target, url);
  }

  private async act(step: { target?: string }, action: Action): Promise<void> {
    const { environment } = this;
    const target = await this.pane(step);
    const perform = () => environment.dispatch("act", { target, steps: [action], changes: false });
    const chat = environment.chatOf(target);
    if (!chat || (action.action !== "click" && action.action !== "press")) {
      await perform();
      return;
    }
    const sentPrompt = await watchForPrompt(chat, environment.call.signal);
    const since = Date.now();
    environment.settings.beforeEffect?.("press");
    await perform().catch((error: unknown) => {
      const neverPressed = error instanceof BridgeError && (error.code === "E004" || error.code === "E013");
      if (!neverPressed) environment.effects.add(sentPrompt);
      throw error;
    });
    environment.effects.add(sentPrompt);
    await environment.settle(target, since);
  }

  private placeOf(name: string, written: string, append = false): string {
    const kind = append ? "appended" : name === written ? "fixed" : "named";
    return this.environment.settings.placeOf?.(name, kind) ?? name;
  }

  private save(step: StepOf<"save">, written: StepOf<"save">): void {
    const { environment } = this;
    const value = this.variables.whole(written.value);
    const name = this.placeOf(step.save, written.save, step.append);
    if (!step.append) return environment.save(name, contentsOf(value, name));
    checkAppendable(name);
    environment.settings.beforeEffect?.("append");
    environment.append(name, (firstLine) => additionOf(value, name, firstLine));
  }

  private take(reply: Reply | undefined, name?: string): void {
    if (reply?.error) throw BridgeError.from(reply.error);
    this.severalReplies = false;
    this.variables.set("reply", reply?.text);
    // With a schema the variable holds the value, so that later steps can name its fields.
    this.variables.set(name, reply?.data ?? reply?.text);
  }

  private async ask(step: StepOf<"ask">, written: StepOf<"ask">): Promise<void> {
    const { environment, variables } = this;
    const several = written.targets && targetsNamed(written.targets.map((text) => variables.whole(text)));
    const targets = several ?? [environment.use(step.target ?? this.target)];
    const resumed = this.unfinished?.step === written ? this.unfinished.ask : undefined;
    const ask = resumed ?? new AskStep(step, targets, this.flow.file, environment);
    this.unfinished = undefined;
    const replies = await ask.attempt().catch((error: unknown) => {
      if (ask.begun) this.unfinished = { step: written, ask };
      throw error;
    });
    if (environment.call.dryRun) return;
    if (!several) return this.take(replies[0], step.as);
    this.severalReplies = replies.length > 1;
    const valueOf = ({ data, text }: Reply) => data ?? text;
    const headed = replies.map(({ target, text }) => (this.severalReplies ? `## ${target}\n\n${text}` : text));
    variables.set("reply", headed.join("\n\n"), replies.map(valueOf));
    if (step.as) variables.assign(step.as, Object.fromEntries(replies.map((reply) => [reply.target, valueOf(reply)])));
  }

  private async wait(step: StepOf<"wait">): Promise<void> {
    const { wait: until, timeout } = step;
    if (until !== "reply") {
      const { element: locator, ...rest } = until;
      return this.act(step, { action: "wait", locator, ...rest, timeout });
    }
    if (!this.environment.call.dryRun)
      this.take(await this.environment.dispatch("wait", { target: await this.pane(step), timeout }));
  }

  private async textOf(step: { target?: string; timeout?: number }, locator: Locator): Promise<string> {
    await this.act(step, { action: "wait", locator, timeout: step.timeout });
    const { total, matches } = await this.environment.dispatch("query", {
      target: await this.pane(step),
      locator,
      limit: 10,
    });
    const [element] = matches;
    if (element && total === 1) return element.value ?? element.text ?? element.name;
    const seen = matches.map(({ role, name, text }) => `\n  ${role} "${(name || text || "").slice(0, 60)}"`).join("");
    throw new BridgeError("E004", `${total} elements fit. Add a hint, or nth. Candidates:${seen}`, {
      candidates: matches,
    });
  }

  private async capture(step: StepOf<"capture">): Promise<unknown> {
    const { capture, element, fields, timeout } = step;
    if (element && (capture === "snapshot" || capture === "table"))
      await this.act(step, { action: "wait", locator: element, timeout });
    if (capture === "snapshot") {
      const { snapshot } = await this.environment.dispatch("observe", {
        target: await this.pane(step),
        within: element,
      });
      return captureFrom(snapshot, step);
    }
    if (!element && step.from === undefined && this.severalReplies)
      throw new BridgeError("E014", 'There are several replies. Choose one, as in from: "{{answers.TARGET}}".');
    if (!element) return captureFrom(step.from ?? asText(this.variables.made.get("reply")), step);
    if (capture !== "table") return captureFrom(await this.textOf(step, element), step);
    const target = await this.pane(step);
    const { columns, rows, truncated } = await this.environment.dispatch("scrape", {
      target,
      locator: element,
      fields,
    });
    if (truncated) throw new BridgeError("E012", `The table has over ${rows.length} rows. Name a smaller part of it.`);
    return shapeTable({ columns, rows: rows.map((row) => columns.map((column) => row[column])) }, step);
  }

  private firstUnmet(value: string | undefined, checks: Expectation): BridgeError | undefined {
    return this.variables.subjects(value).flatMap((subject) => unmet(subject, checks) ?? [])[0];
  }

  /** The page may still be answering the step before, so the element's text is given time to change. */
  private async unmetOnPage(step: { target?: string; timeout?: number }, element: Locator, checks: Expectation) {
    let failure: BridgeError | undefined;
    await eventually(
      step.timeout ? step.timeout * 1000 : flowTimings.expectation,
      this.environment.call.signal,
      async () => {
        failure = unmet(await this.textOf(step, element), checks);
        return !failure;
      },
    );
    return failure;
  }

  private async expect(step: StepOf<"expect">, value: string | undefined): Promise<void> {
    const { element, ...checks } = step.expect;
    if (element && Object.keys(checks).length === 0)
      return this.act(step, { action: "wait", locator: element, timeout: step.timeout });
    const failure = element ? await this.unmetOnPage(step, element, checks) : this.firstUnmet(value, checks);
    if (failure) throw failure;
  }
}
