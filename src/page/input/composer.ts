import type { FillWay } from "../../shared/page-calls/chat";

type Field = HTMLTextAreaElement | HTMLInputElement;

export function isField(element: Element): element is Field {
  return element instanceof HTMLTextAreaElement || element instanceof HTMLInputElement;
}

/** The composer's text as the site will send it: a line for each paragraph or line break. */
export function composerText(composer: HTMLElement): string {
  if (isField(composer)) return composer.value;
  const lines: string[] = [];
  let line: string | undefined;
  const endLine = () => {
    if (line !== undefined) lines.push(line);
    line = undefined;
  };
  const visit = (node: Node) => {
    if (node instanceof Text) {
      if (node.data !== "") line = (line ?? "") + node.data;
    } else if (node instanceof HTMLBRElement) {
      // A trailing `br` only gives an empty line its height, so it adds no line of its own.
      line ??= "";
      endLine();
    } else if (
      node instanceof HTMLElement &&
      !node.matches("[data-slate-placeholder], [contenteditable=false][class*=placeholder]")
    ) {
      const block = /^(P|DIV|LI|H\d|PRE|BLOCKQUOTE)$/.test(node.tagName);
      if (block) endLine();
      if (node.matches("[data-slate-zero-width]")) line ??= "";
      else node.childNodes.forEach(visit);
      if (block && !node.hasChildNodes()) line = "";
      if (block) endLine();
    }
  };
  composer.childNodes.forEach(visit);
  endLine();
  return lines.join("\n");
}

/** Focuses the composer within its page only; the person's keyboard stays where it is. */
export async function selectIn(composer: HTMLElement, what: "all" | "end"): Promise<void> {
  composer.focus({ preventScroll: true });
  if (isField(composer))
    return composer.setSelectionRange(what === "all" ? 0 : composer.value.length, composer.value.length);
  const selection = getSelection();
  const leaf = (side: "firstChild" | "lastChild") => {
    let node: Node = composer;
    while (node[side] && !(node[side] instanceof HTMLBRElement)) node = node[side];
    return node;
  };
  const [first, last] = [leaf("firstChild"), leaf("lastChild")];
  const end = last instanceof Text ? last.length : Math.max(0, last.childNodes.length - 1);
  if (what === "all") selection?.setBaseAndExtent(first, 0, last, end);
  else selection?.collapse(last, end);
  // Editors keep a selection of their own, and update it on this event.
  document.dispatchEvent(new Event("selectionchange"));
  await nextTask();
}

export async function fill(composer: HTMLElement, text: string, way: FillWay, attribute?: string): Promise<boolean> {
  await selectIn(composer, "all");
  const applied = await ways[way](composer, text, attribute);
  await nextTask();
  return applied;
}

const event = { bubbles: true, cancelable: true, composed: true };

const ways: Record<FillWay, (composer: HTMLElement, text: string, attribute?: string) => boolean | Promise<boolean>> = {
  literal: (composer, text, attribute) => writeLiteral(composer, attribute, [text]),
  literal_breaks: (composer, text, attribute) => {
    const lines = text.split("\n").flatMap((line) => [document.createElement("br"), line]);
    return writeLiteral(composer, attribute, lines.slice(1));
  },
  // Editors that own their DOM, such as Lexical and Slate, take this event over and undo any other change.
  beforeinput: (composer, text) => {
    if (isField(composer)) return false;
    const init =
      text === "" ? { inputType: "deleteContentBackward" } : { inputType: "insertReplacementText", data: text };
    return !composer.dispatchEvent(new InputEvent("beforeinput", { ...event, ...init }));
  },
  // ProseMirror and Quill read the DOM back. The browser's own insertion takes seconds for a few thousand lines.
  write: (composer, text) => {
    if (isField(composer)) composer.value = text;
    else
      composer.replaceChildren(
        ...(composer.querySelector(":scope > p") ? text.split("\n").map(paragraph) : plainText(composer, text)),
      );
    announce(composer, text === "" ? "deleteContentBackward" : "insertText");
    return true;
  },
  // Tiptap formats an insertion that ends in Markdown, such as a pair of backticks. It never formats a deletion.
  write_and_trim: async (composer, text) => {
    if (isField(composer) || text === "") return false;
    for (const step of ["", `${text}x`, text]) {
      await ways.write(composer, step);
      await nextTask();
    }
    return true;
  },
  // Last, because some sites turn a long paste into an attachment.
  paste: (composer, text) => {
    if (text === "") return false;
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    return !composer.dispatchEvent(new ClipboardEvent("paste", { ...event, clipboardData }));
  },
};

function announce(composer: HTMLElement, inputType: string): void {
  composer.dispatchEvent(new InputEvent("input", { ...event, cancelable: false, inputType }));
}

function writeLiteral(composer: HTMLElement, attribute: string | undefined, contents: (Node | string)[]): boolean {
  if (isField(composer) || !attribute) return false;
  const span = document.createElement("span");
  span.setAttribute(attribute, "");
  span.style.whiteSpace = "pre-wrap";
  for (const node of contents) span.append(node);
  composer.replaceChildren(paragraph(span));
  announce(composer, "insertText");
  return true;
}

function paragraph(line: string | Node): HTMLElement {
  const element = document.createElement("p");
  element.append(line || document.createElement("br"));
  return element;
}

/** A site reads a plain editor by `innerText` or `textContent`, and both have to keep the whitespace. */
function plainText(composer: HTMLElement, text: string): (Node | string)[] {
  if (text === "") return [];
  if (/^(preserve|break-spaces)$/.test(getComputedStyle(composer).whiteSpaceCollapse)) return [text];
  const span = document.createElement("span");
  span.style.whiteSpace = "pre-wrap";
  span.append(text);
  return [span];
}

function nextTask(): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve));
}
