import { buttons, editable, isEnabled } from "../dom/fields";
import { isShown } from "../dom/layout";
import { queryAll, type Query } from "../dom/query";
import { closest, contains, outermost, pageOrder, parentOf, selfAndAncestors } from "../dom/tree";
import { isNamed } from "../read/names";
import { labelOf, markupNameOf, markupNamesIn, similarity } from "./element-names";
import { ranked, weigh, type Candidate } from "./scoring";
import { controlWords, elementWords, peripheral, splitWords } from "./vocabulary";
import { weights } from "./weights";

const neverComposer =
  "input:not([type=text], :not([type])), [role=searchbox], input[role=combobox], [readonly], [aria-hidden=true], " +
  "input[autocomplete*=name], input[autocomplete*=code], input[inputmode=numeric]";
const withinReply = "pre, code, table, .cm-editor, .monaco-editor, [role=log], [data-message-id], [role=search]";

export interface SearchContext {
  query: Query;
  inTurn: (element: Element) => boolean;
  traits?: string[];
  /** The person has just said that this page is a chat. */
  knownChat?: boolean;
  /** Enter only made a new line, so some control has to be what sends. */
  enterFailed?: boolean;
}

/** The fields that could be the composer, best first. Search boxes, sign-in forms and editors in replies are not. */
export function composerCandidates({ query, inTurn, traits, knownChat }: SearchContext): Candidate[] {
  const fields = outermost(query(editable)).filter((field) => {
    if (field.matches(neverComposer) || !isShown(field) || closest(field, withinReply) || inTurn(field)) return false;
    const form = closest(field, "form, dialog, [role=dialog]");
    return !form?.querySelector("input[type=password], input[type=email]");
  });
  const central = fields.filter((field) => !closest(field, peripheral));
  return ranked(
    fields.slice(-40).map((element) => {
      const box = element.getBoundingClientRect();
      const label = splitWords(labelOf(element));
      const words = `${label} ${markupNameOf(element)}`;
      const ancestors = [...selfAndAncestors(parentOf(element))];
      const near = controlsNear(element);
      const multiline = element.localName !== "input";
      const asks = controlWords.asking.test(label) && multiline;
      const besideSend = near.some(looksLikeSend);
      const onlyField = central.length === 1 && central[0] === element;
      const isPeripheral = closest(element, peripheral) !== undefined;
      const score = weigh(weights.composer, {
        base: true,
        multiline,
        namedComposer: controlWords.composer.test(words),
        besideSend,
        wide: box.width >= Math.min(280, innerWidth * 0.4),
        lowOnScreen: box.bottom > innerHeight * 0.6,
        onlyField,
        onlyFieldOfKnownChat: onlyField && knownChat,
        likeRemembered: similarity(element, traits),
        tinyOrOffScreen: box.width < 20 || box.height < 8 || box.right < 0,
        namedSearch: controlWords.search.test(words) && !asks,
        namedOtherField: controlWords.otherField.test(`${words} ${titleAround(element)}`),
        besideOtherFormsButton:
          !besideSend && near.some((control) => controlWords.otherForm.test(splitWords(labelOf(control)))),
        peripheral: isPeripheral,
        peripheralWithCentralRival: isPeripheral && central.length > 0,
        insideTurn: ancestors.some(
          (at) => at.localName === "article" || isNamed(at, "prose") || elementWords.turn.test(markupNameOf(at)),
        ),
      });
      return { element, score };
    }),
  );
}

/** The heading or name of the form that holds a field. */
function titleAround(field: Element): string {
  const form = closest(field, "form, fieldset, dialog");
  const heading = form?.querySelector("legend, h2, h3, h4");
  return form && form.textContent.length < 300
    ? splitWords(`${form.ariaLabel ?? ""} ${heading?.textContent ?? ""}`)
    : "";
}

function looksLikeSend(control: Element): boolean {
  const label = splitWords(labelOf(control));
  return (
    !controlWords.otherControl.test(label) &&
    (controlWords.send.test(label) || markupNamesIn(control).some((name) => controlWords.sendIcon.test(name)))
  );
}

/** The controls in the box around the composer, in page order. */
export function controlsNear(composer: Element): Element[] {
  const { height } = composer.getBoundingClientRect();
  let zone = parentOf(composer) ?? composer;
  for (const ancestor of [...selfAndAncestors(zone)].slice(0, 9)) {
    if (ancestor.getBoundingClientRect().height > height + 220 && ancestor.localName !== "form") break;
    zone = ancestor;
    // A form may hold the field alone, with Send beside it.
    if (ancestor.localName === "form" && queryAll(ancestor, buttons).length > 0) break;
  }
  const { top } = composer.getBoundingClientRect();
  const isClickable = (element: Element) => element.matches(buttons) || getComputedStyle(element).cursor === "pointer";
  const all = queryAll(zone, "*").slice(-400);
  const controls = all.filter(
    (element) =>
      !contains(composer, element) && !contains(element, composer) && isShown(element) && isClickable(element),
  );
  const real = controls.filter((control) => control.matches(buttons));
  // A wrapper with a pointer cursor is left out if it holds a real button.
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

/** The state of each control beside an empty composer. One that changes when text is typed is probably Send. */
export type IdleControls = Map<Element, string>;

export function idleControls(composer: Element): IdleControls {
  return new Map(controlsNear(composer).map((control) => [control, stateOf(control)]));
}

export function sendCandidates(
  composer: Element,
  idle: IdleControls | undefined,
  { inTurn, traits, enterFailed }: SearchContext,
): Candidate[] {
  const near = controlsNear(composer).filter((control) => !inTurn(control));
  const form = closest(composer, "form");
  const activated = near.filter((control) => idle && isEnabled(control) && idle.get(control) !== stateOf(control));
  return ranked(
    near.map((element) => {
      const label = labelOf(element);
      const words = splitWords(label);
      const named = controlWords.send.test(words);
      const hasIcon = [label, ...markupNamesIn(element)].some((name) => controlWords.sendIcon.test(name));
      const submits = form !== undefined && contains(form, element) && (element as HTMLButtonElement).type === "submit";
      const isLast = element === near.at(-1) && pageOrder(composer, element) < 0;
      const score = weigh(weights.send, {
        base: true,
        labelledSend: named,
        sendIcon: hasIcon,
        sendIconWithoutLabel: hasIcon && !named,
        submits,
        submitsExplicitly: submits && (element.hasAttribute("type") || near.length === 1),
        lastUnlabelledAfterEnterFailed: enterFailed && isLast && label === "",
        activatedByText: activated.includes(element),
        onlyOneActivated: activated.includes(element) && activated.length === 1,
        lastControl: isLast,
        likeRemembered: similarity(element, traits),
        labelledOtherControl:
          controlWords.otherControl.test(words) &&
          !(named && words.length > 24) &&
          !controlWords.sendMessage.test(words),
        namedOtherControl: !named && !hasIcon && controlWords.otherControl.test(markupNamesIn(element).join(" ")),
        stop: isStop(element) && !named,
        menuOrToggle: element.matches("[aria-haspopup]:not([aria-haspopup=false]), [aria-pressed], [type=reset]"),
      });
      return { element, score };
    }),
  );
}

export function isStop(control: Element): boolean {
  const words = splitWords(labelOf(control));
  if (controlWords.otherControl.test(words) || controlWords.send.test(words)) return false;
  const showing = [control, ...control.querySelectorAll("*")].slice(0, 6).filter((part) => isShown(part));
  const names = showing.flatMap((part) => [part.id, part.getAttribute("data-testid") ?? "", ...part.classList]);
  return controlWords.stop.test(words) || names.some((name) => controlWords.stopIcon.test(splitWords(name)));
}
