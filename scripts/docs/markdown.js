export const code = (text) => `\`${text}\``;

/** Help text is plain, apart from its code spans. */
export const prose = (text = "") =>
  text.replace(/`[^`]*`|[<*[]/g, (found) => (found.length > 1 ? found : `\\${found}`)).replaceAll("\n", " ");

/** A table without its empty columns, or nothing if it has no rows. */
export function table(headings, rows) {
  const used = headings.map((_, column) => rows.some((row) => row[column]));
  const line = (cells) =>
    `| ${cells.flatMap((cell = "", column) => (used[column] ? [cell.replaceAll("|", "\\|")] : [])).join(" | ")} |`;
  return rows.length > 0 ? [headings, headings.map(() => "---"), ...rows].map(line).join("\n") : "";
}

export const page = (...blocks) => `${blocks.flat(Infinity).filter(Boolean).join("\n\n")}\n`;
