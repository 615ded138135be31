import { buttons } from "../dom/fields";
import { isVisuallyHidden } from "../dom/layout";
import { childrenOf } from "../dom/tree";
import { collapseWhitespace, isIconGlyph } from "../dom/visible-text";

const maxWords = 400;
const named = (...words: string[]) =>
  words.flatMap((word) => ["class", "data-testid"].map((attribute) => `[${attribute}*=${word} i]`)).join(", ");

export const markup = {
  dialog: "dialog[open], [role=dialog], [role=alertdialog], [aria-modal=true]",
  toast: `[role=alert], [data-sonner-toast], mat-snack-bar-container, ${named("toast", "snack", "notification")}`,
  error: `[role=alert], [data-type=error], [data-status=error], ${named("error", "danger", "destructive", "fail")}`,
  /** What a Markdown renderer makes of a note or a warning in the model's own text. */
  callout: `blockquote, table, [role=note], ${named("callout", "admonition", "markdown-alert")}`,
  retry: named("retry"),
};

/** A notice's words without its buttons, with a space between its blocks. */
export function wordsOf(notice: Element): string {
  const textOf = (node: Node): string => {
    if (!(node instanceof Element)) return node instanceof Text ? node.data : "";
    const style = getComputedStyle(node);
    const unread = node.matches(`script, style, svg, ${buttons}`) || isVisuallyHidden(node, style) || isIconGlyph(node);
    if (unread && node !== notice) return " ";
    const text = [...childrenOf(node)].map(textOf).join("");
    return style.display === "inline" ? text : ` ${text} `;
  };
  return collapseWhitespace(textOf(notice)).slice(0, maxWords);
}

/** Whether the markup calls it an error. A utility class for some state, such as `invalid:text-error`, doesn't. */
function isNamedError(element: Element): boolean {
  const names = [
    ...element.classList,
    ...["testid", "type", "status"].map((key) => element.getAttribute(`data-${key}`)),
  ];
  return names.some(
    (name) => name && /error|danger|destructive|fail/i.test(name) && !/[:[]|boundary|no-?error/i.test(name),
  );
}

/** Whether a computed colour is red or pink, in sRGB or in the OKLCH that Tailwind uses. */
function isRed(colour: string): boolean {
  const [first = 0, second = 0, third = 0, alpha = 1] = (colour.match(/[\d.]+/g) ?? []).map(Number);
  if (alpha === 0) return false;
  if (colour.startsWith("oklch")) return second > 0.01 && third > 5 && third < 35;
  const lead = first - Math.max(second, third);
  return colour.startsWith("rgb") && lead >= 12 && Math.abs(second - third) < lead / 3;
}

/** Whether an element is named or coloured as an error. Unlike its words, that is the same in every language. */
export function looksLikeError(element: Element): boolean {
  if (isNamedError(element)) return true;
  const { color, backgroundColor, borderLeftColor, borderLeftStyle } = getComputedStyle(element);
  const inherited = element.parentElement && getComputedStyle(element.parentElement).color === color;
  return (
    (!inherited && isRed(color)) || isRed(backgroundColor) || (borderLeftStyle !== "none" && isRed(borderLeftColor))
  );
}
