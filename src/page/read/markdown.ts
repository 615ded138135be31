import type { AlignType, BlockContent, DefinitionContent, Heading, List, ListItem, Table } from "mdast";
import type { Selectors } from "../../shared/config";
import { writeMarkdown } from "../../shared/markdown/write";
import { is } from "./part-selectors";
import { footnoteName, phrasingOf } from "./phrasing";
import { hasMarkup, typedText } from "./typed";
import { isEmpty, proseTag, select, some, unwrap, type BoxView, type View } from "./view";

export interface MarkdownOptions {
  selectors: Selectors;
  /** The text is a prompt that the person typed, so Markdown's special characters are not escaped. */
  typed?: boolean;
  headingShift?: number;
}

type Flow = BlockContent | DefinitionContent;

/** A view that is kept from an earlier reading of a growing turn is converted only once. */
const converted = new WeakMap<View, { key: string; blocks: Flow[]; softBreaks: boolean }>();

const isBox = (view: View, tag: RegExp): view is BoxView => view.kind === "box" && tag.test(view.tag);
const boxesIn = (parent: BoxView, tag: RegExp) =>
  parent.children.flatMap((child) => select(child, (view) => isBox(view, tag))).filter((view) => view.kind === "box");

/** The Markdown that these parts of the page were rendered from. */
export function markdownOf(views: View[], { selectors, typed = false, headingShift = 0 }: MarkdownOptions): string {
  const anywhere = (test: (view: View) => boolean) => views.some((view) => some(view, test));
  if (!views.some(hasMarkup)) {
    const rendered = anywhere((view) => isBox(view, /^p$/) && view.spacing !== "kept");
    if (typed || !rendered)
      return views
        .map((view) => typedText([view]))
        .filter(Boolean)
        .join("\n\n");
  }
  const shift = anywhere((view) => isBox(view, /^h1$/)) ? 0 : headingShift;
  let softBreaks = false;

  const flow = (children: View[], loose: boolean): Flow[] => {
    const blocks: Flow[] = [];
    let run: View[] = [];
    const flush = () => {
      // Some sites render the fences and leave the rest as the model wrote it.
      const raw = loose && !run.some(hasMarkup) && run.some((view) => view.kind === "text" && view.spacing === "kept");
      const value = raw && blocks.at(-1)?.type !== "list" ? typedText(run) : "";
      const phrasing = value ? [] : phrasingOf(run, typed);
      if (value) blocks.push({ type: "html", value });
      if (phrasing.length > 0) blocks.push({ type: "paragraph", children: phrasing });
      softBreaks ||= phrasing.some((node) => node.type === "text" && node.value.includes("\n"));
      run = [];
    };
    const walk = (view: View): void => {
      if (isFlow(view)) {
        flush();
        blocks.push(...keptBlock(view, loose));
      } else if (
        view.kind === "box" &&
        !/^(a|code)$/.test(view.tag) &&
        view.children.some((child) => some(child, isFlow))
      ) {
        view.children.forEach(walk);
      } else run.push(view);
    };
    children.forEach(walk);
    flush();
    return blocks;
  };

  const keptBlock = (view: View, loose: boolean): Flow[] => {
    const key = `${typed} ${shift} ${loose} ${view.kind === "code" && view.language}`;
    let known = converted.get(view);
    if (known?.key !== key) {
      const before = softBreaks;
      softBreaks = false;
      converted.set(view, (known = { key, blocks: block(view, loose), softBreaks }));
      softBreaks = before;
    }
    softBreaks ||= known.softBreaks;
    return known.blocks;
  };

  const block = (view: View, loose: boolean): Flow[] => {
    if (view.kind === "math") return [{ type: "math", value: view.text }];
    if (view.kind === "code") return [{ type: "code", lang: view.language || null, value: view.text }];
    if (view.kind !== "box") return [];
    if (view.element.matches("[data-footnotes], .footnotes")) return boxesIn(view, /^li$/).map(footnote);
    switch (view.tag) {
      case "hr":
        return view.element.classList.contains("footnotes-sep") ? [] : [{ type: "thematicBreak" }];
      case "blockquote":
        return isEmpty(view) ? [] : [{ type: "blockquote", children: flow(view.children, false) }];
      case "ul":
      case "ol":
        return list(view);
      case "table":
        return table(view);
    }
    const level = /^h([1-6])$/.exec(view.tag)?.[1];
    if (level) {
      const children = phrasingOf(view.children, typed);
      const depth = Math.max(1, Number(level) - shift) as Heading["depth"];
      return children.length > 0 ? [{ type: "heading", depth, children }] : [];
    }
    if (/^(a|strong|em|del|code)$/.test(view.tag)) {
      const children = phrasingOf([{ ...view, block: false }], typed);
      return children.length > 0 ? [{ type: "paragraph", children }] : [];
    }
    return flow(view.children, loose && !proseTag.test(view.tag));
  };

  const footnote = (item: BoxView): Flow => ({
    type: "footnoteDefinition",
    identifier: footnoteName(item.element.id),
    children: flow(item.children, false),
  });

  const list = (view: BoxView): List[] => {
    const items: View[][] = [];
    for (const child of view.children.flatMap((inner) =>
      select(inner, (part) => isBox(part, /^(li|ul|ol)$/) || !some(part, (deep) => isBox(deep, /^li$/))),
    )) {
      if (isBox(child, /^li$/)) items.push([...child.children]);
      else if (!isEmpty(child)) (items.at(-1) ?? items[items.push([]) - 1])?.push(child);
    }
    const paragraphs = items.map((item) => item.filter((child) => isBox(child, /^p$/)).length);
    const wrapped = is(view.element, selectors, "tight_list") || items.every(isDrawnTight);
    const spread = paragraphs.some((count) => count > (wrapped ? 1 : 0));
    const children = items.map((item): ListItem => {
      const checked = takeCheckbox(item);
      return { type: "listItem", spread, checked, children: flow(item, false) };
    });
    const start = view.element instanceof HTMLOListElement ? Math.max(0, view.element.start) : null;
    return children.length > 0 ? [{ type: "list", ordered: view.tag === "ol", start, spread, children }] : [];
  };

  const table = (view: BoxView): Flow[] => {
    const rows = boxesIn(view, /^tr$/)
      .map((row) => boxesIn(row, /^t[dh]$/))
      .filter((cells) => cells.length > 0);
    if (rows.length === 0) return flow(view.children, false);
    const children: Table["children"] = rows.map((cells) => ({
      type: "tableRow",
      children: cells.flatMap((cell) => {
        const span = cell.element instanceof HTMLTableCellElement ? cell.element.colSpan : 1;
        return Array.from({ length: span }, (_, index) => ({
          type: "tableCell" as const,
          children: index === 0 ? phrasingOf(cell.children, false) : [],
        }));
      }),
    }));
    const caption = boxesIn(view, /^caption$/).flatMap((part) => flow(part.children, false));
    return [...caption, { type: "table", align: rows[0]?.map(alignOf), children }];
  };

  const blocks = views.flatMap((view) => flow([view], true));
  // Most chat renderers make a `br` of any newline. One that keeps newlines as they are makes it only of a hard break.
  return writeMarkdown(blocks, { escape: !typed, lineBreak: softBreaks && !typed ? "  \n" : "\n" });
}

/** The code block, if the views hold one and nothing else. */
export function soleCode(views: View[]) {
  const [only, ...rest] = views.filter((view) => !isEmpty(view)).map(unwrap);
  return only?.kind === "code" && rest.length === 0 ? only : undefined;
}

function isFlow(view: View): boolean {
  return view.kind === "code" || (view.kind === "math" && view.display) || (view.kind === "box" && view.block);
}

/**
 * A renderer that wraps every item in a paragraph takes the paragraph's margins away again. One that wraps only a loose
 * list's items follows each with a newline, whatever the styles.
 */
function isDrawnTight(item: View[]): boolean {
  return item.every((child) => {
    if (child.kind === "text") return !child.text.includes("\n");
    // Code or a table in an item is nearly always set off by blank lines.
    if (!isBox(child, /^p$/)) return !some(child, (inner) => inner.kind === "code" || isBox(inner, /^table$/));
    const { marginTop, marginBottom } = getComputedStyle(child.element);
    return marginTop === "0px" && marginBottom === "0px";
  });
}

/** Removes the checkbox that an item begins with, and says whether it is ticked. */
function takeCheckbox(views: View[]): boolean | undefined {
  const index = views.findIndex((view) => !isEmpty(view));
  const first = views[index];
  if (first?.kind === "box") return /^(ul|ol)$/.test(first.tag) ? undefined : takeCheckbox(first.children);
  if (first?.kind !== "checkbox") return undefined;
  views.splice(index, 1);
  return first.checked;
}

function alignOf({ element }: BoxView): AlignType {
  const align = element.getAttribute("align") ?? (element instanceof HTMLElement ? element.style.textAlign : "");
  return align === "left" || align === "center" || align === "right" ? align : null;
}
