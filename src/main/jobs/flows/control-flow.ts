import { setImmediate } from "node:timers/promises";
import { sleep } from "../../../node/deadline";
import { BridgeError } from "../../../shared/errors";
import type { StepResult } from "../../../shared/methods/flows";
import { flowLimits } from "./flow-limits";
import type { FlowRun } from "./flow-run";
import type { StepOf } from "./flow-schema";
import { itemsOf } from "./lists";
import type { FlowStep } from "./read-flow";
import type { RunEnvironment } from "./run-environment";
import { StepFailure, type StepPlace } from "./step-log";

type Nesting = Pick<StepPlace, "depth" | "pass">;

/** Walks a flow's steps: it repeats, chooses and retries, and leaves every other step to the FlowRun. */
export class ControlFlow {
  constructor(
    private readonly run: FlowRun,
    private readonly environment: RunEnvironment,
  ) {}

  async sequence(steps: FlowStep[], nesting: Nesting = { depth: 0 }): Promise<void> {
    for (const step of steps) await this.step(step, nesting);
  }

  private async step(node: FlowStep, nesting: Nesting): Promise<void> {
    const { line, step } = node;
    const { log } = this.environment;
    // Steps that wait for nothing would otherwise keep the app from drawing, and from hearing a cancel.
    await setImmediate();
    await log.run({ line, verb: step.verb, ...nesting }, async (result) => {
      if (log.results.length > flowLimits.performedSteps)
        throw new BridgeError("E014", `A run performs at most ${flowLimits.performedSteps} steps. Shorten its lists.`);
      const inner = { ...nesting, depth: nesting.depth + 1 };
      if (step.verb === "for_each") return this.forEach(step, node.steps, inner, result);
      if (step.verb === "if") return this.choose(step, node, inner, result);
      if (step.verb === "retry") return this.retry(step, node.steps, inner);
      await this.environment.illustrated(result, () => this.run.perform(step, result));
    });
  }

  private async forEach(step: StepOf<"for_each">, body: FlowStep[], { depth }: Nesting, result: StepResult) {
    const { variables } = this.run;
    const { for_each: list, as = "item" } = step;
    const items = itemsOf(typeof list === "string" ? variables.whole(list) : variables.fill(list));
    const count = (result.items = items.length);
    if (count === 0)
      this.environment.call.progress({
        type: "warning",
        message: `The list on line ${result.line} is empty, so its steps don't run.`,
      });
    this.environment.log.plan(count * body.length);
    for (const [at, item] of items.entries()) {
      const index = at + 1;
      await variables
        .within({ loop: { index, count }, [as]: item }, () => this.sequence(body, { depth, pass: index }))
        .catch((error: unknown) => {
          throw error instanceof StepFailure ? error.reworded(`Item ${index} of ${count}: ${error.message}`) : error;
        });
    }
  }

  /** A dry run can't know which branch would be taken, so it lists the calls of both. */
  private async choose(step: StepOf<"if">, { steps, otherwise }: FlowStep, nesting: Nesting, result: StepResult) {
    if (this.environment.call.dryRun) return this.sequence([...steps, ...otherwise], nesting);
    result.holds = await this.run.holds(step);
    const branch = result.holds ? steps : otherwise;
    this.environment.log.plan(branch.length);
    await this.sequence(branch, nesting);
  }

  /** Each try begins after the last step that may have sent a prompt or added to a file, so none is done twice. */
  private async retry({ retry, delay = 1 }: StepOf<"retry">, body: FlowStep[], { depth }: Nesting): Promise<void> {
    const { log, call, effects } = this.environment;
    log.plan(body.length);
    for (let [pass, from] = [1, 0]; ; pass++) {
      /** For each step that this try began, how many effects there had been before it. */
      const marks: number[] = [];
      try {
        for (const step of body.slice(from)) {
          marks.push(effects.count);
          await this.step(step, { depth, pass });
        }
        return;
      } catch (error) {
        // Trying again after a refusal would only ask the person the same question.
        if (!(error instanceof StepFailure) || call.signal.aborted || error.code === "E013") throw error;
        if (pass > retry) throw error.reworded(`Tried ${pass} times: ${error.message}`);
        await sleep(delay * 1000, call.signal);
        const failed = from + marks.length - 1;
        const lastEffect = marks.findLastIndex((mark) => effects.happenedSince(mark));
        const failedWithEffect = lastEffect === marks.length - 1;
        if (failedWithEffect && !this.run.canResume(body[failed]?.step)) {
          const reason = "It was not tried again, because that could send a prompt or add to a file twice.";
          throw error.reworded(`${error.message} ${reason}`);
        }
        from = failedWithEffect ? failed : from + lastEffect + 1;
        log.plan(failed - from + 1);
      }
    }
  }
}
