import type { Heading, Paragraph, RootContent, Table } from "mdast";
import { gfmToMarkdown } from "mdast-util-gfm";
import { defaultHandlers, toMarkdown, type Handle, type Join } from "mdast-util-to-markdown";
import { writeInline, type InlineStyle } from "./write-inline";

const rules = { left: ":---", center: ":---:", right: "---:" };

const blocksPerRun = 16;
/** Each run of blocks as it was written, by its first block. A growing reply keeps all of its runs but the last. */
const written = new WeakMap<RootContent, { run: RootContent[]; style: string; text: string }>();

/** Writes a tree the way that models write Markdown. Nodes that have been written must not be changed afterwards. */
export function writeMarkdown(children: RootContent[], style: InlineStyle): string {
  const runs: RootContent[][] = [];
  for (const node of children) {
    const run = runs.at(-1);
    // A list takes another bullet after a list, but these are written alike whatever comes before them.
    const standsAlone = node.type === "paragraph" || node.type === "heading";
    if (run && !(standsAlone && run.length >= blocksPerRun)) run.push(node);
    else runs.push([node]);
  }
  const key = JSON.stringify(style);
  const textOf = (run: RootContent[]) => {
    const first = run[0] as RootContent;
    const known = written.get(first);
    if (known?.style === key && known.run.length === run.length && known.run.every((node, at) => node === run[at]))
      return known.text;
    const text = writeBlocks(run, style);
    written.set(first, { run, style: key, text });
    return text;
  };
  return runs.map(textOf).join("\n\n");
}

/** The library lays out the blocks; it would over-escape the text. */
function writeBlocks(children: RootContent[], style: InlineStyle): string {
  const paragraph = (node: Paragraph) => writeInline(node.children, style);

  const heading = (node: Heading) => {
    const prefix = `${"#".repeat(node.depth)} `;
    return prefix + writeInline(node.children, { ...style, lineBreak: " ", prefix }).replaceAll("\n", " ");
  };

  const table = (node: Table) => {
    const cellStyle = { ...style, lineBreak: "<br>", prefix: "x " };
    const rows = node.children.map((row) =>
      row.children.map((cell) => writeInline(cell.children, cellStyle).replaceAll("\n", " ").replaceAll("|", "\\|")),
    );
    const columns = Array.from({ length: Math.max(...rows.map((row) => row.length)) }, (_, column) => column);
    const rule = columns.map((column) => {
      const align = node.align?.[column];
      return align ? rules[align] : "---";
    });
    return rows
      .toSpliced(1, 0, rule)
      .map((row) => `| ${columns.map((column) => row[column] ?? "").join(" | ")} |`)
      .join("\n");
  };

  const listItem: Handle = (node, parent, state, info) => {
    const item = defaultHandlers.listItem(node, parent, state, info);
    return node.checked == null ? item : item.replace(/^\S+ ?/, (marker) => `${marker}[${node.checked ? "x" : " "}] `);
  };

  const math: Handle = (node: { value: string }) => `$$\n${node.value}\n$$`;

  return toMarkdown(
    { type: "root", children },
    {
      bullet: "-",
      rule: "-",
      listItemIndent: "one",
      extensions: [gfmToMarkdown()],
      handlers: { paragraph, heading, table, listItem, math },
      join: [separateBlocks],
    },
  ).replace(/\n$/, "");
}

/** Blocks that would run together on adjacent lines get a blank one, even in a tight list. */
const separateBlocks: Join = (left, right) => {
  if (right.type === "listItem") return undefined;
  const continues = right.type === "paragraph" || right.type === "table";
  if (continues && ["table", "blockquote", "list"].includes(left.type)) return 1;
  if (left.type === "blockquote" && right.type === "blockquote") return 1;
  if (left.type !== "paragraph") return undefined;
  return right.type === "thematicBreak" || (right.type === "list" && (right.start ?? 1) !== 1) ? 1 : undefined;
};
