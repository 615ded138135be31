import { dirname, resolve } from "node:path";
import { eventually } from "../../../node/deadline";
import { BridgeError } from "../../../shared/errors";
import type { Reply } from "../../../shared/methods/chat";
import type { Locator, Step as Action } from "../../../shared/methods/observe";
import { asText } from "../template";
import { toCsv } from "../write-csv";
import { captureFrom, shapeTable } from "./capture";
import { unmet } from "./expectations";
import type { Step, StepOf } from "./flow-schema";
import type { Flow } from "./read-flow";
import type { RunEnvironment } from "./run-environment";
import { Variables } from "./variables";

type PageStep = StepOf<"click" | "type" | "press" | "select" | "scroll">;

const elementSeconds = 5;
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

/** A table goes by the file's extension; any other value is written as it is. */
function contentsOf(value: unknown, name: string): string {
  if (Array.isArray(value) && /\.csv$/i.test(name)) {
    const rows = value as Record<string, unknown>[];
    return toCsv([Object.keys(rows[0] ?? {}), ...rows.map((row) => Object.values(row))]);
  }
  const text = typeof value === "object" ? JSON.stringify(value, null, 2) : asText(value);
  return text.endsWith("\n") ? text : `${text}\n`;
}

/** One run of one flow. */
export class FlowRun {
  readonly variables: Variables;
  private target?: string;

  constructor(
    private readonly flow: Flow,
    private readonly environment: RunEnvironment,
  ) {
    this.variables = new Variables(flow.vars, environment.call.dryRun);
    this.target = flow.target;
  }

  async perform(written: Step): Promise<void> {
    const { environment, variables } = this;
    const step = variables.fill(written);
    if (environment.call.dryRun && ["capture", "save", "expect", "screenshot"].includes(step.verb)) return;
    switch (step.verb) {
      case "open":
        this.target = await environment.open(step.open, step.url);
        return;
      case "navigate":
        await environment.open(step.target ?? this.target, step.navigate);
        return;
      case "new":
        await environment.dispatch("new", { target: environment.use(step.target ?? this.target) });
        return;
      case "ask":
        return this.ask(step);
      case "wait":
        return this.wait(step);
      case "capture":
        return variables.set(step.as, await this.capture(step));
      case "save":
        return environment.save(step.save, contentsOf(variables.whole((written as typeof step).value), step.save));
      case "expect":
        return this.expect(step, variables.whole((written as typeof step).expect.value));
      case "screenshot":
        return environment.save(step.screenshot, await environment.picture(await this.pane(step)));
      default:
        return this.act(step, actionOf(step));
    }
  }

  private pane(step: { target?: string }): Promise<string> {
    return this.environment.open(step.target ?? this.target);
  }

  private async act(step: { target?: string }, action: Action): Promise<void> {
    const target = await this.pane(step);
    const since = Date.now();
    await this.environment.dispatch("act", { target, steps: [action] });
    if (action.action === "click" || action.action === "press") await this.environment.settle(target, since);
  }

  private take(reply: Reply | undefined, name?: string): void {
    if (reply?.error) throw BridgeError.from(reply.error);
    this.variables.set("reply", reply?.text);
    // With a schema the variable holds the value, so that later steps can name its fields.
    this.variables.set(name, reply?.data ?? reply?.text);
  }

  private async ask({ ask: prompt, attach = [], model, timeout, ...step }: StepOf<"ask">): Promise<void> {
    const targets = [this.environment.use(step.target ?? this.target)];
    const files = attach.map((name) => resolve(dirname(this.flow.file), name));
    const replies = await this.environment.dispatch("ask", {
      prompt: prompt ?? "",
      template: step.template,
      params: step.params,
      targets,
      attach: files,
      model,
      timeout,
      new: step.new,
    });
    if (!this.environment.call.dryRun) this.take(replies[0], step.as);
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

  private async expect(step: StepOf<"expect">, value: unknown): Promise<void> {
    const { element, ...checks } = step.expect;
    let failure = element ? undefined : unmet(value, checks);
    if (element && Object.keys(checks).length === 0)
      await this.act(step, { action: "wait", locator: element, timeout: step.timeout });
    else if (element) {
      // The page may still be answering the step before.
      await eventually((step.timeout ?? elementSeconds) * 1000, this.environment.call.signal, async () => {
        failure = unmet(await this.textOf(step, element), checks);
        return !failure;
      });
    }
    if (failure) throw failure;
  }
}
