import { BridgeError } from "../../../../shared/errors";
import { locatorSchema, type ElementInfo, type Locator } from "../../../../shared/methods/observe";
import { fieldsOf } from "../parse-step";
import { parseYaml } from "../yaml-source";
import type { PageElements } from "./elements";
import { answersIn } from "./reply-values";

/** The first mapping in a value that has hints. Whatever else it holds is ignored. */
function hintsIn(value: unknown): Locator | undefined {
  const entries = Object.entries(fieldsOf(value));
  const known = entries.filter(([key]) => Object.hasOwn(locatorSchema.shape, key));
  return (
    locatorSchema.safeParse(Object.fromEntries(known)).data ?? entries.map(([, inner]) => hintsIn(inner)).find(Boolean)
  );
}

/** The reply only chooses among the candidates. The hints are made from the element itself, so none of its words is kept. */
export async function proposeHints(reply: string, candidates: ElementInfo[], page: PageElements): Promise<Locator> {
  const refuse = (why: string) =>
    new BridgeError("E004", `The model ${why}. The flow is unchanged; correct it by hand.`);
  const given = answersIn(reply)
    .map((text) => hintsIn(parseYaml(text).value))
    .find(Boolean);
  if (!given) throw refuse("chose none of the candidates");
  const [chosen, other] = await page.find(given);
  if (other) throw refuse("gave hints that fit several elements");
  if (!chosen || !candidates.some(({ ref }) => ref === chosen.ref))
    throw refuse("named an element that is not among the candidates on the page");
  const hints = await page.hintsFor(chosen);
  if (!hints) throw refuse("chose an element that no hints can single out");
  return hints;
}
