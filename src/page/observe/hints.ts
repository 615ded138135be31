import type { Locator } from "../../shared/methods/observe";
import { locate } from "./locate";
import { ElementReader, isEditor, roleOf, testIdOf } from "./semantics";

const longestHint = 80;

/** A locator that finds this element again by what it means. It never holds a field's contents. */
export function hintsOf(element: Element): Locator {
  const reader = new ElementReader();
  const role = roleOf(element);
  const name = reader.name(element).slice(0, longestHint).trim();
  const label = reader.labels(element).find((words) => words !== name && words.length <= longestHint);
  const text = name || isEditor(element) ? "" : reader.text(element).slice(0, longestHint).trim();
  const test_id = testIdOf(element);
  const meaning: Locator = {
    ...(role !== "generic" && { role }),
    ...(name && { name }),
    ...(label && { label }),
    ...(text && { text }),
    ...(test_id && { test_id }),
  };
  const css = selectorOf(element);
  const base = Object.keys(meaning).length > 0 ? meaning : { css };
  const fits = locate(base, reader);
  const nth = fits.findIndex((fit) => fit.element === element);
  const rivals = fits.filter((fit) => fit.element !== element && fit.whole >= (fits[nth]?.whole ?? 0));
  // A selector would narrow the list that `nth` counts in, and only until the next redesign.
  if (nth >= 0 && rivals.length > 0) return { ...base, nth };
  // If the only other hint is a role, a stale selector would fail the whole locator, so it is left out.
  return nth >= 0 && !(name || label || text || test_id) ? base : { ...base, css };
}

function selectorOf(element: Element): string {
  if (/^[a-z][a-z_-]*\d?$/i.test(element.id)) return `#${element.id}`;
  const tag = CSS.escape(element.localName);
  const field = element.getAttribute("name");
  if (field) return `${tag}[name="${CSS.escape(field)}"]`;
  return [tag, ...[...element.classList].slice(0, 2).map((name) => CSS.escape(name))].join(".");
}
