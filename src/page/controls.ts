import type { Part } from "../shared/config";
import { closest, isShown, lineage, queryAll } from "./dom";
import type { Parts } from "./parts";
import type { Thread } from "./thread";

export const editable = "textarea, input, [contenteditable]:not([contenteditable=false])";

export function isEnabled(element: Element): boolean {
  const marked = [...element.classList].some((name) => /(^|[-_])disabled($|[-_])/.test(name) && !name.includes(":"));
  return (
    !marked &&
    !closest(element, ":disabled, [aria-disabled=true], [inert]") &&
    !element.matches("[readonly], [contenteditable=false]")
  );
}

/** How many levels up from `element` the branch that also holds `other` is. */
export function distance(element: Element, other: Element): number {
  const around = new Set(lineage(other));
  return [...lineage(element)].findIndex((ancestor) => around.has(ancestor));
}

/** Picks the composer and the controls around it out of what their selectors match. */
export class Controls {
  constructor(
    private readonly parts: () => Parts,
    private readonly thread: Thread,
  ) {}

  /** Replies hold editors too, and so does a prompt that is being edited. */
  composer(): HTMLElement | undefined {
    const boxes = this.parts().usable(
      "input_box",
      (element) => this.standsAlone(element) && !element.matches("[aria-hidden=true], [tabindex='-1']:empty"),
    );
    const send =
      boxes.length > 1
        ? this.parts()
            .usable("send_button", (element) => this.standsAlone(element))
            .at(-1)
        : undefined;
    const box = send ? boxes.toReversed().sort((a, b) => distance(send, a) - distance(send, b))[0] : boxes.at(-1);
    const editor = box?.matches(editable) ? box : (box?.querySelector(editable) ?? box);
    return editor instanceof HTMLElement ? editor : undefined;
  }

  /** The usable matches of a part. Those that belong to the composer come nearest first. */
  find(part: Part): Element[] {
    switch (part) {
      case "input_box":
        return [this.composer() ?? []].flat();
      case "file_upload_input": {
        const named = this.parts().selectors(part).length > 0;
        return this.nearestFirst(named ? this.parts().all(part) : queryAll(document, "input[type=file]"));
      }
      case "send_button":
        return this.nearestFirst(this.parts().usable(part, (element) => this.standsAlone(element)));
      case "stop_button": {
        const named = this.parts().usable(part, (element) => isShown(element));
        return this.nearestFirst(named.length > 0 ? named : this.stopByMeaning());
      }
      default:
        return this.parts().usable(part, (element) => isShown(element));
    }
  }

  /** Whether a click on this element stops a reply. */
  isStop(element: Element): boolean {
    const around = new Set(lineage(element));
    const button = closest(element, "button, [role=button]");
    return this.find("stop_button").some((stop) => around.has(stop) || button?.contains(stop));
  }

  private stopByMeaning(): Element[] {
    const spinners = this.parts().usable("spinner", (element) => isShown(element) && !this.thread.turnAround(element));
    const buttons = spinners.flatMap((spinner) => closest(spinner, "button, [role=button]") ?? []);
    if (buttons.length > 0 || this.parts().selectors("stop_button").length > 0) return buttons;
    const says = (button: Element) =>
      /^\W*stop( (generat|respon|stream|repl|answer)\w*)?\W*$/i.test(
        button.getAttribute("aria-label") ?? button.textContent,
      );
    const root = (this.composer()?.getRootNode() ?? document) as Document | ShadowRoot;
    return [...root.querySelectorAll("button, [role=button]")].filter(
      (button) => says(button) && isShown(button) && !closest(button, "pre, code"),
    );
  }

  private standsAlone(element: Element): boolean {
    return isShown(element) && !this.thread.turnAround(element);
  }

  private nearestFirst(elements: Element[]): Element[] {
    const composer = elements.length > 1 ? this.composer() : undefined;
    return composer ? elements.toSorted((a, b) => distance(composer, a) - distance(composer, b)) : elements;
  }
}
