import { requireElement } from "../pointing";
import { elementOf, refOf } from "../refs";

/** Numbers start again in each document, so a public ref begins with a key that main gives to no other. */
export const identity: { key?: string } = {};

export function publicRef(element: Element): string {
  return `${identity.key ?? ""}${refOf(element)}`;
}

function numberOf(ref: string): number {
  const [, key, number] = /^([a-z]+)(\d+)$/.exec(ref) ?? [];
  return key !== undefined && key === identity.key ? Number(number) : 0;
}

export const findRef = (ref: string) => elementOf(numberOf(ref));
export const requireRef = (ref: string) => requireElement(numberOf(ref));
