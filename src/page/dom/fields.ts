import { closest } from "./tree";

export const editable = "textarea, input, [contenteditable]:not([contenteditable=false])";

export const buttons = "button, [role=button], input[type=submit], input[type=button], input[type=image]";

export function isEnabled(element: Element): boolean {
  const marked = [...element.classList].some((name) => /(^|[-_])disabled($|[-_])/.test(name) && !name.includes(":"));
  return (
    !marked &&
    !closest(element, ":disabled, [aria-disabled=true], [inert]") &&
    !element.matches("[readonly], [contenteditable=false]")
  );
}
