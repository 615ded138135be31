import { elementOf, refOf, requireElement } from "../dom/refs";

/** Numbers start again in each document, so a public ref begins with a key that main gives to no other. */
let currentKey: string | undefined;

export const documentKey = () => currentKey;

/** Sets the key unless the document has one, and returns the one that it has. */
export const assignDocumentKey = (key: string) => (currentKey ??= key);

export function publicRef(element: Element): string {
  return `${currentKey ?? ""}${refOf(element)}`;
}

function numberOf(ref: string): number {
  const [, key, number] = /^([a-z]+)(\d+)$/.exec(ref) ?? [];
  return key !== undefined && key === currentKey ? Number(number) : 0;
}

export const findRef = (ref: string) => elementOf(numberOf(ref));
export const requireRef = (ref: string) => requireElement(numberOf(ref));
