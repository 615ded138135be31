import type { Selectors } from "../../shared/config";
import { queryAll } from "../dom/query";
import { childrenOf, selfAndAncestors } from "../dom/tree";
import { collapseWhitespace } from "../dom/visible-text";
import { isNamed } from "./names";
import { is, partIn } from "./part-selectors";
import { isEmpty, proseTag, some, textIn, unwrap, type CodeView, type View } from "./view";

const editorLines = ".cm-content, .view-lines";
const notCode = "button, [role=button], [role=toolbar], svg, style, [aria-hidden=true], [hidden], .cm-gap, .sr-only";

export function isCodeBlock(element: Element, selectors: Selectors): boolean {
  if (element.localName === "pre" || is(element, selectors, "code_block")) return true;
  if (element.classList.contains("cm-editor") || element.classList.contains("monaco-editor")) return true;
  if (element.localName !== "code") return false;
  // Markdown renderers end a fenced block's text with a newline, and inline code never has one.
  return /^[^\n].*\n$/s.test(element.textContent) || getComputedStyle(element).display === "block";
}

/** The element within a code block that holds the lines and nothing else. */
export function linesOf(block: Element): Element {
  const editor = block.querySelector(editorLines);
  if (editor) return editor;
  const codes = block.querySelectorAll("code");
  const pre = block.querySelector("pre") ?? block;
  // Some highlighters give each line a `code`; others put the line numbers in one of their own.
  return codes.length > 2 ? pre : (codes[codes.length - 1] ?? pre);
}

/** Whether an editor has mounted only some of its lines. */
export function isWindowed(lines: Element): boolean {
  if (!lines.classList.contains("view-lines")) return lines.querySelector(".cm-gap") !== null;
  const height = (element: Element) => (element instanceof HTMLElement ? parseFloat(element.style.height) : 0) || 0;
  const rows = [...lines.children];
  return rows.reduce((sum, row) => sum + height(row), 0) + (rows[0] ? height(rows[0]) : 0) <= height(lines);
}

export function readCode(block: Element, selectors: Selectors, whole?: string): CodeView {
  const lines = linesOf(block);
  const label = partIn(block, selectors, "code_label")?.textContent ?? labelBefore(lines, block);
  const language = declaredLanguage(lines, block) ?? languageOf(label);
  const bare = lines === block && block.localName === "pre" && !language && !is(block, selectors, "code_block");
  const text = whole ?? codeText(lines);
  // An editor draws the newline before the closing fence as one more line.
  return {
    kind: "code",
    element: block,
    text: lines.matches(editorLines) ? text.replace(/\n$/, "") : text,
    language,
    bare,
  };
}

/** The exact text, whether lines end in newlines, in `br`, or only by being elements. */
export function codeText(lines: Element): string {
  if (lines.classList.contains("view-line")) return (lines.textContent ?? "").replaceAll("\u00a0", " ");
  if (lines.classList.contains("view-lines")) {
    const top = (row: Element) => (row instanceof HTMLElement ? parseFloat(row.style.top) : 0);
    return [...lines.children]
      .sort((a, b) => top(a) - top(b))
      .map(codeText)
      .join("\n");
  }

  const parts: string[] = [];
  let owed = false;
  const atLineStart = () => parts.at(-1)?.endsWith("\n") ?? true;
  const add = (text: string) => {
    if (!text) return;
    parts.push(owed && !text.startsWith("\n") ? `\n${text}` : text);
    owed = false;
  };
  const walk = (parent: Element) => {
    for (const node of childrenOf(parent)) {
      if (node instanceof Text) add(node.data);
      if (!(node instanceof Element) || node.matches(notCode) || isDecoration(node)) continue;
      if (node.localName === "br") add("\n");
      else if (!isLine(node, parent === lines)) walk(node);
      else {
        if (owed || !atLineStart()) add("\n");
        const before = parts.length;
        walk(node);
        owed ||= parts.length === before ? isBlankLine(node) : !atLineStart();
      }
    }
  };
  walk(lines);
  return owed ? parts.join("") : parts.join("").replace(/\n$/, "");
}

function isLine(element: Element, direct: boolean): boolean {
  if (/^(div|p|tr|li)$/.test(element.localName) || element.classList.contains("line")) return true;
  return (
    direct &&
    !/token|hljs/.test(element.className) &&
    /^(block|flex|grid|table-row)$/.test(getComputedStyle(element).display)
  );
}

function isBlankLine(element: Element): boolean {
  const twins = [element.previousElementSibling, element.nextElementSibling];
  return (
    twins.some((twin) => twin?.localName === element.localName && twin.className === element.className) ||
    /line/.test(element.className)
  );
}

function isDecoration(element: Element): boolean {
  // A class with a variant, such as `before:select-none`, styles something else.
  const classes = (element.getAttribute("class") ?? "").replace(/\S*:\S*/g, "");
  if (/cursor|caret/.test(classes) && /^[\s|▍▌▋█●]*$/.test(element.textContent ?? "")) return true;
  if (element.localName === "div" && isNamed(element, "header")) return true;
  const numbers = /line-?(number|num|no)|ln-numbers|gutter|select-none/i.test(classes) && !/code-line/.test(classes);
  return numbers && /^[\d\s]+$/.test(element.textContent ?? "");
}

function declaredLanguage(lines: Element, block: Element): string | undefined {
  let beyond = 0;
  for (const element of selfAndAncestors(lines)) {
    const language =
      /(?:^|\s)(?:language|lang)-(\S+)/.exec(element.getAttribute("class") ?? "")?.[1] ??
      highlightedAs(element) ??
      ["data-language", "data-lang", "data-mode-id", "language"]
        .map((name) => element.getAttribute(name))
        .find(Boolean);
    const foreign = beyond > 0 && element.querySelector("p, li") !== null;
    if (foreign) break;
    if (language && !/^(undefined|null|none|unknown)$/.test(language)) return language.replace(/\s+/g, "-");
    if ((element === block || beyond > 0) && ++beyond > 2) break;
  }
  return undefined;
}

/** Older highlight.js sets the bare name of the language beside its own class. */
function highlightedAs({ classList }: Element): string | undefined {
  const [other = ""] = [...classList].filter((name) => name !== "hljs");
  const isLayout = /^(block|flex|grid|inline|relative|dark|light|wrap|highlight|highlighted|rounded|border)$/.test(
    other,
  );
  const named = classList.length === 2 && classList.contains("hljs") && /^[a-z][a-z\d+#]*$/.test(other) && !isLayout;
  return (named && languageOf(other)) || undefined;
}

function labelBefore(lines: Element, block: Element): string {
  const header =
    lines === block
      ? [...block.children].find((child) => child.localName === "div" && isNamed(child, "header"))
      : block;
  if (!header) return "";
  const walker = document.createTreeWalker(header, NodeFilter.SHOW_TEXT);
  for (let node = walker.nextNode(); node; node = walker.nextNode()) {
    if (header === block && lines.contains(node)) break;
    const control = node.parentElement?.closest(notCode);
    if (collapseWhitespace(node.textContent) && !(control && block.contains(control)))
      return collapseWhitespace(node.textContent);
  }
  return "";
}

/** The language that a code header names. Sites show a placeholder there when the model named none. */
function languageOf(label: string): string {
  const word = collapseWhitespace(label).toLowerCase();
  const standIn = /^(text|plain|plaintext|txt|unknown|code|copy|none|auto)$|snippet/.test(word);
  return /^[a-z][\w+#-]*$/.test(word) && !standIn ? word : "";
}

/** Gives code that is alone in its frame the language named in the frame's `unread` parts, such as its toolbar. */
export function takeLanguage(frame: View, unread: Element[]): void {
  const code = unread.length > 0 ? unwrap(frame) : undefined;
  if (code?.kind !== "code" || code.language) return;
  const label = unread
    .flatMap((part) => [part, ...queryAll(part, "*")])
    .find((part) => isNamed(part, "language") && languageOf(part.textContent));
  if (!label) return;
  code.language = languageOf(label.textContent);
  code.bare = false;
}

/** Takes out each header that stands before a code block among these siblings, keeping the language that it names. */
export function withoutCodeHeaders(siblings: View[], wrapper: Element | undefined): View[] {
  if (siblings.length < 2) return siblings;
  const filled = siblings.filter((view) => !isEmpty(view));
  const headers = new Set<View>();
  filled.forEach((view, index) => {
    const header = filled[index - 1];
    if (header?.kind !== "box" || (view.kind === "box" && !view.block && view.tag !== "span")) return;
    const code = unwrap(view);
    if (code.kind !== "code") return;
    const label = collapseWhitespace(textIn(header));
    const holdsContent = some(
      header,
      (inner) => inner.kind === "code" || (inner.kind === "box" && /^(table|ul|ol)$/.test(inner.tag)),
    );
    if (label.length > 60 || holdsContent || proseTag.test(header.tag)) return;

    const named = some(header, (inner) => inner.kind === "box" && isNamed(inner.element, "header"));
    const marked = some(
      header,
      (inner) => inner.kind === "box" && (proseTag.test(inner.tag) || /^(strong|em|code|a)$/.test(inner.tag)),
    );
    const paired = wrapper !== undefined && filled.length === 2 && /^[a-z][a-z\d+#-]*$/.test(label);
    const hasControl = header.element.querySelector("button, [role=button]") !== null;
    if (hasControl || (!marked && (named || paired || label.toLowerCase() === code.language))) {
      headers.add(header);
      code.language ||= /^(assistant|you|user|ai|bot)$/i.test(label) ? "" : languageOf(label);
      code.bare = false;
    }
  });
  return headers.size > 0 ? siblings.filter((view) => !headers.has(view)) : siblings;
}
