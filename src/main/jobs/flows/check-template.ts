import type { Decoding } from "../../../node/text-file";
import { messageOf } from "../../../shared/errors";
import { answerFor } from "../prompts/json-answer";
import { Templates, variablesOf } from "../prompts/templates";
import { namesIn } from "../template";
import type { StepOf } from "./flow-schema";

/** Reports what would keep an `ask` step's template from being filled, and returns the template's targets. */
export function checkTemplate(
  { template: name, params = {}, ask, attach }: StepOf<"ask">,
  decoding: Decoding | undefined,
  report: (path: string[], message: string) => void,
): string[] {
  if (name === undefined || namesIn(name).length > 0) return [];
  try {
    const template = new Templates().load(name, decoding);
    answerFor(template.schema, decoding);
    const variables = variablesOf(template);
    for (const key of Object.keys(params).filter((key) => !variables.includes(key)))
      report(["params", key], `template ${name} has no variable "${key}". It has ${variables.join(", ") || "none"}.`);
    const values = { ...template.defaults, ...params, ...((ask ?? attach) && { input: "" }) };
    for (const key of variables.filter((key) => !Object.hasOwn(values, key))) {
      const place = key === "input" ? 'after "ask:"' : 'under "params"';
      report(["template"], `template ${name} needs a value for {{${key}}}. Give it ${place}.`);
    }
    return template.targets;
  } catch (error) {
    report(["template"], messageOf(error));
    return [];
  }
}
