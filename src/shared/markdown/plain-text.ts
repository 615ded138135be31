import type { List, Nodes, Table } from "mdast";
import { parseMarkdown } from "./parse";

/** A document without its markup. Code and maths stay exact; lists and tables keep their shape. */
export function plainText(markdown: string): string {
  const sourceOf = ({ position }: Nodes) => markdown.slice(position?.start.offset, position?.end.offset);

  const text = (node: Nodes): string => {
    switch (node.type) {
      case "root":
      case "blockquote":
        return node.children.map(text).filter(Boolean).join("\n\n");
      case "list":
        return listText(node, text);
      case "table":
        return tableText(node, text);
      case "link": {
        const label = node.children.map(text).join("");
        return node.url.endsWith(label) ? label || node.url : `${label} (${node.url})`;
      }
      case "image":
      case "imageReference":
        return node.alt ?? "";
      case "break":
        return "\n";
      case "html":
        return /^<br\s*\/?>$/i.test(node.value) ? " " : node.value;
      case "footnoteReference":
        return `[${node.label}]`;
      case "footnoteDefinition":
        return `[${node.label}] ${node.children.map(text).join("\n")}`;
      case "definition":
        return sourceOf(node);
      default:
        if ("children" in node) return node.children.map(text).join("");
        return "value" in node ? node.value : "";
    }
  };
  return text(parseMarkdown(markdown));
}

function listText(list: List, text: (node: Nodes) => string): string {
  const items = list.children.map((item, index) => {
    const marker = list.ordered ? `${(list.start ?? 1) + index}. ` : "- ";
    const box = item.checked == null ? "" : item.checked ? "[x] " : "[ ] ";
    const body = item.children.map(text).join("\n");
    return marker + box + body.replace(/\n(?=.)/g, `\n${" ".repeat(marker.length)}`);
  });
  return items.join("\n");
}

function tableText(table: Table, text: (node: Nodes) => string): string {
  const rows = table.children.map((row) => row.children.map(text));
  const widths: number[] = [];
  for (const row of rows) row.forEach((cell, column) => (widths[column] = Math.max(widths[column] ?? 0, cell.length)));
  const line = (row: string[]) => row.map((cell, column) => cell.padEnd(widths[column] ?? 0)).join("  ");
  return rows.map((row) => line(row).trimEnd()).join("\n");
}
