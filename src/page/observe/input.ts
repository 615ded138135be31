import type { Box, Obstacle, Point } from "../../shared/page-calls/observe";
import { parentOf } from "../dom/tree";
import { isField, selectIn } from "../input/composer";
import { drawnElements, normalizeText } from "./rendered";
import { controlAt, ElementReader, isDisabled, roleOf } from "./semantics";

const spots = [0.5, 0.15, 0.85];

function topmostAt({ x, y }: Point): Element | undefined {
  let hit = document.elementFromPoint(x, y) ?? undefined;
  for (let inner; (inner = hit?.shadowRoot?.elementFromPoint(x, y)) && inner !== hit;) hit = inner;
  return hit;
}

function drawsInside(outer: Element, inner: Element | undefined): boolean {
  for (; inner; inner = inner.assignedSlot ?? parentOf(inner)) if (inner === outer) return true;
  return false;
}

/** The points of an element to try, within the view. A link that wraps has a box for each line. */
function pointsOn(element: Element): Point[] {
  return [...element.getClientRects()].slice(0, 5).flatMap((box) => {
    const [left, top] = [Math.max(box.left, 0), Math.max(box.top, 0)];
    const [width, height] = [Math.min(box.right, innerWidth) - left, Math.min(box.bottom, innerHeight) - top];
    if (width <= 0 || height <= 0) return [];
    return spots.flatMap((down) => spots.map((across) => ({ x: left + width * across, y: top + height * down })));
  });
}

/** A point where the mouse meets the element. A styled checkbox is reached only through its label. */
export function exposedPoint(element: Element): Point | undefined {
  const labels = element instanceof HTMLInputElement ? [...(element.labels ?? [])] : [];
  for (const part of [element, ...labels]) {
    // Text slotted into a button counts as its host's.
    const host = (part.getRootNode() as Partial<ShadowRoot>).host;
    const point = pointsOn(part).find((spot) => {
      const hit = topmostAt(spot);
      return drawsInside(part, hit) || (host !== undefined && hit === host && part.querySelector("slot") !== null);
    });
    if (point) return point;
  }
  return undefined;
}

/** Where a frame's document is drawn. */
export function contentBox(frame: Element): Box {
  const { left, top } = frame.getBoundingClientRect();
  const style = getComputedStyle(frame);
  const [x, y] = [parseFloat(style.paddingLeft), parseFloat(style.paddingTop)];
  const scale = scaleOf(frame);
  return {
    x: left + (frame.clientLeft + x) * scale,
    y: top + (frame.clientTop + y) * scale,
    width: (frame.clientWidth - x - parseFloat(style.paddingRight)) * scale,
    height: (frame.clientHeight - y - parseFloat(style.paddingBottom)) * scale,
  };
}

function scaleOf(frame: Element): number {
  return frame.getBoundingClientRect().width / (frame as HTMLElement).offsetWidth || 1;
}

function bringIntoView(element: Element): void {
  element.scrollIntoView({ block: "center", inline: "center", behavior: "instant" });
}

/** `reveal` scrolls even to an element that its own frame shows, since the page around the frame may not. */
export function aimAt(element: Element, inner?: Point, reveal = false): Point | Obstacle {
  if (inner) {
    const [{ x, y }, scale] = [contentBox(element), scaleOf(element)];
    const point = { x: x + inner.x * scale, y: y + inner.y * scale };
    return topmostAt(point) === element ? point : hiddenBy(point);
  }
  if (isDisabled(element)) return { obstacle: "is disabled" };
  if (reveal || !exposedPoint(element)) bringIntoView(element);
  return exposedPoint(element) ?? hiddenBy(pointsOn(element)[0]);
}

/** Where a point inside a frame is in this document, once it is in view; nothing if something else covers it. */
export function framePoint(frame: Element, inner: Point): Point | undefined {
  if ("obstacle" in aimAt(frame, inner))
    frame.scrollIntoView({ block: inner.y > frame.clientHeight / 2 ? "end" : "start", behavior: "instant" });
  const point = aimAt(frame, inner);
  return "obstacle" in point ? undefined : point;
}

function hiddenBy(point: Point | undefined): Obstacle {
  const hit = point && topmostAt(point);
  if (!hit) return { obstacle: "is not in view" };
  const { role, name, text, ref } = new ElementReader().describeFully(controlAt(hit));
  return { obstacle: `is covered by ${role} ${JSON.stringify((name || (text ?? "")).slice(0, 60))} [${ref}]` };
}

export async function focusOn(given: Element, caret?: "all" | "end"): Promise<"keys" | "set" | Obstacle> {
  let element = given instanceof HTMLLabelElement ? (given.control ?? given) : given;
  while (element.parentElement?.isContentEditable) element = element.parentElement;
  if (isDisabled(element)) return { obstacle: "is disabled" };
  if (caret) {
    const takesText = isField(element)
      ? !/^(checkbox|radio|button|submit|reset|image|file)$/.test(element.type)
      : element instanceof HTMLElement && element.isContentEditable;
    if (!takesText) return { obstacle: "takes no text" };
    if (isField(element) && element.readOnly) return { obstacle: "is read-only" };
  }
  if (element instanceof HTMLElement || element instanceof SVGElement) element.focus();
  // Otherwise the keys would go to whatever has the focus.
  if ((element.getRootNode() as Document | ShadowRoot).activeElement !== element)
    return { obstacle: "doesn't take the focus" };
  if (!caret) return "keys";
  if (element instanceof HTMLInputElement && element.selectionStart === null) {
    if (!/^(email|number)$/.test(element.type)) return "set";
    element.select();
    if (caret === "end") getSelection()?.modify("move", "forward", "documentboundary");
  } else await selectIn(element as HTMLElement, caret);
  return "keys";
}

/** Editors that own their DOM, such as Lexical, keep only the first line of what an input method inserts. */
export function offerText(editor: Element, data: string): boolean {
  if (!(editor instanceof HTMLElement && editor.isContentEditable)) return false;
  const init = { inputType: "insertReplacementText", data, bubbles: true, cancelable: true, composed: true };
  return !editor.dispatchEvent(new InputEvent("beforeinput", init));
}

function announceChange(element: Element): void {
  for (const type of ["input", "change"]) element.dispatchEvent(new Event(type, { bubbles: true, composed: true }));
}

export function setValue(given: Element, value: string): Obstacle | null {
  const field = (given instanceof HTMLLabelElement ? given.control : given) as HTMLInputElement;
  const before = field.value;
  field.value = value;
  if (field.value.toLowerCase() !== value.toLowerCase()) {
    field.value = before;
    return { obstacle: `is a ${field.type} field, which doesn't accept that value` };
  }
  announceChange(field);
  return null;
}

/** A native list opens outside the page, where no input event reaches. */
export function chooseOptions(given: Element, wanted: string[]): boolean | Obstacle {
  const list = given instanceof HTMLLabelElement ? given.control : given;
  if (!(list instanceof HTMLSelectElement)) return false;
  if (isDisabled(list)) return { obstacle: "is disabled" };
  if (wanted.length > 1 && !list.multiple) return { obstacle: "takes only one option" };
  const options = [...list.options].filter((option) => !option.matches(":disabled"));
  const chosen = wanted.map(
    (words) =>
      options.find(({ label }) => normalizeText(label) === normalizeText(words)) ??
      options.find(({ value }) => value === words) ??
      options.find(({ label }) => normalizeText(label).toLowerCase() === normalizeText(words).toLowerCase()),
  );
  if (chosen.includes(undefined)) {
    const offered = options.slice(0, 20).map(({ label }) => JSON.stringify(label));
    return { obstacle: `has no option "${wanted[chosen.indexOf(undefined)]}", only ${offered.join(", ")}` };
  }
  list.focus();
  for (const option of list.options) option.selected = chosen.includes(option);
  announceChange(list);
  return true;
}

function scrolls(element: Element): boolean {
  if (element.scrollHeight <= element.clientHeight + 1) return false;
  return element === document.scrollingElement || /auto|scroll/.test(getComputedStyle(element).overflowY);
}

export function scrollPart(element: Element | undefined, to?: "top" | "bottom", by?: number): void {
  if (element && to === undefined && by === undefined) return bringIntoView(element);
  const page = document.scrollingElement ?? document.documentElement;
  let scroller = element;
  while (scroller && !scrolls(scroller)) scroller = scroller.assignedSlot ?? parentOf(scroller);
  // In many apps the document itself doesn't scroll, so the largest scrolling element is used instead.
  if (!element && !scrolls(page)) {
    const area = (part: Element) => (roleOf(part) === "textbox" ? 0 : part.clientWidth * part.clientHeight);
    [scroller] = drawnElements()
      .filter(scrolls)
      .sort((a, b) => area(b) - area(a));
  }
  scroller ??= page;
  const top = by ?? (to === "top" ? -scroller.scrollHeight : scroller.scrollHeight);
  scroller.scrollBy({ top, behavior: "instant" });
}
