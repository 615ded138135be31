import { BridgeError } from "../../../shared/errors";
import type { Progress } from "../../../shared/events";
import type { CallMethod } from "../../../shared/methods/call-method";
import { asText } from "../template";
import type { StoredSchedule } from "./schedule-store";
import type { ScheduledRun } from "./scheduler";

/** What `ask` needs to fill a schedule's template. */
export function templateParams({ template, prompt, vars }: Pick<StoredSchedule, "template" | "prompt" | "vars">) {
  return {
    template,
    prompt,
    params: Object.fromEntries(Object.entries(vars).map(([name, value]) => [name, asText(value)])),
  };
}

/** Runs a schedule's flow or template in background panes, which leaves the person's conversations alone. */
export async function performSchedule({ schedule, journal, began }: ScheduledRun, call: CallMethod): Promise<void> {
  const { flow, out, targets, vars } = schedule;
  const kind = flow ? "flow" : "round";
  const progress = (update: Progress) => update.type === "job" && update.job.kind === kind && began(update.job.id);
  await journal.recall(call);
  const outcomes =
    flow && out
      ? (
          await call(
            "run",
            { files: [flow], out, target: targets[0], vars, workers: 1, screenshots: true },
            { progress },
          )
        ).flows
      : await journal.around(call)("ask", { ...templateParams(schedule), targets, background: true }, { progress });
  const unfinished = outcomes.find(({ status }) => status !== "passed" && status !== "complete");
  if (unfinished?.error) throw BridgeError.from(unfinished.error);
  if (unfinished) throw new BridgeError("cancelled", "It was cancelled before it began.");
}
