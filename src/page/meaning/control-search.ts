import { editable, isEnabled } from "../controls";
import { closest, contains, isShown, lineage, outermost, pageOrder, parentOf, queryAll } from "../dom";
import { isNamed } from "../read/names";
import { wordsIn } from "./features";
import { ranked, weigh, type Scored } from "./scores";
import type { Query } from "./selector-for";
import { buttons, codeNameOf, codeNamesIn, labelOf, likeness, margins, says } from "./words";

const neverComposer =
  "input:not([type=text], :not([type])), [role=searchbox], input[role=combobox], [readonly], [aria-hidden=true], " +
  "input[autocomplete*=name], input[autocomplete*=code], input[inputmode=numeric]";
const withinReply = "pre, code, table, .cm-editor, .monaco-editor, [role=log], [data-message-id], [role=search]";
const turnName =
  /\b(assistant|bot|ai|user|human) (message|turn|response|reply)\b|\b(message|from) (assistant|bot|user)\b|\b(artifact|canvas)\b/;

export interface Surroundings {
  query: Query;
  inTurn: (element: Element) => boolean;
  traits?: string[];
  /** The person has just said that this page is a chat. */
  vouched?: boolean;
  /** Enter only made a new line, so some control has to be what sends. */
  enterFailed?: boolean;
}

/** The fields that could be the composer, best first. Search boxes, sign-in forms and editors in replies are not. */
export function composerCandidates({ query, inTurn, traits, vouched }: Surroundings): Scored[] {
  const fields = outermost(query(editable)).filter((field) => {
    if (field.matches(neverComposer) || !isShown(field) || closest(field, withinReply) || inTurn(field)) return false;
    const form = closest(field, "form, dialog, [role=dialog]");
    return !form?.querySelector("input[type=password], input[type=email]");
  });
  const central = fields.filter((field) => !closest(field, margins));
  return ranked(
    fields.slice(-40).map((element) => {
      const box = element.getBoundingClientRect();
      const label = wordsIn(labelOf(element));
      const words = `${label} ${codeNameOf(element)}`;
      const ancestors = [...lineage(parentOf(element))];
      const near = controlsNear(element);
      const multiline = element.localName !== "input";
      const asks = /\b(ask|message|prompt)\b/.test(label) && multiline;
      const score = weigh(
        [true, multiline ? 0.4 : 0.3],
        [says.composer.test(words), 0.2],
        [near.some(looksLikeSend), 0.2],
        [box.width >= Math.min(280, innerWidth * 0.4), 0.1],
        [box.bottom > innerHeight * 0.6, 0.1],
        [central.length === 1 && central[0] === element, vouched ? 0.4 : 0.1],
        [true, likeness(element, traits) * 0.3],
        [box.width < 20 || box.height < 8 || box.right < 0, -1],
        [says.search.test(words) && !asks, -1],
        [says.otherField.test(`${words} ${titleAround(element)}`), -0.6],
        [
          near.some((control) => /\b(save|feedback|subscribe|log ?in|sign in)\b/.test(wordsIn(labelOf(control)))) &&
            !near.some(looksLikeSend),
          -0.4,
        ],
        // A chat widget may live in a side panel, if it has the page's only field.
        [closest(element, margins), central.length > 0 ? -0.4 : -0.15],
        [
          ancestors.some((at) => at.localName === "article" || isNamed(at, "prose") || turnName.test(codeNameOf(at))),
          -0.4,
        ],
      );
      return { element, score };
    }),
  );
}

/** The heading or name of the form that holds a field. */
function titleAround(field: Element): string {
  const form = closest(field, "form, fieldset, dialog");
  const heading = form?.querySelector("legend, h2, h3, h4");
  return form && form.textContent.length < 300 ? wordsIn(`${form.ariaLabel ?? ""} ${heading?.textContent ?? ""}`) : "";
}

function looksLikeSend(control: Element): boolean {
  const label = wordsIn(labelOf(control));
  return (
    !says.otherControl.test(label) &&
    (says.send.test(label) || codeNamesIn(control).some((name) => says.sendIcon.test(name)))
  );
}

/** The controls in the box around the composer, in page order. */
export function controlsNear(composer: Element): Element[] {
  const { height } = composer.getBoundingClientRect();
  let zone = parentOf(composer) ?? composer;
  for (const ancestor of [...lineage(zone)].slice(0, 9)) {
    if (ancestor.getBoundingClientRect().height > height + 220 && ancestor.localName !== "form") break;
    zone = ancestor;
    // A form may hold the field alone, with Send beside it.
    if (ancestor.localName === "form" && queryAll(ancestor, buttons).length > 0) break;
  }
  const { top } = composer.getBoundingClientRect();
  const pointed = (element: Element) => element.matches(buttons) || getComputedStyle(element).cursor === "pointer";
  const all = queryAll(zone, "*").slice(-400);
  const controls = all.filter(
    (element) => !contains(composer, element) && !contains(element, composer) && isShown(element) && pointed(element),
  );
  const real = controls.filter((control) => control.matches(buttons));
  // A wrapper that only looks clickable gives way to the button in it.
  const kept = controls.filter(
    (control) => control.matches(buttons) || !real.some((button) => contains(control, button)),
  );
  return outermost(kept).filter(
    (control) =>
      !control.matches("[aria-hidden=true]:not(svg, i), a[href]:not([href='#'])") &&
      control.getBoundingClientRect().bottom > top - 60,
  );
}

const stateOf = (control: Element) =>
  `${isEnabled(control)} ${labelOf(control)} ${control.querySelector("path")?.getAttribute("d")}`;

/** The controls beside an empty composer. The one that wakes once there is text is Send. */
export type AtRest = Map<Element, string>;

export function controlsAtRest(composer: Element): AtRest {
  return new Map(controlsNear(composer).map((control) => [control, stateOf(control)]));
}

export function sendCandidates(
  composer: Element,
  atRest: AtRest | undefined,
  { inTurn, traits, enterFailed }: Surroundings,
): Scored[] {
  const near = controlsNear(composer).filter((control) => !inTurn(control));
  const form = closest(composer, "form");
  const woken = near.filter((control) => atRest && isEnabled(control) && atRest.get(control) !== stateOf(control));
  return ranked(
    near.map((element) => {
      const label = labelOf(element);
      const words = wordsIn(label);
      const named = says.send.test(words);
      const coded = [label, ...codeNamesIn(element)].some((name) => says.sendIcon.test(name));
      const submits = form !== undefined && contains(form, element) && (element as HTMLButtonElement).type === "submit";
      const score = weigh(
        [true, 0.2],
        [named, 0.5],
        [coded, named ? 0.1 : 0.4],
        [submits, element.hasAttribute("type") || near.length === 1 ? 0.4 : 0.1],
        [enterFailed && element === near.at(-1) && label === "" && pageOrder(composer, element) < 0, 0.4],
        [woken.includes(element), woken.length === 1 ? 0.4 : 0.2],
        [element === near.at(-1) && pageOrder(composer, element) < 0, 0.1],
        [true, likeness(element, traits) * 0.5],
        [
          says.otherControl.test(words) && !(named && words.length > 24) && !/^send (a )?(new )?message/.test(words),
          -1,
        ],
        [!named && !coded && says.otherControl.test(codeNamesIn(element).join(" ")), -0.5],
        [isStop(element) && !named, -1],
        [element.matches("[aria-haspopup]:not([aria-haspopup=false]), [aria-pressed], [type=reset]"), -0.3],
      );
      return { element, score };
    }),
  );
}

export function isStop(control: Element): boolean {
  const words = wordsIn(labelOf(control));
  if (says.otherControl.test(words) || says.send.test(words)) return false;
  const showing = [control, ...control.querySelectorAll("*")].slice(0, 6).filter((part) => isShown(part));
  const names = showing.flatMap((part) => [part.id, part.getAttribute("data-testid") ?? "", ...part.classList]);
  return says.stop.test(words) || names.some((name) => says.stopIcon.test(wordsIn(name)));
}
