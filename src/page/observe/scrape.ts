import type { Grid, Obstacle } from "../../shared/page-calls/observe";
import { queryAll } from "../dom/query";
import { drawnChildren, drawnElements } from "./rendered";
import { isSecret, selectorFault } from "./secrets";
import { ElementReader, roleOf } from "./semantics";

const isTable = (element: Element) => /^(table|grid|treegrid)$/.test(roleOf(element)) || element.matches("table");
const isRow = (element: Element) => roleOf(element) === "row";
const isCell = (element: Element) => /^(cell|gridcell|columnheader|rowheader)$/.test(roleOf(element));
const isItem = (element: Element) => /^(listitem|option|article)$/.test(roleOf(element));

/** The nearest descendants of a kind, leaving out those of a table inside. */
function partsOf(parent: Element, wanted: (element: Element) => boolean): Element[] {
  return drawnChildren(parent).flatMap((child) =>
    child instanceof Text || isTable(child) ? [] : wanted(child) ? [child] : partsOf(child, wanted),
  );
}

export function scrapeGrid(
  found: Element[],
  fields: Record<string, string> | undefined,
  limit: number,
): Grid | Obstacle {
  const reader = new ElementReader();
  const only = found.length === 1 ? found[0] : undefined;
  if (only && isTable(only) && !fields) return tableGrid(partsOf(only, isRow), reader, limit);
  if (found.every(isRow) && !fields) return tableGrid(found, reader, limit);
  const items = !only
    ? found
    : isTable(only)
      ? partsOf(only, isRow).filter((row) => !isHeading(row))
      : /^(list|listbox|feed)$/.test(roleOf(only))
        ? partsOf(only, isItem)
        : found;

  const columns = Object.entries(fields ?? { text: "" }).map(([name, field]) => {
    const [, selector = "", attribute] = /^(.*?)(?:@([\w:-]+))?$/s.exec(field) ?? [];
    return { name, selector: selector.trim().replace(/^\.$/, ""), attribute };
  });
  const obstacle = columns.map(({ selector }) => selector && selectorFault(selector)).find(Boolean);
  if (obstacle) return { obstacle };
  const rows = items.slice(0, limit).map((item) =>
    columns.map(({ selector, attribute }) => {
      const part = selector ? (queryAll(item, selector)[0] ?? (item.matches(selector) && item)) : item;
      return !part ? "" : attribute ? attributeOf(part, attribute, reader) : contentsOf(part, reader);
    }),
  );
  return { columns: columns.map(({ name }) => name), rows };
}

function attributeOf(element: Element, name: string, reader: ElementReader): string {
  if (isSecret(element) && !/^(name|id|type|placeholder)$/.test(name)) return "";
  const value = element.getAttribute(name) ?? "";
  return reader.mask(value && /^(href|src)$/.test(name) ? (URL.parse(value, document.baseURI)?.href ?? value) : value);
}

/** What the element shows; for one that holds only fields or pictures, their values or names. */
function contentsOf(element: Element, reader: ElementReader): string {
  const shown = (part: Element) =>
    part.matches("[type=checkbox], [type=radio]")
      ? String(part.matches(":checked"))
      : (reader.value(part) ?? (part.matches("img") ? reader.name(part) : ""));
  return reader.text(element) || [element, ...drawnElements(element)].map(shown).filter(Boolean).join(" ");
}

function isHeading(row: Element): boolean {
  const cells = partsOf(row, isCell);
  const heads = (cell: Element) => roleOf(cell) === "columnheader";
  return row.matches("thead > *") || (cells.some(heads) && cells.every((cell) => heads(cell) || !cell.textContent));
}

/** A cell that spans rows or columns is repeated in each, so that every row stands alone. */
function tableGrid(rows: Element[], reader: ElementReader, limit: number): Grid {
  const headings = rows.findIndex((row) => !isHeading(row));
  const headed = headings < 0 ? rows.length : headings;
  const kept = rows.slice(0, headed + limit);
  const grid = kept.map((): string[] => []);
  for (const [top, row] of kept.entries()) {
    let left = 0;
    for (const cell of partsOf(row, isCell)) {
      while (grid[top]?.[left] !== undefined) left++;
      const span = (name: string) => Number(cell.getAttribute(name) ?? cell.getAttribute(`aria-${name}`) ?? 1);
      const [width, text] = [Math.min(Math.max(span("colspan") || 1, 1), 1000), contentsOf(cell, reader)];
      const height = span("rowspan") === 0 ? kept.length : Math.max(span("rowspan") || 1, 1);
      for (const [down, line] of grid.slice(top, top + height).entries()) {
        if (kept[top + down]?.parentNode !== row.parentNode) break;
        for (let across = 0; across < width; across++) line[left + across] = text;
      }
      left += width;
    }
  }
  const width = grid.reduce((widest, line) => Math.max(widest, line.length), 0);
  const filled = grid.map((line) => Array.from({ length: width }, (_, column) => line[column] ?? ""));
  const taken = new Set<string>();
  const columns = Array.from({ length: width }, (_, column) => {
    const words = new Set(filled.slice(0, headed).map((line) => line[column]));
    const base = [...words].filter(Boolean).join(" ") || `column_${column + 1}`;
    let name = base;
    for (let copy = 2; taken.has(name); copy++) name = `${base}_${copy}`;
    taken.add(name);
    return name;
  });
  return { columns, rows: filled.slice(headed) };
}
