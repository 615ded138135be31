import { buttons } from "../dom/fields";
import { selfAndAncestors } from "../dom/tree";
import { collapseWhitespace } from "../dom/visible-text";
import { peripheral, splitWords } from "./vocabulary";
import { weights } from "./weights";

/** What a person, or their screen reader, is told that the element is. */
export function labelOf(element: Element): string {
  const root = element.getRootNode() as Document | ShadowRoot;
  const attributes = [...element.attributes].filter(({ name }) =>
    /^(aria-label|title|alt)$|placeholder|tooltip$/.test(name),
  );
  const labels = [
    ...(element.getAttribute("aria-labelledby")?.split(/\s+/) ?? []).map((id) => root.getElementById?.(id)),
    ...(element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement ? (element.labels ?? []) : []),
  ];
  const field = element.matches("textarea, input, [contenteditable]");
  const inner = field
    ? [
        element.querySelector("[data-placeholder]")?.getAttribute("data-placeholder"),
        element.matches(buttons) ? element.getAttribute("value") : "",
      ]
    : [
        element.textContent,
        ...[...element.querySelectorAll("[aria-label], [alt]")].map(
          (part) => part.getAttribute("aria-label") ?? part.getAttribute("alt"),
        ),
      ];
  const texts = [...attributes.map(({ value }) => value), ...labels.map((label) => label?.textContent), ...inner];
  return collapseWhitespace(texts.join(" ")).slice(0, 160);
}

/** The words in the element's tag, id, test id and classes. */
export function markupNameOf(element: Element): string {
  const names = ["id", "name", "data-testid", "data-test-id", "data-icon", "icon", "href"].map((name) =>
    element.getAttribute(name),
  );
  const classes = [...element.classList].filter((name) => !/[:[]/.test(name));
  return splitWords([element.localName, ...names, ...classes].join(" ")).trim();
}

/** The markup names of a control and of its icon, each by itself. */
export function markupNamesIn(control: Element): string[] {
  const inner = [...control.querySelectorAll("*")].slice(0, 5);
  return [
    markupNameOf(control),
    ...inner.flatMap((part) => [markupNameOf(part), ...[...part.classList].map(splitWords)]),
  ];
}

/** The traits by which an element is recognised after a redesign. Classes are left out, because they change first. */
export function traitsOf(element: Element): string[] {
  const kept = /^(role|name|type|aria-label|placeholder|data-(?!state|.*id$).*|data-test-?id)$/;
  const landmark = [...selfAndAncestors(element)]
    .slice(1)
    .find((at) => at.matches(`form, main, footer, header, ${peripheral}`));
  const place = [...(element.parentElement?.children ?? [])].reverse().indexOf(element);
  return [
    `tag:${element.localName}`,
    `landmark:${landmark?.localName}`,
    `from-end:${place}`,
    ...(element.matches("textarea, [contenteditable]")
      ? []
      : [`text=${collapseWhitespace(element.textContent).slice(0, 60)}`]),
    `after:${element.previousElementSibling?.localName}`,
    ...[...element.attributes]
      .filter(({ name, value }) => kept.test(name) && value.length < 80)
      .map(({ name, value }) => `${name}=${value}`),
    ...[...element.querySelectorAll("path[d]")]
      .slice(0, 1)
      .map((path) => `icon=${path.getAttribute("d")?.slice(0, 60)}`),
  ].slice(0, 40);
}

/** How well the element matches remembered traits, from 0 to 1. */
export function similarity(element: Element, remembered: string[] = []): number {
  const own = new Set(traitsOf(element));
  const weight = (trait: string) =>
    /^(aria-label|placeholder|name|data-test-?id|icon)=/.test(trait)
      ? weights.trait.identifying
      : weights.trait.positional;
  return Math.min(
    1,
    remembered.reduce((sum, trait) => sum + (own.has(trait) ? weight(trait) : 0), 0),
  );
}
