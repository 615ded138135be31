import { collapseWhitespace } from "../dom/visible-text";
import { isNamed } from "./names";
import { isEmpty, proseTag, some, textIn, type BoxView, type View } from "./view";

const author = String.raw`(?:you|user|me|assistant|ai|ai assistant|bot|model|\S+ (?:said|says|responded)):?`;
const time = String.raw`(?:(?:today|yesterday)(?: at)? |[\d/.-]{8,10},? )?\d{1,2}:\d\d(?::\d\d)?(?: ?[ap]m)?|just now|\d+ ?\w+ ago`;
const figure = String.raw`[\d.,]+ ?(?:tokens?(?:/s(?:ec)?)?|tok/s|t/s|ms|s)|\d+ ?/ ?\d+|(?:thought|worked) for .{1,20}`;
const caption = new RegExp(String.raw`^(?:(?:${author}|${time}|${figure})(?:[ \u00b7\u2022|,]+|$))+$`, "i");

/**
 * Takes away what a site puts before and after a message: the author, the model, the time, token counts. It works
 * inwards from the turn and stops at the prose, so nothing between two parts of a reply is touched.
 */
export function withoutLabels(view: BoxView): BoxView {
  if (proseTag.test(view.tag) || isNamed(view.element, "prose")) return view;
  const parts = view.children.filter((child) => !isEmpty(child) || isBody(child));
  const sure = parts.filter((part) => isBody(part) && !isNamedLabel(part));
  const inSentence = parts.some((part) => part.kind === "text");
  const amongProse = sure.some((part) => part.kind === "box" && proseTag.test(part.tag));

  const isLabel = (part: View | undefined, rest: View[]): boolean => {
    if (part?.kind !== "box") return false;
    if (isNamedLabel(part)) return rest.length > 0 || !holdsProse(part);
    const text = collapseWhitespace(textIn(part));
    if (text.length > 80 || rest.length === 0 || holdsMore(part) || (inSentence && !part.block)) return false;
    if (rest.some((other) => isTwin(part, other)) || isNamedBody(part)) return false;
    // A label can be a `p` or a heading too, but then the reply has a container of its own.
    if (holdsProse(part)) {
      const apart = rest.some((other) => other.kind === "box" && !proseTag.test(other.tag) && holdsProse(other));
      const contained = rest.some((other) =>
        some(other, (inner) => inner.kind === "box" && isNamed(inner.element, "prose")),
      );
      return (apart || rest.some(isNamedBody)) && (caption.test(text) || (contained && !isSentence(text)));
    }
    if (part.spacing === "kept" && view.spacing !== "kept") return false;
    if (caption.test(text)) return true;
    if (isSentence(text)) return false;
    return (!amongProse && sure.some((body) => body !== part)) || rest.some((other) => isSmaller(part, other));
  };

  while (isLabel(parts[0], parts.slice(1))) parts.shift();
  while (isLabel(parts.at(-1), parts.slice(0, -1))) parts.pop();
  const [first, last] = [parts[0], parts.at(-1)];
  if (!first || !last) return { ...view, children: [] };
  const kept = view.children.slice(view.children.indexOf(first), view.children.indexOf(last) + 1);
  return parts.length === 1 && first.kind === "box"
    ? { ...view, children: [withoutLabels(first)] }
    : { ...view, children: kept };
}

function isNamedBody(view: View): boolean {
  return some(
    view,
    (inner) => inner.kind === "box" && (isNamed(inner.element, "prose") || isNamed(inner.element, "body")),
  );
}

function holdsProse(view: View): boolean {
  return some(view, (inner) => inner.kind === "box" && /^(p|h\d|li|blockquote)$/.test(inner.tag));
}

function isBody(view: View): boolean {
  if (view.kind !== "box") return false;
  const keepsSpacing = some(
    view,
    (inner) => inner.kind === "text" && inner.spacing === "kept" && inner.text.trim() !== "",
  );
  const parent = view.element.parentElement;
  const ownSpacing = keepsSpacing && !(parent && getComputedStyle(parent).whiteSpace.startsWith("pre"));
  return isNamedBody(view) || holdsProse(view) || ownSpacing;
}

/** Code, tables, maths, pictures and sources are never labels. */
function holdsMore(view: View): boolean {
  return some(view, (inner) => {
    if (inner.kind !== "box") return inner.kind !== "text";
    const leadsAway = inner.element instanceof HTMLAnchorElement && inner.element.host !== location.host;
    return leadsAway || /^(table|ul|ol|hr)$/.test(inner.tag);
  });
}

function isNamedLabel(view: View): boolean {
  if (view.kind !== "box" || holdsMore(view) || isNamedBody(view) || collapseWhitespace(textIn(view)).length > 160)
    return false;
  return /^(time|header|footer)$/.test(view.tag) || isNamed(view.element, "label");
}

function isSentence(text: string): boolean {
  return /[.!?:。！？：]["”')]?$/.test(text);
}

/** Whether two views have the same markup, which makes both parts of the reply and neither a label. */
function isTwin(view: BoxView, other: View): boolean {
  return (
    other.kind === "box" &&
    other.tag === view.tag &&
    other.element.className === view.element.className &&
    (view.element.className !== "" || holdsProse(view) === holdsProse(other)) &&
    ![view, other].some((part) => caption.test(collapseWhitespace(textIn(part))) && !holdsProse(part))
  );
}

function isSmaller(view: BoxView, other: View): boolean {
  const sizeOf = (element: Element) => parseFloat(getComputedStyle(element).fontSize);
  const reference = "element" in other ? other.element : view.element.parentElement;
  const isHeading = other.kind === "box" && /^h\d$/.test(other.tag);
  return reference !== null && !isHeading && sizeOf(view.element) < sizeOf(reference) * 0.9;
}
