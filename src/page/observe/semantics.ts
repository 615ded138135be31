import { computeAccessibleName, getRole } from "dom-accessibility-api";
import type { ElementInfo } from "../../shared/methods/observe";
import { isShown } from "../dom/layout";
import { closest, parentOf, selfAndAncestors } from "../dom/tree";
import { composerText, isField } from "../input/composer";
import { publicRef } from "./document-refs";
import { isFrame, normalizeText, textReader } from "./rendered";
import { isSecret, secretMask } from "./secrets";

const controlRoles =
  /^(button|link|(text|search|combo|list|check)box|radio|switch|slider|spinbutton|option|tab|treeitem|menuitem\w*)$/;
const testIdAttributes = ["data-testid", "data-test-id", "data-test", "data-qa", "data-cy"];

export function isEditor(element: Element): element is HTMLElement {
  return element instanceof HTMLElement && element.isContentEditable && !element.parentElement?.isContentEditable;
}

/** The ARIA role, with one for the fields and frames that ARIA leaves without. */
export function roleOf(element: Element): string {
  if (isFrame(element)) return "iframe";
  if (element.matches("th[scope=row]:not([role])")) return "rowheader";
  const role = getRole(element);
  if (role && role !== "presentation" && role !== "none") return role;
  if (element instanceof HTMLInputElement) return /^(file|color)$/.test(element.type) ? "button" : "textbox";
  return isEditor(element) ? "textbox" : element.localName === "p" ? "paragraph" : "generic";
}

/** Sites make buttons of plain elements, and the pointer's shape is often the only sign. */
export function isControl(element: Element): boolean {
  if (controlRoles.test(roleOf(element)) || element.hasAttribute("onclick")) return true;
  const pointer = (candidate?: Element | null) => candidate && getComputedStyle(candidate).cursor === "pointer";
  const parent = element.assignedSlot ?? parentOf(element);
  return Boolean(pointer(element) && !pointer(parent) && element.localName !== "label");
}

/** The control that an element, such as an event's target, is a part of; or else the element. */
export function controlAt(element: Element): Element {
  return [...selfAndAncestors(element)].find(isControl) ?? element;
}

export function isDisabled(element: Element): boolean {
  return element.matches(":disabled") || closest(element, "[aria-disabled=true]") !== undefined;
}

export function testIdOf(element: Element): string | undefined {
  return testIdAttributes.map((name) => element.getAttribute(name)).find(Boolean) ?? undefined;
}

const undrawn = { getPropertyValue: (name: string) => (name === "display" ? "none" : "") } as CSSStyleDeclaration;

function placeholderOf(element: Element): string {
  const names = ["placeholder", "aria-placeholder", "data-placeholder"];
  return normalizeText(names.map((name) => element.getAttribute(name)).find(Boolean) ?? "");
}

/** Reads elements for one pass over the page. All of its text has passwords blanked. */
export class ElementReader {
  readonly mask = secretMask();
  private readonly rawText: (element: Element) => string;

  /** With `hidden`, it reads elements that are not drawn, by their markup. */
  constructor(private readonly options: { hidden?: boolean } = {}) {
    this.rawText = options.hidden ? (element) => normalizeText(element.textContent ?? "") : textReader();
  }

  text(element: Element): string {
    return this.mask(this.rawText(element));
  }

  name(element: Element): string {
    const name = computeAccessibleName(element, {
      computedStyleSupportsPseudoElements: false,
      hidden: this.options.hidden,
      // An accessible name includes the value of a field inside the label, so password fields are treated as hidden.
      getComputedStyle: (part) => (part !== element && isSecret(part) ? undrawn : getComputedStyle(part)),
    });
    const bare = roleOf(element) === "generic" && isControl(element);
    return this.mask(
      normalizeText(name) || placeholderOf(element) || (bare ? this.rawText(element).slice(0, 200) : ""),
    );
  }

  labels(element: Element): string[] {
    const tags = "labels" in element && element.labels instanceof NodeList ? [...element.labels] : [];
    return [
      ...tags.map((label) => this.text(label as Element)),
      element.matches("[aria-label], [aria-labelledby]") ? this.name(element) : "",
      this.mask(placeholderOf(element)),
    ].filter(Boolean);
  }

  value(element: Element): string | undefined {
    if (isSecret(element) || /^(checkbox|radio|button)$/.test(roleOf(element))) return undefined;
    if (element instanceof HTMLSelectElement)
      return this.mask([...element.selectedOptions].map(({ label }) => label).join(", "));
    if (isField(element)) return this.mask(element.value);
    if (isEditor(element)) return this.mask(composerText(element));
    if (element instanceof HTMLProgressElement) return String(element.value);
    return element.getAttribute("aria-valuetext") ?? element.getAttribute("aria-valuenow") ?? undefined;
  }

  describe(element: Element, name = this.name(element)): ElementInfo {
    const states = statesOf(element);
    return {
      ref: publicRef(element),
      role: roleOf(element),
      name: name.slice(0, 1000),
      value: this.value(element)?.slice(0, 10_000) || undefined,
      url: element instanceof HTMLAnchorElement ? this.mask(element.href).slice(0, 2000) || undefined : undefined,
      test_id: testIdOf(element),
      states: states.length > 0 ? states : undefined,
    };
  }

  /** With what it shows, for an element that stands alone in a list. */
  describeFully(element: Element): ElementInfo {
    const info = this.describe(element);
    const text = isEditor(element) ? "" : this.text(element).slice(0, 1000);
    return { ...info, text: text && text !== info.name ? text : undefined };
  }
}

function statesOf(element: Element): string[] {
  const aria = (name: string) => element.getAttribute(`aria-${name}`);
  const level = aria("level") ?? /^h(\d)$/.exec(element.localName)?.[1];
  const checked = element instanceof HTMLInputElement ? element.checked : aria("checked") === "true";
  const states = {
    [`level=${Number(level)}`]: level !== undefined,
    hidden: !isShown(element) && !element.matches("option"),
    disabled: isDisabled(element),
    checked,
    mixed: aria("checked") === "mixed" || element.matches("[type=checkbox]:indeterminate"),
    pressed: aria("pressed") === "true",
    selected: aria("selected") === "true" || element.matches("option:checked"),
    expanded: aria("expanded") === "true" || element.matches("details[open] > summary"),
    collapsed: aria("expanded") === "false" || element.matches("details:not([open]) > summary"),
    readonly: isField(element) && element.readOnly,
    invalid: aria("invalid") === "true",
    focused: element.matches(":focus"),
    password: isSecret(element),
    filled: isSecret(element) && element.value !== "",
    clickable: roleOf(element) === "generic" && isControl(element),
  };
  return Object.keys(states).filter((name) => states[name]);
}
