import { markSecret } from "./secrets";

const fieldOf = (element: Element) => (element instanceof HTMLLabelElement ? (element.control ?? element) : element);

/** Why the element may not have a credential. `location` is the browser's own, so a page can't fake it. */
export function refusesCredential(element: Element, origin: string, composer: Element | undefined): string | null {
  if (location.origin !== origin) return `it was saved for ${origin}, and the field is in a page of ${location.origin}`;
  const field = fieldOf(element);
  // A chat's composer isn't always recognised, so no field for several lines gets a secret.
  if (!(field instanceof HTMLInputElement) || (field === composer && field.type !== "password"))
    return "the field could be a prompt, and a credential goes only into a form's one-line field";
  return null;
}

/**
 * Types at the field's caret, or returns why not. Keys sent through the protocol would go to whatever has the focus by
 * then, which could be another origin's frame, whereas `execCommand` stays in this document.
 */
export function typeCredential(element: Element, secret: string): string | null {
  const field = fieldOf(element) as HTMLInputElement;
  if ((field.getRootNode() as Document | ShadowRoot).activeElement !== field) return "the field lost the focus";
  if (field.maxLength >= 0 && secret.length > field.maxLength) return "it is longer than the field allows";
  markSecret(field);
  return document.execCommand("insertText", false, secret) && (field.value || !field.isConnected)
    ? null
    : "the field did not take it";
}
