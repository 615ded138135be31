import type { Locator } from "../../shared/methods/observe";
import type { Match } from "../../shared/page-calls/observe";
import { closest, parentOf, selfAndAncestors } from "../dom/tree";
import { findRef } from "./document-refs";
import { drawnElements, hiddenElements, normalizeText } from "./rendered";
import { controlAt, isControl, isDisabled, roleOf, testIdOf, type ElementReader } from "./semantics";
import { elementsAt } from "./xpath";

/** The hints that a redesign is least likely to change have the highest weights. */
const weights = { name: 5, label: 5, test_id: 4, text: 3, role: 2, css: 1, xpath: 1 };
type Hint = keyof typeof weights;
const hints = Object.keys(weights) as Hint[];
const wordHints = ["name", "label", "text"] as const;

export type LocatorMatch = Omit<Match, "element"> & { element: Element };

const folded = (text: string) => normalizeText(text).toLowerCase();

/** The elements that fit the most hints and are in the state asked for, in page order. */
export function locate(locator: Locator, reader: ElementReader): LocatorMatch[] {
  if (locator.ref) {
    const element = findRef(locator.ref);
    return element ? [{ element, score: 1, whole: 0, partial: false }] : [];
  }
  // The state is tested last, so that an element in the wrong state doesn't give way to one that fits fewer hints.
  const { enabled, focused } = locator;
  return bestFits(locator, reader).filter(
    ({ element }) =>
      (enabled === undefined || enabled !== isDisabled(element)) &&
      (focused === undefined || focused === hasFocus(element)),
  );
}

/** `:focus` also matches each shadow host around the focused element. */
const hasFocus = (element: Element) => element.matches(":focus") && !element.shadowRoot?.activeElement;

function bestFits(locator: Locator, reader: ElementReader): LocatorMatch[] {
  const selected = locator.xpath ? elementsAt(locator.xpath) : undefined;
  const elements = locator.visible === false ? hiddenElements() : drawnElements();
  const fits = elements.flatMap((element) => matchOf(element, locator, reader, selected) ?? []);
  const top = fits.reduce((score, fit) => Math.max(score, fit.score), 0);
  const best = fits.filter(({ score }) => score === top);
  if (!locator.text && !locator.name) return best;

  // A match's ancestors contain its text too, so only the innermost matches are kept.
  const around = new Set(
    best.flatMap(({ element }) => [...selfAndAncestors(element.assignedSlot ?? parentOf(element))]),
  );
  const innermost = best.filter(({ element }) => !around.has(element));
  if (locator.role || locator.css || locator.xpath || locator.test_id) return innermost;
  return innermost.map((fit) => {
    const control = controlAt(fit.element);
    return reader.text(control) === reader.text(fit.element) ? { ...fit, element: control } : fit;
  });
}

function matchOf(
  element: Element,
  locator: Locator,
  reader: ElementReader,
  selected?: Set<Element>,
): LocatorMatch | undefined {
  const { role, test_id, css, exact } = locator;
  const fitting = new Set<Hint>();
  if (test_id && testIdOf(element) === test_id) fitting.add("test_id");
  if (css && element.matches(css)) fitting.add("css");
  if (selected?.has(element)) fitting.add("xpath");
  const addressed = fitting.size > 0;
  if (role && roleOf(element) === folded(role)) fitting.add("role");
  if (role && !fitting.has("role") && !addressed) return undefined;
  const wantsShown = locator.visible !== false;
  if ((role ?? locator.name) && !addressed && wantsShown && closest(element, "[aria-hidden=true], [inert]"))
    return undefined;

  let whole = 0;
  for (const hint of wordHints) {
    const wanted = locator[hint];
    if (!wanted) continue;
    const found = hint === "label" ? reader.labels(element) : [reader[hint](element)];
    const equal = found.some((words) => (exact ? words === normalizeText(wanted) : folded(words) === folded(wanted)));
    if (equal) whole++;
    if (equal || (!exact && found.some((words) => folded(words).includes(folded(wanted))))) fitting.add(hint);
  }
  const given = hints.filter((hint) => locator[hint]);
  const partial = fitting.size < given.length;
  if (partial && !isSufficient(fitting, locator)) return undefined;
  return { element, whole, partial, score: [...fitting].reduce((sum, hint) => sum + weights[hint], 0) };
}

/** A role, a class or a position says too little alone: after a redesign it may be another button's. */
function isSufficient(fitting: Set<Hint>, { role, css }: Locator): boolean {
  const words = wordHints.some((hint) => fitting.has(hint));
  const identified = fitting.has("test_id") || (fitting.has("css") && /^\w*#[\w-]+$/.test(css ?? ""));
  return role && !fitting.has("role") ? words && identified : words || identified;
}

/** What a locator that matched nothing might have meant. */
export function nearMisses(locator: Locator, reader: ElementReader): LocatorMatch[] {
  const { role, css, name, label, text, test_id } = locator;
  const stems = folded([name, label, text, test_id].join(" "))
    .split(/[^\p{L}\p{N}]+/u)
    .filter(Boolean)
    .map((word) => word.slice(0, 3));
  return drawnElements()
    .filter((element) => isControl(element) || roleOf(element) === role || (css && element.matches(css)))
    .slice(0, 2000)
    .map((element) => {
      const words = folded(`${reader.name(element)} ${testIdOf(element) ?? ""}`);
      const shared = stems.filter((stem) => words.includes(stem)).length;
      const score = shared * 2 + Number(roleOf(element) === role) + Number(Boolean(css && element.matches(css)));
      return { element, score, whole: 0, partial: true };
    })
    .sort((a, b) => b.score - a.score)
    .slice(0, 10);
}
