import { Cron } from "croner";
import { BridgeError, messageOf } from "../../../shared/errors";

interface Timing {
  cron: string;
  timezone?: string;
}

/** The first time after this one. When the clocks change, a set time of day still comes exactly once. */
export function nextTime({ cron, timezone }: Timing, after: Date): Date | undefined {
  return new Cron(cron, { timezone, fixedTimeRule: "no-wildcard" }).nextRun(after) ?? undefined;
}

export function checkTiming(timing: Timing): void {
  const { cron, timezone } = timing;
  const refuse = (cause: string) =>
    new BridgeError("bad_cron", `"${cron}" ${cause}. Write minute, hour, day, month and weekday, as "0 9 * * 1-5".`);
  try {
    Intl.DateTimeFormat("en", { timeZone: timezone });
  } catch {
    throw new BridgeError("E014", `There is no time zone "${timezone}". Name one such as Europe/Paris.`);
  }
  // The library would take text with a colon for a date, and run once.
  if (cron.includes(":")) throw refuse("is not a cron expression");
  let next: Date | undefined;
  try {
    next = nextTime(timing, new Date());
  } catch (error) {
    throw refuse(`is not a cron expression (${messageOf(error).replace(/^CronPattern: |\.$/g, "")})`);
  }
  if (!next) throw refuse("never comes");
}
