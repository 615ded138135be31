import { BridgeError } from "../../../../shared/errors";
import type { CallMethod } from "../../../../shared/methods/call-method";
import type { ElementInfo, Locator } from "../../../../shared/methods/observe";
import { literal } from "../../template";
import { fieldsOf } from "../parse-step";

const longestHint = 200;
const folded = (words = "") => words.replace(/\s+/g, " ").trim().toLowerCase();

/** The keys that lead from a step, as it is written, to its element. */
export function elementKeys(step: unknown): string[] | undefined {
  const fields = fieldsOf(step);
  if ("click" in fields) return ["click"];
  if ("element" in fields) return ["element"];
  if (typeof fields.scroll === "object") return ["scroll"];
  const holder = ["wait", "expect", "if"].find((verb) => "element" in fieldsOf(fields[verb]));
  return holder ? [holder, "element"] : undefined;
}

/** Hints with the page's words in them, written so that a flow takes no braces in those for a variable. */
export function asWritten(hints: Locator): Locator {
  const entries = Object.entries(hints).map(([key, value]) => [
    key,
    typeof value === "string" ? literal(value) : value,
  ]);
  return Object.fromEntries(entries) as Locator;
}

/** Looks for elements in one target's pane. */
export class PageElements {
  constructor(
    private readonly dispatch: CallMethod,
    private readonly target: string,
  ) {}

  /** What the hints fit. As in a step, "Save" means the button "Save" rather than "Save as". */
  async find(locator: Locator): Promise<ElementInfo[]> {
    const matches = await this.query(locator);
    const wanted = folded(locator.name ?? locator.label ?? locator.text);
    const whole = matches.filter(({ name, text }) => wanted && [folded(name), folded(text)].includes(wanted));
    return whole.length === 1 ? whole : matches;
  }

  /** Hints in the element's own words that fit it alone. Unlike a ref, they outlast a reload. */
  async hintsFor(element: ElementInfo): Promise<Locator | undefined> {
    const { role, test_id, ref } = element;
    const [name, text] = [element.name, element.text].map((words) => words?.slice(0, longestHint));
    const hints: Locator = { role, ...(name ? { name } : text ? { text } : {}), ...(test_id && { test_id }) };
    for (const attempt of [hints, { ...hints, exact: true }]) {
      const found = await this.query(attempt);
      if (found.length === 1 && found[0]?.ref === ref) return attempt;
    }
    const nth = (await this.query(hints)).findIndex((match) => match.ref === ref);
    return nth < 0 ? undefined : { ...hints, nth };
  }

  private async query(locator: Locator): Promise<ElementInfo[]> {
    try {
      return (await this.dispatch("query", { target: this.target, locator, limit: 1000 })).matches;
    } catch (error) {
      if (error instanceof BridgeError && error.code === "E004") return [];
      throw error;
    }
  }
}
