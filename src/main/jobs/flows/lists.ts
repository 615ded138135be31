import { BridgeError } from "../../../shared/errors";
import { asText } from "../template";
import { flowLimits } from "./flow-limits";

/** The list or object that a text holds as JSON, if it does. Any other value is returned as it is. */
export function structured(value: unknown): unknown {
  if (typeof value !== "string" || !/^\s*[[{]/.test(value)) return value;
  try {
    return JSON.parse(value);
  } catch {
    return value;
  }
}

function itemsIn(given: unknown): unknown[] {
  if (typeof given === "object" && given !== null && !Array.isArray(given))
    return Object.entries(given).map(([key, value]: [string, unknown]) => ({ key, value }));
  const value = structured(given);
  if (Array.isArray(value)) return value;
  const lines = asText(given)
    .split(/\r\n?|\n/)
    .flatMap((line) => line.trim() || []);
  if (/^\[\s*(["'{]|$)/.test(lines[0] ?? "") || (lines.length === 1 && /^\[[^\]]*,[^\]]*\]$/.test(lines[0] ?? "")))
    throw new BridgeError("E014", 'The list is not valid JSON. Write it as ["a", "b"], or with an item on each line.');
  return lines;
}

/** What a loop goes through: a list's items, an object's entries, or a text's JSON list or else its lines. */
export function itemsOf(value: unknown): unknown[] {
  const items = itemsIn(value);
  if (items.length <= flowLimits.loopItems) return items;
  const limit = `The list has ${items.length} items, and a loop takes at most ${flowLimits.loopItems}.`;
  throw new BridgeError("E014", `${limit} Split it, or use \`batch --flow\`.`);
}
