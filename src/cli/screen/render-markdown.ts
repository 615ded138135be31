import { common, createEmphasize } from "emphasize";
import type { Code, List, Nodes, RootContent, Table } from "mdast";
import stringWidth from "string-width";
import wrapAnsi from "wrap-ansi";
import { paint, terminalSafe, type Colour } from "../terminal";

export interface Look {
  width: number;
  colour: boolean;
}

const highlighter = createEmphasize(common);
const narrowestColumn = 6;

const styled = (text: string, colour: Colour, look: Look) => (look.colour && text ? paint(text, colour) : text);

/** One block of a reply as the lines of a terminal. Nothing is cut short or left out, and code is never rewrapped. */
export function renderBlock(node: RootContent, look: Look): string[] {
  const wrapped = (text: string) => wrapAnsi(text, Math.max(look.width, 20)).split("\n");
  const inside = (indent: number) => ({ ...look, width: look.width - indent });
  switch (node.type) {
    case "heading":
      return wrapped(styled(styled(`${"#".repeat(node.depth)} ${inline(node, look)}`, "cyan", look), "bold", look));
    case "code":
      return codeLines(node, look);
    case "math":
      return ["$$", ...terminalSafe(node.value).split("\n"), "$$"];
    case "html":
      return terminalSafe(node.value).split("\n");
    case "list":
      return listLines(node, look);
    case "table":
      return tableLines(node, look);
    case "blockquote":
      return renderBlocks(node.children, inside(2)).map((line) => `${styled("│", "dim", look)} ${line}`);
    case "thematicBreak":
      return [styled("─".repeat(Math.max(look.width, 3)), "dim", look)];
    case "footnoteDefinition": {
      const label = terminalSafe(`[${node.label}] `);
      return hanging(label, renderBlocks(node.children, inside(label.length)));
    }
    case "definition":
      return [terminalSafe(`[${node.label}]: ${node.url}${node.title ? ` "${node.title}"` : ""}`)];
    default:
      return wrapped(inline(node, look));
  }
}

export function renderBlocks(nodes: RootContent[], look: Look): string[] {
  return nodes.flatMap((node, index) => [...(index > 0 ? [""] : []), ...renderBlock(node, look)]);
}

function inline(node: Nodes, look: Look): string {
  // A character reference such as `&#13;` becomes a control character only when it is parsed, so each piece is checked.
  const own = "value" in node ? terminalSafe(node.value) : "";
  const text = "children" in node ? node.children.map((child) => inline(child, look)).join("") : own;
  const address = (url: string) => styled(`(${terminalSafe(url.replace(/^(data:[^,]*,).*/s, "$1…"))})`, "dim", look);
  switch (node.type) {
    case "strong":
      return look.colour ? paint(text, "bold") : `**${text}**`;
    case "emphasis":
      return look.colour ? paint(text, "italic") : `*${text}*`;
    case "inlineCode":
      return look.colour ? paint(text, "yellow") : `\`${text}\``;
    // Many terminals can't strike text out, and without that it would read as if it still held.
    case "delete":
      return `~~${text}~~`;
    case "inlineMath":
      return `$$${text}$$`;
    case "link": {
      const label = styled(text, "underline", look);
      return [text, `http://${text}`, `mailto:${text}`].includes(node.url) ? label : `${label} ${address(node.url)}`;
    }
    case "image":
      return `[Image: ${terminalSafe(node.alt ?? "")}] ${address(node.url)}`;
    case "linkReference":
      return `[${text}][${terminalSafe(node.label ?? "")}]`;
    case "imageReference":
      return terminalSafe(`[Image: ${node.alt}][${node.label}]`);
    case "footnoteReference":
      return terminalSafe(`[${node.label}]`);
    case "break":
      return "\n";
    case "html":
      return /^<br\s*\/?>$/i.test(text) ? "\n" : text;
    default:
      return text;
  }
}

function codeLines({ lang, meta, value }: Code, look: Look): string[] {
  const code = terminalSafe(value);
  const known = look.colour && lang && highlighter.registered(lang);
  const opening = terminalSafe(`\`\`\`${[lang, meta].filter(Boolean).join(" ")}`);
  const lines = (known ? highlighter.highlight(lang, code).value : code).split("\n");
  return [styled(opening, "dim", look), ...lines, styled("```", "dim", look)];
}

function hanging(marker: string, lines: string[]): string[] {
  const [first = "", ...rest] = lines;
  return [marker + first, ...rest.map((line) => line && " ".repeat(stringWidth(marker)) + line)];
}

function listLines(list: List, look: Look): string[] {
  return list.children.flatMap((item, index) => {
    const box = item.checked == null ? "" : item.checked ? "[x] " : "[ ] ";
    const marker = `${list.ordered ? `${(list.start ?? 1) + index}.` : "•"} ${box}`;
    const inner = { ...look, width: look.width - marker.length };
    return hanging(
      marker,
      item.children.flatMap((child) => renderBlock(child, inner)),
    );
  });
}

/** The widest columns wrap until the table fits. One with too many columns for that is printed row by row. */
function tableLines(table: Table, look: Look): string[] {
  const count = Math.max(...table.children.map((row) => row.children.length));
  const rows = table.children.map((row, index) =>
    Array.from({ length: count }, (_, column) => {
      const text = row.children[column] ? inline(row.children[column], look).replaceAll("\t", " ") : "";
      return index === 0 ? styled(text, "bold", look) : text;
    }),
  );
  const [head = [], ...body] = rows;
  const widest = (column: number) =>
    Math.max(1, ...rows.flatMap((row) => (row[column] ?? "").split("\n").map((line) => stringWidth(line))));
  const widths = head.map((_, column) => Math.min(widest(column), look.width));
  while (widths.reduce((sum, width) => sum + width + 3, -3) > look.width) {
    const most = Math.max(...widths);
    if (most > narrowestColumn) widths[widths.indexOf(most)] = most - 1;
    else if (body.length === 0) break;
    else
      return body.flatMap((row, index) => [
        ...(index > 0 ? [""] : []),
        ...row.flatMap((cell, column) => `${head[column]}: ${cell}`.split("\n")),
      ]);
  }

  const rowLines = (row: string[]) => {
    const cells = row.map((cell, column) => wrapAnsi(cell, widths[column] ?? 1, { hard: true }).split("\n"));
    const padded = (text: string, column: number) => {
      const gap = " ".repeat(Math.max(0, (widths[column] ?? 0) - stringWidth(text)));
      return table.align?.[column] === "right" ? gap + text : text + gap;
    };
    return Array.from({ length: Math.max(...cells.map((lines) => lines.length)) }, (_, line) =>
      cells
        .map((lines, column) => padded(lines[line] ?? "", column))
        .join(styled(" │ ", "dim", look))
        .trimEnd(),
    );
  };
  const rule = styled(widths.map((width) => "─".repeat(width)).join("─┼─"), "dim", look);
  const drawn = rows.map(rowLines);
  const wraps = drawn.some((lines) => lines.length > 1);
  return drawn.flatMap((lines, index) => (index === 1 || (index > 1 && wraps) ? [rule, ...lines] : lines));
}
