import { queryAll } from "../dom/query";

const known = new WeakSet<Node>();
// Masking a shorter password would also blank parts of ordinary words, which would reveal it.
const shortestMasked = 4;

/** A "show password" button turns the field into plain text, perhaps before anyone has looked at it. */
export function rememberPasswordFields(): void {
  new MutationObserver((changes) => {
    for (const { target, oldValue } of changes) if (oldValue?.toLowerCase() === "password") known.add(target);
  }).observe(document, { subtree: true, attributeFilter: ["type"], attributeOldValue: true });
}

/** Treats the field as a password field from now on, whatever its type. */
export function markSecret(field: Element): void {
  known.add(field);
}

export function isSecret(element: Element): element is HTMLInputElement | HTMLTextAreaElement {
  if (!(element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement)) return false;
  if (/^(checkbox|radio|button|submit|reset|image)$/.test(element.type)) return false;
  if (
    element.type === "password" ||
    /password|passwd|passphrase|passcode|one-time-code/i.test(
      `${element.getAttribute("autocomplete")} ${element.name} ${element.id}`,
    ) ||
    /disc|circle|square/.test(getComputedStyle(element).getPropertyValue("-webkit-text-security"))
  )
    known.add(element);
  return known.has(element);
}

export type Mask = (text: string) => string;

/** Blanks the present passwords wherever the page has copied them: into a hint, a link or a hidden field. */
export function secretMask(): Mask {
  const secrets = queryAll(document, "input, textarea")
    .filter(isSecret)
    .flatMap(({ value, defaultValue }) => [value, defaultValue])
    .filter((value) => value.trim().length >= shortestMasked)
    .flatMap((value) => [value, value.replace(/\s+/g, " ").trim(), encodeURIComponent(value.toWellFormed())])
    .sort((a, b) => b.length - a.length);
  return (text) => secrets.reduce((masked, secret) => masked.replaceAll(secret, "••••"), text);
}

/** Why a selector can't be used. Frameworks mirror a password into `value`, where `^=` would spell it out. */
export function selectorFault(selector: string): string | undefined {
  try {
    document.createDocumentFragment().querySelector(selector);
  } catch {
    return `"${selector}" is not a valid CSS selector`;
  }
  return /\[[^\]=]*(value|\\)[^\]=]*[~|^$*]=/i.test(selector.replace(/\/\*.*?\*\//gs, ""))
    ? `"${selector}" tests part of a value, which could spell out a password`
    : undefined;
}
