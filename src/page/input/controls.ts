import type { Part } from "../../shared/config";
import { isLabelledStop, type Detector } from "../detect";
import { editable } from "../dom/fields";
import { isShown } from "../dom/layout";
import type { Parts } from "../dom/parts";
import { queryAll } from "../dom/query";
import { closest, distance, selfAndAncestors } from "../dom/tree";
import type { Thread } from "../thread/thread";

/** Picks the composer and the controls around it out of what their selectors match. */
export class Controls {
  constructor(
    private readonly parts: () => Parts,
    private readonly thread: Thread,
    private readonly detector: () => Detector,
  ) {}

  /** Fields inside turns are skipped, because replies can hold editors and an earlier prompt can be in editing. */
  composer(): HTMLElement | undefined {
    const boxes = this.parts().usable(
      "input_box",
      (element) => this.isShownOutsideTurns(element) && !element.matches("[aria-hidden=true], [tabindex='-1']:empty"),
    );
    const send =
      boxes.length > 1
        ? this.parts()
            .usable("send_button", (element) => this.isShownOutsideTurns(element))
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
        return this.nearestFirst(this.parts().usable(part, (element) => this.isShownOutsideTurns(element)));
      case "new_chat":
      case "model_picker":
        // A reply may have a model picker of its own, which has it written again.
        return this.detector().appControl(
          part,
          this.parts().usable(part, (element) => this.isShownOutsideTurns(element)),
        );
      case "stop_button": {
        const named = this.parts().usable(part, (element) => isShown(element));
        return this.nearestFirst(named.length > 0 ? named : this.unnamedStops());
      }
      default:
        return this.parts().usable(part, (element) => isShown(element));
    }
  }

  /** Whether a click on this element stops a reply. */
  isStop(element: Element): boolean {
    const around = new Set(selfAndAncestors(element));
    const button = closest(element, "button, [role=button]");
    return this.find("stop_button").some((stop) => around.has(stop) || button?.contains(stop));
  }

  /** The button around a spinner or, if the config has no `stop_button`, one that is labelled Stop. */
  private unnamedStops(): Element[] {
    const spinners = this.parts().usable(
      "spinner",
      (element) => isShown(element) && !this.thread.turnContaining(element),
    );
    const buttons = spinners.flatMap((spinner) => closest(spinner, "button, [role=button]") ?? []);
    if (buttons.length > 0 || this.parts().selectors("stop_button").length > 0) return buttons;
    const root = (this.composer()?.getRootNode() ?? document) as Document | ShadowRoot;
    return [...root.querySelectorAll("button, [role=button]")].filter(
      (button) => isLabelledStop(button) && isShown(button) && !closest(button, "pre, code"),
    );
  }

  private isShownOutsideTurns(element: Element): boolean {
    return isShown(element) && !this.thread.turnContaining(element);
  }

  private nearestFirst(elements: Element[]): Element[] {
    const composer = elements.length > 1 ? this.composer() : undefined;
    return composer ? elements.toSorted((a, b) => distance(composer, a) - distance(composer, b)) : elements;
  }
}
