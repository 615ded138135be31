import type { Step as Action } from "../../../shared/methods/observe";
import { namesIn } from "../template";
import type { Step, StepOf } from "./flow-schema";
import type { Variables } from "./variables";

const prefix = /^credential\s*:\s*/;

/** The credential that a mark's name, such as `credential:wiki`, stands for. */
export const credentialOf = (name: string): string | undefined =>
  prefix.test(name) ? name.replace(prefix, "").normalize() : undefined;

const credentialsIn = (template: string): string[] => namesIn(template).flatMap((name) => credentialOf(name) ?? []);

export const isCredentialMark = (value: unknown) =>
  typeof value === "string" && /^\{\{[^{}]*\}\}$/.test(value) && credentialsIn(value).length > 0;

export const typesCredential = (step: Step): step is StepOf<"type"> =>
  step.verb === "type" && credentialsIn(step.type).length > 0;

/**
 * The actions that type a text with credentials in it, which name each one and never hold it. The text is split as it
 * is written in the flow, so a reply that spells out such a mark stays plain text.
 */
export function typingActions(
  { type: written, element, append, timeout }: StepOf<"type">,
  variables: Variables,
): Action[] {
  const pieces = written.split(/((?<!\\)\{\{\s*credential\s*:[^{}\n]+\}\})/).filter(Boolean);
  return pieces.map((piece, at) => {
    const [name] = credentialsIn(piece);
    const place = { locator: variables.fill(element), append: at > 0 || append, timeout };
    return name === undefined
      ? { action: "type", ...place, text: variables.fill(piece) }
      : { action: "type_credential", ...place, name };
  });
}
