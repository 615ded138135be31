import type { PageConfig } from "../shared/config";
import type { chatCalls } from "../shared/page-calls/chat";
import type { PageHandlers } from "../shared/page-calls/page-call";
import { attachments } from "./attachments";
import { clickDirectly } from "./click-guard";
import { composerText, fill, isField, selectIn } from "./composer";
import { isEnabled } from "./controls";
import { chooseOption, modelOptions, modelPicker } from "./models";
import { clickPoint, requireElement } from "./pointing";
import { elementOf, refOf } from "./refs";
import { scrollThread } from "./scroll";
import type { Watcher } from "./watcher";

export function chatHandlers(
  watcher: () => Watcher,
  configure: (config: PageConfig) => void,
): PageHandlers<typeof chatCalls> {
  const current = () => watcher().catchUp();
  const composer = () => {
    const element = current().controls.composer();
    if (!element) throw new Error("gone");
    return element;
  };
  return {
    configure,
    nextReport: () => watcher().nextReport(),
    poke: (count) => watcher().poke(count),
    cost: () => watcher().cost,
    expectPrompt: (exchange) => {
      current().thread.expect(exchange);
      current().fallbacks.expect(exchange?.prompt);
    },

    find: (part) =>
      current()
        .controls.find(part)
        .filter((element) => part !== "send_button" || watcher().fallbacks.controls.isStillSend(element))
        .map((element) => ({
          ref: refOf(element),
          text: (element instanceof HTMLElement ? element.innerText : element.textContent).trim().slice(0, 500),
          enabled: isEnabled(element),
        })),
    matchCount: (part) => current().parts.all(part).length,
    clickPoint: (ref) => clickPoint(requireElement(ref)),
    clickDirectly: (ref) => clickDirectly(requireElement(ref)),
    reveal: (ref) => {
      elementOf(ref)?.scrollIntoView({ block: "start", behavior: "instant" });
      return elementOf(ref) !== undefined;
    },

    composer: () => {
      const element = current().controls.composer();
      if (element && composerText(element) === "") watcher().fallbacks.noteRest(element);
      return (
        element && {
          text: composerText(element),
          maxLength: isField(element) && element.maxLength >= 0 ? element.maxLength : undefined,
        }
      );
    },
    selectInComposer: (what) => selectIn(composer(), what),
    fillComposer: ({ text, way }) => fill(composer(), text, way),
    attachments: () => attachments(current()),
    fileInput: () => {
      const [input] = current().controls.find("file_upload_input");
      return input instanceof HTMLInputElement ? { ref: refOf(input), multiple: input.multiple } : undefined;
    },
    clearFileInput: () => {
      for (const input of current().controls.find("file_upload_input")) {
        if (!(input instanceof HTMLInputElement) || !input.files?.length) continue;
        input.value = "";
        input.dispatchEvent(new Event("change", { bubbles: true }));
      }
    },

    modelPicker: () => modelPicker(current().controls),
    modelOptions: () => modelOptions(current().controls),
    chooseOption: (ref) => chooseOption(requireElement(ref)),

    scrollThread: (where) => scrollThread(current().thread.turns, where),
  };
}
