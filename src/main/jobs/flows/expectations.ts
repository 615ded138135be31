import { BridgeError } from "../../../shared/errors";
import { asText } from "../template";
import { matchesOf } from "./capture";
import type { Expectation } from "./flow-schema";
import { toNumber } from "./transforms";

/** Why the value is not as expected, if it isn't. `min` and `max` bound a number, or a table's count of rows. */
export function unmet(value: unknown, expected: Expectation): BridgeError | undefined {
  const { contains = [], not_contains: absent = [], equals, matches, min, max } = expected;
  const actual = asText(value);
  const fail = (wish: string) => new BridgeError("E012", `Expected the value ${wish}.`, { actual });
  const missing = contains.find((part) => !actual.includes(part));
  if (missing !== undefined) return fail(`to contain "${missing}"`);
  const present = absent.find((part) => actual.includes(part));
  if (present !== undefined) return fail(`not to contain "${present}"`);
  const same = typeof value === "number" ? value === Number(equals) : actual.trim() === equals?.trim();
  if (equals !== undefined && !same) return fail(`to equal "${equals}"`);
  if (matches !== undefined && matchesOf(matches, actual).length === 0) return fail(`to match /${matches}/`);
  if (min === undefined && max === undefined) return undefined;
  const size = typeof value === "number" ? value : Array.isArray(value) ? value.length : toNumber(actual);
  if (min !== undefined && size < min) return fail(`to be at least ${min}`);
  return max !== undefined && size > max ? fail(`to be at most ${max}`) : undefined;
}
