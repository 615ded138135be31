import { runInNewContext } from "node:vm";
import type { ListItem, Nodes } from "mdast";
import { toString } from "mdast-util-to-string";
import { BridgeError, messageOf } from "../../../shared/errors";
import { extensionOfLanguage } from "../../../shared/file-names";
import { codeBlocks } from "../../../shared/markdown/code-blocks";
import { parseMarkdown } from "../../../shared/markdown/parse";
import { columnKey } from "../batch/table";
import { asText } from "../template";
import { toCsv } from "../write-csv";
import type { StepOf } from "./flow-schema";
import { transforms } from "./transforms";
import { flowTimings } from "./timings";

type Capture = StepOf<"capture">;

export interface Grid {
  columns: string[];
  rows: unknown[][];
}

/** Each match's first group, or the match itself. A pattern that backtracks without end would freeze the app. */
export function matchesOf(pattern: string, text: string): string[] {
  const search = () => [...text.matchAll(new RegExp(pattern, "gm"))].map((match) => match[1] ?? match[0]);
  try {
    return runInNewContext("search()", { search }, { timeout: flowTimings.pattern }) as string[];
  } catch (error) {
    const cause =
      error instanceof SyntaxError ? messageOf(error) : `The pattern ran for over ${flowTimings.pattern / 1000} s`;
    throw new BridgeError("E014", `${cause}. Rewrite it.`);
  }
}

function tablesIn(node: Nodes): Grid[] {
  if (node.type !== "table") return "children" in node ? node.children.flatMap(tablesIn) : [];
  const [columns = [], ...rows] = node.children.map((row) =>
    row.children.map((cell) => toString(cell).replace(/<br\s*\/?>/gi, "\n")),
  );
  return [{ columns, rows }];
}

/** The text of each item of each list that is not inside another. An item's own sublists are left out. */
function listsIn(node: Nodes): string[][] {
  if (node.type !== "list") return "children" in node ? node.children.flatMap(listsIn) : [];
  const textOf = ({ children }: ListItem) => children.flatMap((part) => (part.type === "list" ? [] : toString(part)));
  return [node.children.map((item) => textOf(item).join("\n"))];
}

function pick<Item>(items: Item[], { nth = 0 }: Capture, what: string, actual: string): Item {
  const item = items.at(nth);
  if (item !== undefined) return item;
  const message = items.length > 0 ? `There is no ${what} ${nth}, only ${items.length}.` : `There is no ${what}.`;
  throw new BridgeError("E004", message, { actual });
}

export function shapeTable({ columns, rows }: Grid, step: Capture): unknown {
  const names = columns.map((name, at) => (name && columns.indexOf(name) === at ? name : `${name} ${at + 1}`.trim()));
  const cells = rows.map((row) => names.map((_, at) => row[at] ?? ""));
  for (const [column, name] of Object.entries(Array.isArray(step.transform) ? {} : (step.transform ?? {}))) {
    const at = names.findIndex((candidate) => columnKey(candidate) === columnKey(column));
    if (at === -1) throw new BridgeError("E004", `The table has no column "${column}".`, { actual: names.join(", ") });
    for (const row of cells) if (row[at] !== "") row[at] = transforms[name](asText(row[at]), step);
  }
  if (step.format === "csv") return toCsv([names, ...cells]);
  return cells.map((row) => Object.fromEntries(names.map((name, at) => [name, row[at]])));
}

function sameLanguage(a: string, b: string): boolean {
  const extension = extensionOfLanguage(a);
  return a.toLowerCase() === b.toLowerCase() || (extension !== "txt" && extension === extensionOfLanguage(b));
}

/** Takes a value out of a reply, or any other text. */
export function captureFrom(text: string, step: Capture): unknown {
  const { capture, language, pattern } = step;
  if (capture === "table") return shapeTable(pick(tablesIn(parseMarkdown(text)), step, "table", text), step);
  const names = Array.isArray(step.transform) ? step.transform : [];
  const transformed = (given: string) =>
    names.reduce<unknown>((value, name) => transforms[name](asText(value), step), given);
  if (capture === "list") return pick(listsIn(parseMarkdown(text)), step, "list", text).map(transformed);
  let value = text;
  if (pattern) value = pick(matchesOf(pattern, text), step, "match for the pattern", text);
  if (capture === "code") {
    const blocks = codeBlocks(text).filter((block) => !language || sameLanguage(block.language, language));
    value = pick(blocks, step, `${language ?? "code"} block`, text).code;
  }
  return transformed(value);
}
