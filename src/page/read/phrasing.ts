import type { PhrasingContent } from "mdast";
import { collapseWhitespace } from "../dom/visible-text";
import { isButton } from "./chrome";
import { textIn, type BoxView, type View } from "./view";

const marks = { strong: "strong", em: "emphasis", del: "delete" } as const;

/** The text of one paragraph, heading or cell. With `exact`, its lines keep their indentation. */
export function phrasingOf(views: View[], exact: boolean): PhrasingContent[] {
  const convert = (view: View, within: string[]): PhrasingContent[] => {
    switch (view.kind) {
      case "text": {
        if (view.spacing === "indented") return [text(view.text.replace(/[ \t\n]+/g, " "))];
        if (view.spacing === "kept") return [text(view.text)];
        // A renderer strips a continuation line's indentation, so an indented line is the HTML's own layout.
        return [text(view.text.replace(/[ \t]*\n\s*[ \t]/g, " ").replace(/ *\n+/g, "\n"))];
      }
      case "math":
        return [{ type: "inlineMath", value: view.text.replace(/\s*\n\s*/g, " ") }];
      case "code":
        return view.text.split("\n").flatMap((value) => [{ type: "break" }, { type: "inlineCode", value }]);
      case "image":
        return [{ type: "image", url: view.src, alt: view.alt, title: view.title }];
      case "citation":
        return [text(" "), { type: "link", url: view.url, children: [text(view.text || "source")] }];
      case "checkbox":
        return [text(view.checked ? "[x]" : "[ ]")];
      case "box":
        return convertBox(view, within);
    }
  };

  const convertBox = (view: BoxView, within: string[]): PhrasingContent[] => {
    const { tag, element } = view;
    if (tag === "br") return [{ type: "break" }];
    if (tag === "code") {
      const value = textIn({ ...view, block: false });
      return value
        ? [
            {
              type: "inlineCode",
              value: view.spacing === "indented" ? collapseWhitespace(value) : value.replace(/\n\s*/g, " "),
            },
          ]
        : [];
    }
    const children = view.children.flatMap((child) => convert(child, [...within, tag]));
    const repeated = within.includes(tag);
    if (tag in marks && !repeated) return [{ type: marks[tag as keyof typeof marks], children }];
    if (tag === "a" && !repeated) return link(view, children);
    if (/^(sup|sub|kbd)$/.test(tag) && children.length > 0 && children.every(({ type }) => type === "text")) {
      return [{ type: "html", value: `<${tag}>` }, ...children, { type: "html", value: `</${tag}>` }];
    }
    if (isButton(element) && /^\d+$/.test(textIn(view))) return [text(`[${textIn(view)}]`)];
    if (!view.block || children.length === 0) return children;
    const edge = (): PhrasingContent => (within.includes("a") ? text(" ") : { type: "break", data: { edge: true } });
    return [edge(), ...(tag === "li" ? [text("- ")] : []), ...children, edge()];
  };

  const nodes = normalizeInline(views.flatMap((view) => convert(view, [])));
  if (!exact) foldSpaces(nodes);
  trimEdges(nodes);
  return nodes;
}

declare module "mdast" {
  interface BreakData {
    /** The edge of a block within a cell or sentence. Several in a row are one break. */
    edge?: boolean;
  }
}

function text(value: string): PhrasingContent {
  return { type: "text", value };
}

function link(view: BoxView, children: PhrasingContent[]): PhrasingContent[] {
  const { element } = view;
  const href = element.getAttribute("href") ?? element.getAttribute("data-href") ?? "";
  const isFootnote = element.hasAttribute("data-footnote-ref") || /^#(user-content-)?fn-?\w/.test(href);
  if (isFootnote) return [{ type: "footnoteReference", identifier: footnoteName(href) }];
  const isAnchorMark = href.startsWith("#") && !/[\p{L}\p{N}]/u.test(textIn(view));
  if (isAnchorMark) return [];
  if (!href || /^javascript:/i.test(href)) return children;
  // An address that the model wrote stays as written; one on the site needs the site's origin to mean anything.
  const url = href.startsWith("/") && element instanceof HTMLAnchorElement ? element.href : href;
  const title = element.getAttribute("title");
  return [{ type: "link", url, title: title === href ? null : title, children }];
}

export function footnoteName(id: string): string {
  return id.replace(/^#?(user-content-)?fn-?/, "");
}

/** Joins neighbours of one kind and moves whitespace out of marks, where Markdown does not allow it. */
function normalizeInline(nodes: PhrasingContent[]): PhrasingContent[] {
  const merged: PhrasingContent[] = [];
  for (const node of nodes) {
    const last = merged.at(-1);
    if (node.type !== "link" && "children" in node && last?.type === node.type) last.children.push(...node.children);
    else merged.push(node);
  }

  const result: PhrasingContent[] = [];
  const add = (node: PhrasingContent) => {
    const last = result.at(-1);
    if (node.type === "text" && last?.type === "text") last.value += node.value;
    else if (node.type === "text" && last?.type === "break") {
      const value = node.value.replace(/^[ \t]*\n?/, "");
      if (value) result.push(text(value));
    } else if (node.type === "break" && node.data?.edge && last?.type === "break") return;
    else if (node.type !== "text" || node.value) result.push(node);
  };
  for (const node of merged) {
    if (!("children" in node)) {
      add(node);
      continue;
    }
    node.children = normalizeInline(node.children);
    const [before, after] = trimEdges(node.children);
    before.forEach(add);
    if (node.children.length > 0) add(node);
    after.forEach(add);
  }
  return result;
}

/** Takes the whitespace and breaks off both ends, and returns them. */
function trimEdges(nodes: PhrasingContent[]): [PhrasingContent[], PhrasingContent[]] {
  const isBlank = (node?: PhrasingContent) => node?.type === "break" || (node?.type === "text" && !node.value.trim());
  const before: PhrasingContent[] = [];
  const after: PhrasingContent[] = [];
  while (isBlank(nodes[0])) before.push(...nodes.splice(0, 1));
  while (isBlank(nodes.at(-1))) after.unshift(...nodes.splice(-1));
  const [first, last] = [nodes[0], nodes.at(-1)];
  if (first?.type === "text") {
    before.push(text(first.value.slice(0, -first.value.trimStart().length)));
    first.value = first.value.trimStart();
  }
  if (last?.type === "text") {
    after.unshift(text(last.value.slice(last.value.trimEnd().length)));
    last.value = last.value.trimEnd();
  }
  return [before, after];
}

/** Drops the spaces at the edges of lines, which Markdown would read as indentation or as a break. */
function foldSpaces(nodes: PhrasingContent[]): void {
  nodes.forEach((node, index) => {
    if ("children" in node) foldSpaces(node.children);
    if (node.type !== "text") return;
    node.value = node.value.replace(/[ \t]*\n[ \t]*/g, "\n");
    const next = nodes[index + 1];
    if (next?.type === "break") node.value = node.value.replace(/[ \t\n]+$/, "");
    else if (next && node.value.endsWith("  ")) node.value = `${node.value.trimEnd()} `;
  });
}
