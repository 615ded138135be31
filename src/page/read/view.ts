/** How a text's whitespace is shown. `indented` marks HTML that a formatter has laid out, where none of it counts. */
export type Spacing = "kept" | "collapsed" | "indented";

interface TextView {
  kind: "text";
  text: string;
  spacing: Spacing;
}

export interface BoxView {
  kind: "box";
  element: Element;
  /** The HTML tag that says what it means: `strong` for a bold span, `table` for `role=table`. */
  tag: string;
  block: boolean;
  spacing: Spacing;
  children: View[];
}

export interface CodeView {
  kind: "code";
  element: Element;
  text: string;
  language: string;
  /** A `pre` with nothing else to say that it holds code. */
  bare: boolean;
}

/** What is left of a piece of the page once its controls and hidden parts are gone. */
export type View =
  | TextView
  | BoxView
  | CodeView
  | { kind: "math"; text: string; display: boolean }
  | { kind: "image"; src: string; alt: string; title: string }
  | { kind: "citation"; text: string; url: string }
  | { kind: "checkbox"; checked: boolean };

export const proseTag = /^(p|h[1-6]|ul|ol|li|blockquote|table|td|th|dl|hr)$/;

export function textIn(view: View): string {
  if (view.kind !== "box") return "text" in view ? view.text : "";
  const text = view.children.map(textIn).join("");
  return view.block || view.tag === "br" ? `\n${text}\n` : text;
}

/** Whether the view, or anything in it, passes the test. */
export function some(view: View, test: (view: View) => boolean): boolean {
  return test(view) || (view.kind === "box" && view.children.some((child) => some(child, test)));
}

export function isEmpty(view: View): boolean {
  return !some(view, (inner) => {
    if (inner.kind === "text") return inner.text.trim() !== "";
    return inner.kind !== "box" || inner.tag === "hr";
  });
}

/** The outermost views that pass the test. */
export function select(view: View, test: (view: View) => boolean): View[] {
  if (test(view)) return [view];
  return view.kind === "box" ? view.children.flatMap((child) => select(child, test)) : [];
}

/** The view without the wrappers that hold nothing else. */
export function unwrap(view: View): View {
  if (view.kind !== "box" || proseTag.test(view.tag)) return view;
  const [only, ...rest] = view.children.filter((child) => !isEmpty(child));
  return only && rest.length === 0 ? unwrap(only) : view;
}
