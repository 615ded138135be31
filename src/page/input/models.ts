import { contains } from "../dom/tree";
import type { InputContext } from "./context";

/** A turn may hold a menu of other models to write it again with, so a name counts only if it is the only one. */
export function modelOfTurn({ parts }: InputContext, turn: Element | undefined, attributes: string[]) {
  if (!turn) return undefined;
  const only = (names: (string | null)[]) => {
    const distinct = new Set(names.flatMap((name) => name?.trim() || []));
    return distinct.size === 1 ? [...distinct][0] : undefined;
  };
  const inAttribute = (elements: Element[]) =>
    attributes.map((name) => only(elements.map((element) => element.getAttribute(name)))).find(Boolean);
  const labels = parts.usable("model_label", (label) => contains(turn, label));
  return (
    only(labels.map((label) => label.textContent)) ??
    inAttribute([turn]) ??
    inAttribute([...turn.querySelectorAll(":not(button, option, [role^=menuitem], [role=option])")])
  );
}
