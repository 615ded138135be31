import type { Choice } from "../../shared/page-calls/chat";
import { isEnabled } from "../dom/fields";
import { isShown } from "../dom/layout";
import { queryAll } from "../dom/query";
import { refOf } from "../dom/refs";
import type { Controls } from "./controls";

/** An entry's name is its first line, or its first piece of text; a description may follow. */
function namesOf(element: Element): string[] {
  if (element instanceof HTMLSelectElement) return [...element.selectedOptions].flatMap(namesOf);
  if (element instanceof HTMLOptionElement) return [element.label];
  const text = (element instanceof HTMLElement ? element.innerText : element.textContent).trim();
  const [firstLine = ""] = text.split("\n");
  const heading = [...element.querySelectorAll(":scope > *, :scope > * > *")].find(
    (child) => child.textContent.trim() !== "",
  );
  const lead =
    heading &&
    text.startsWith(heading.textContent.trim()) &&
    heading.matches("strong, b, h1, h2, h3, h4, h5, h6, [class*=name], [class*=title]");
  return [
    ...new Set([
      lead ? heading.textContent.trim() : firstLine,
      firstLine,
      firstLine.replace(/^\s*model:?\s+|[\s▾▼⌄✓✔]+$/gi, ""),
      text,
    ]),
  ];
}

function choiceOf(element: Element): Choice {
  const native = element.matches("select, option");
  const selected = element.matches(
    ":checked, [aria-checked=true], [aria-selected=true], [aria-current=true], [data-state=checked]",
  );
  return { ref: refOf(element), names: namesOf(element), native, selected, enabled: isEnabled(element) };
}

export function modelPicker(controls: Controls): Choice | undefined {
  const [picker] = controls.find("model_picker");
  return picker && choiceOf(picker);
}

export function modelOptions(controls: Controls): Choice[] {
  const [picker] = controls.find("model_picker");
  if (picker instanceof HTMLSelectElement) return [...picker.options].map(choiceOf);
  const named = controls.find("model_option");
  const options =
    named.length > 0
      ? named
      : queryAll(document, "[role=menuitemradio], [role=option], [role=menuitem]").filter((element) =>
          isShown(element),
        );
  return options.map(choiceOf);
}

export function chooseOption(option: Element): void {
  if (!(option instanceof HTMLOptionElement)) return;
  option.selected = true;
  for (const type of ["input", "change"]) option.closest("select")?.dispatchEvent(new Event(type, { bubbles: true }));
}
