import type { chatCalls } from "../../shared/page-calls/chat";
import type { PageHandlers } from "../../shared/page-calls/page-call";
import { isEnabled } from "../dom/fields";
import { isShown } from "../dom/layout";
import { isValidSelector, queryAll } from "../dom/query";
import { elementOf, refOf, requireElement } from "../dom/refs";
import { scrollThread } from "../thread/scroll";
import { attachments } from "./attachments";
import { clickDirectly } from "./click-guard";
import { clickPoint } from "./clicks";
import { composerText, fill, isField, selectIn } from "./composer";
import type { InputContext } from "./context";
import { fileInput, uploadSigns } from "./file-input";
import { chooseOption, focusSlider, menuEntries, picker, toolControls } from "./menus";
import { modelOfTurn } from "./models";

type WatchCall = "configure" | "nextReport" | "poke" | "paintsWithin" | "cost" | "expectPrompt";

export function inputHandlers(page: () => InputContext): PageHandlers<Omit<typeof chatCalls, WatchCall>> {
  const current = () => page().refresh();
  const composer = () => {
    const element = current().controls.composer();
    if (!element) throw new Error("gone");
    return element;
  };
  return {
    find: (part) =>
      current()
        .controls.find(part)
        .filter((element) => part !== "send_button" || page().detector.isStillSend(element))
        .map((element) => ({
          ref: refOf(element),
          text: (element instanceof HTMLElement ? element.innerText : element.textContent).trim().slice(0, 500),
          enabled: isEnabled(element),
        })),
    matchCount: (part) => current().parts.all(part).length,
    clickPoint: (ref) => clickPoint(requireElement(ref)),
    showsAny: (selectors) =>
      selectors
        .filter(isValidSelector)
        .some((selector) => queryAll(document, selector).some((match) => isShown(match))),
    clickDirectly: (ref) => clickDirectly(requireElement(ref)),
    reveal: (ref) => {
      elementOf(ref)?.scrollIntoView({ block: "start", behavior: "instant" });
      return elementOf(ref) !== undefined;
    },

    composer: () => {
      const element = current().controls.composer();
      if (element && composerText(element) === "") page().detector.recordIdleComposer(element);
      return (
        element && {
          text: composerText(element),
          maxLength: isField(element) && element.maxLength >= 0 ? element.maxLength : undefined,
        }
      );
    },
    selectInComposer: (what) => selectIn(composer(), what),
    fillComposer: ({ text, way, attribute }) => fill(composer(), text, way, attribute),
    attachments: () => attachments(current()),
    fileInput: (name) => {
      const found = fileInput(current(), name);
      return found && { ref: refOf(found.input), multiple: found.input.multiple, own: found.own };
    },
    uploadSigns: (ref) => uploadSigns(current(), elementOf(ref)),
    clearFileInput: () => {
      for (const input of current().controls.find("file_upload_input")) {
        if (!(input instanceof HTMLInputElement) || !input.files?.length) continue;
        input.value = "";
        input.dispatchEvent(new Event("change", { bubbles: true }));
      }
    },

    picker: (part) => picker(current(), part),
    menuEntries: (part) => menuEntries(current(), part),
    focusSlider: (ref) => focusSlider(requireElement(ref)),
    toolControls: (tool) => toolControls(current(), tool),
    modelOfTurn: ({ ref, attributes }) => modelOfTurn(current(), elementOf(ref), attributes),
    chooseOption: (ref) => chooseOption(requireElement(ref)),

    scrollThread: (where) => scrollThread(current().thread.turns, where),
  };
}
