import { abortable, within } from "../../node/deadline";
import { cancelled } from "../../shared/errors";
import { methods } from "../../shared/methods";
import type { PolicyContext } from "./context";
import { panesOf, type Intent } from "./rules";

const shownCharacters = 600;
const namingMs = 3000;
const namedRefs = 20;
const namedConversations = 20;

function inWords(value: unknown, elements: Map<unknown, string | undefined>): string {
  if (Array.isArray(value)) return value.map((item) => inWords(item, elements)).join("; ");
  if (typeof value !== "object" || value === null) return JSON.stringify(value);
  const element = "ref" in value && elements.get(value.ref);
  if (element) return element;
  return Object.entries(value)
    .filter(([, part]) => part !== undefined && part !== false && !(Array.isArray(part) && part.length === 0))
    .map(([key, part]) =>
      key === "action" ? String(part) : `${key === "locator" ? "on" : `${key}:`} ${inWords(part, elements)}`,
    )
    .join(" ");
}

/** A ref means nothing to the person, so the page is asked what each one is. */
async function elementsOf(intent: Intent, context: PolicyContext, parent: AbortSignal) {
  const elements = new Map<unknown, string | undefined>();
  const [pane] = panesOf(intent, context);
  if (intent.method !== "act" || !pane) return elements;
  const { steps } = methods.act.params.parse(intent.params);
  const refs = steps.flatMap((step) => ("locator" in step && step.locator?.ref) || []).slice(0, namedRefs);
  const name = async (ref: string, signal: AbortSignal) =>
    elements.set(ref, await context.elementOf?.(pane, ref, signal));
  await within(namingMs, cancelled, parent, (signal) =>
    abortable(Promise.allSettled(refs.map((ref) => name(ref, signal))), signal),
  ).catch(() => {});
  return elements;
}

/** Describes a call's parameters for the approval dialog. It can hold a prompt, so it must not be logged. */
export async function describeParams(intent: Intent, context: PolicyContext, signal: AbortSignal): Promise<string> {
  const params = { ...intent.params, target: undefined, targets: undefined, stream: undefined, attach: undefined };
  const text = inWords(params, await elementsOf(intent, context, signal));
  const more = text.length - shownCharacters;
  return more > 0 ? `${text.slice(0, shownCharacters)}… and ${more} more characters` : text;
}

/** An id means nothing to the person either. One that the archive doesn't have is shown as it is. */
export async function nameConversations({ method, params }: Intent, context: PolicyContext, signal: AbortSignal) {
  const given = [params.ids, params.conversation, method.startsWith("history.") ? params.id : undefined];
  const ids = [...new Set(given.flat().filter((id) => typeof id === "string"))];
  const name = async (id: string) =>
    (await context.conversationOf?.(id, signal).catch(() => undefined)) ?? { title: id, target: "" };
  const named = await Promise.all(ids.slice(0, namedConversations).map(name));
  return { named, more: ids.length - named.length };
}
