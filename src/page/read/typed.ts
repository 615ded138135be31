import { isBareLink } from "../../shared/markdown/write-inline";
import { proseTag, some, textIn, type View } from "./view";

/** Whether the site has turned any of this into formatting, paragraphs and bare links aside. */
export function hasMarkup(view: View): boolean {
  return some(view, (inner) => {
    if (inner.kind !== "box") return inner.kind !== "text";
    if (inner.tag === "a") return !isBareLink(textIn(inner).trim(), inner.element.getAttribute("href") ?? "");
    return (inner.tag !== "p" && proseTag.test(inner.tag)) || /^(strong|em|del|code|sup|sub|kbd)$/.test(inner.tag);
  });
}

/** Text that the site shows without rendering it, character for character. */
export function typedText(views: View[]): string {
  let text = "";
  let gap = "";
  let run: View[] = [];

  const flush = (isLine: boolean) => {
    const written = runText(run, isLine);
    const blankLine = isLine && run.some((view) => view.kind === "box" && view.tag === "br");
    run = [];
    if (!written.trim() && !blankLine) return;
    text += (text && gap) + written;
    gap = "";
  };
  const widen = (by: string) => (gap = by.length > gap.length ? by : gap);

  const walk = (view: View) => {
    if (view.kind !== "box" || view.tag === "br") return void run.push(view);
    if (!view.block) return view.children.forEach(walk);
    const isLine = view.tag !== "p" || /(^|[\s_-])line(\s|$)/.test(view.element.className);
    flush(false);
    widen(isLine ? "\n" : "\n\n");
    view.children.forEach(walk);
    flush(isLine);
    widen(isLine ? "\n" : "\n\n");
  };
  views.forEach(walk);
  flush(false);
  return text.replace(/^\s*\n/, "").trimEnd();
}

function runText(run: View[], isLine: boolean): string {
  const parts = run.map((view, index) => {
    if (view.kind !== "text") return index === run.length - 1 ? "" : "\n";
    if (view.spacing === "indented") return view.text.replace(/[ \t\n]+/g, " ");
    return view.spacing === "collapsed" && run[index - 1]?.kind === "box" ? view.text.replace(/^\n/, "") : view.text;
  });
  const text = parts.join("");
  if (run.some((view) => view.kind === "text" && view.spacing === "kept")) return text;
  // A site's HTML template can add one space on each side of the text. Any more is the person's own indentation.
  const padded =
    isLine && /^ .* $/.test(text) && run.every((view) => view.kind !== "text" || view.spacing !== "indented");
  return padded ? text.slice(1, -1) : text.replace(/^[ \t\n]+|[ \t\n]+$/g, "");
}
