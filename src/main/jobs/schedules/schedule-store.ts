import { hash } from "node:crypto";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import type { HomePaths } from "../../../node/paths";
import { BridgeError } from "../../../shared/errors";
import { varsParam } from "../../../shared/methods/flows";
import { scheduleSchema, type Schedule } from "../../../shared/methods/schedules";
import { modes } from "../../../shared/modes";
import { JsonList } from "../json-list";
import { nextTime } from "./cron-times";

const storedSchema = scheduleSchema.omit({ next_at: true }).extend({
  prompt: z.string(),
  vars: varsParam,
  /** That of whoever added it, so that a schedule can do no more than they could. */
  mode: z.enum(modes),
  /** Every cron time up to this one has been run or skipped. */
  settled_until: z.iso.datetime(),
});
export type StoredSchedule = z.infer<typeof storedSchema>;

export const dueAt = (schedule: StoredSchedule): Date | undefined =>
  schedule.paused ? undefined : nextTime(schedule, new Date(schedule.settled_until));

/** A schedule as callers see it. Its variables are left out, since one may be private. */
export function describeSchedule(schedule: StoredSchedule, isRunning: boolean): Schedule {
  const { last } = schedule;
  const shown = last?.state === "running" && !isRunning ? { ...last, state: "interrupted" } : last;
  return scheduleSchema.parse({ ...schedule, last: shown, next_at: dueAt(schedule)?.toISOString() });
}

export class ScheduleStore {
  private readonly list: JsonList<StoredSchedule>;

  constructor(
    private readonly paths: Pick<HomePaths, "schedules" | "data">,
    private readonly changed: () => void = () => {},
  ) {
    this.list = new JsonList(paths.schedules, storedSchema);
  }

  all(): StoredSchedule[] {
    return this.list.read();
  }

  find(name: string): StoredSchedule | undefined {
    return this.all().find((schedule) => schedule.name === name);
  }

  require(name: string): StoredSchedule {
    const found = this.find(name);
    if (found) return found;
    throw new BridgeError("E014", `There is no schedule "${name}". List them with \`ai-cli-bridge schedule\`.`);
  }

  /** Adds it, in place of any of the same name. */
  put(schedule: StoredSchedule): void {
    this.change((all) => [...all.filter(({ name }) => name !== schedule.name), schedule]);
  }

  /** Does nothing if the schedule has been deleted. */
  update(name: string, change: Partial<StoredSchedule>): void {
    this.change((all) => all.map((schedule) => (schedule.name === name ? { ...schedule, ...change } : schedule)));
  }

  delete(name: string): void {
    this.change((all) => all.filter((schedule) => schedule.name !== name));
    rmSync(this.journalPath(name), { force: true });
  }

  /** The name is hashed, because some file systems ignore case. */
  journalPath(name: string): string {
    return join(this.paths.data, "journals", `${hash("sha256", name).slice(0, 16)}.jsonl`);
  }

  private change(edit: (all: StoredSchedule[]) => StoredSchedule[]): void {
    this.list.change(edit);
    this.changed();
  }
}
