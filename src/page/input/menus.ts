import type { ToolConfig } from "../../shared/config";
import type { Choice, MenuEntry, PickerPart } from "../../shared/page-calls/chat";
import { isEnabled } from "../dom/fields";
import { isShown } from "../dom/layout";
import { isValidSelector, queryAll } from "../dom/query";
import { refOf } from "../dom/refs";
import { closest, contains, pageOrder } from "../dom/tree";
import type { InputContext } from "./context";

const menus = "[role=menu], [role=listbox]";
const items = "[role=menuitemradio], [role=option], [role=menuitem]";
const sliders = "[role=slider], input[type=range]";
const moreModels = /^((show|see|view) )?((more|other|all|legacy|older|previous|additional) models|more|all)\W*$/i;
const effortWords = /^(reasoning |thinking )?(effort|time|level)\b/i;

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
    ":checked, [aria-checked=true], [aria-pressed=true], [aria-selected=true], [aria-current=true], [data-state=checked]",
  );
  return { ref: refOf(element), names: namesOf(element), native, selected, enabled: isEnabled(element) };
}

/** A menu with several views may keep the others in the page, inert. */
const isUsable = (element: Element) => isShown(element) && !closest(element, "[inert]");

function pickerElement({ controls }: InputContext, part: PickerPart): Element | undefined {
  return controls.find(part).find((element) => part === "model_picker" || !closest(element, menus));
}

export function picker(page: InputContext, part: PickerPart): Choice | undefined {
  const element = pickerElement(page, part);
  return element && choiceOf(element);
}

/** Whether an entry's markup says that it shows further entries. One that can be ticked is a choice all the same. */
function opensMore(entry: Element): boolean {
  if (!closest(entry, menus) || entry.matches("[role=menuitemradio], [aria-checked]")) return false;
  return (
    entry.matches("[aria-haspopup]:not([aria-haspopup=false], [aria-haspopup=dialog]), [aria-expanded]") ||
    entry.getAttributeNames().some((name) => /^data-.*(toggle|sub-?menu|sub-?trigger)/.test(name))
  );
}

export function menuEntries(page: InputContext, part: PickerPart): MenuEntry[] {
  const { controls, thread } = page;
  const opener = pickerElement(page, part);
  if (opener instanceof HTMLSelectElement)
    return [...opener.options].map((option) => ({ ...choiceOf(option), kind: "option" }));
  const ofModels = part === "model_picker";
  const named = controls.find(ofModels ? "model_option" : "effort_option");
  const options = (named.length > 0 ? named : queryAll(document, items)).filter(isUsable);
  const submenus = ofModels ? controls.find("model_submenu") : [];
  const efforts = ofModels ? controls.find("effort_picker").filter((element) => closest(element, menus)) : [];
  const levels = ofModels ? controls.find("effort_option") : [];
  const inMenus = queryAll(document, `:is(${menus}) :is(${items}, button, [role=button], ${sliders})`);
  const saysMore = (element: Element) => moreModels.test(namesOf(element)[0] ?? "");
  // A list without roles may have its "More models" beside the options.
  const beside = [...(options[0]?.parentElement?.parentElement?.querySelectorAll("button, summary") ?? [])].filter(
    (button) => /models/i.test(button.textContent) && saysMore(button),
  );

  const kindOf = (entry: Element): MenuEntry["kind"] => {
    if (entry.matches(sliders)) return "slider";
    if (levels.includes(entry)) return "level";
    if (submenus.includes(entry)) return "submenu";
    if (efforts.includes(entry) || (opensMore(entry) && effortWords.test(entry.textContent.trim()))) return "efforts";
    if (entry.querySelector(`${sliders}, [role=switch]`)) return "other";
    const isOption = options.includes(entry);
    // A button within an option acts on that model, as by pinning or deleting it.
    if (!isOption && options.some((option) => contains(option, entry))) return "other";
    return opensMore(entry) || saysMore(entry) ? "submenu" : isOption ? "option" : "other";
  };
  const others = [...submenus, ...efforts, ...levels, ...beside, ...inMenus].filter(
    (element) => element !== opener && isUsable(element) && !thread.turnContaining(element),
  );
  const entries = [...new Set([...options, ...others])].sort(pageOrder).map((entry): MenuEntry => {
    const kind = kindOf(entry);
    if (kind !== "slider") return { ...choiceOf(entry), kind };
    const position = entry instanceof HTMLInputElement ? entry.value : (entry.ariaValueNow ?? undefined);
    return { ...choiceOf(entry), names: entry.ariaValueText ? [entry.ariaValueText] : [], kind, position };
  });
  // Buttons in some other menu that is always there don't make this one open.
  return entries.some(({ kind }) => kind !== "other") ? entries : [];
}

export function chooseOption(option: Element): void {
  if (!(option instanceof HTMLOptionElement)) return;
  option.selected = true;
  for (const type of ["input", "change"]) option.closest("select")?.dispatchEvent(new Event(type, { bubbles: true }));
}

/** In a menu, the keys for a slider may be taken by the entry around it. */
export function focusSlider(slider: Element): void {
  const target = closest(slider, "input, [tabindex]");
  if (target instanceof HTMLElement) target.focus();
}

export function toolControls({ thread }: InputContext, tool: ToolConfig) {
  const first = (selectors: string[], label = "") =>
    selectors
      .filter(isValidSelector)
      .flatMap((selector) => queryAll(document, selector))
      .filter((element) => isUsable(element) && !thread.turnContaining(element))
      .find((element) =>
        [...namesOf(element), element.ariaLabel ?? ""].some((name) => new RegExp(label, "i").test(name)),
      );
  const [control, active, menu] = [first(tool.control, tool.label), first(tool.active, tool.label), first(tool.menu)];
  return { control: control && choiceOf(control), active: active && refOf(active), menu: menu && refOf(menu) };
}
