import { showControls } from "../shared/control-characters";

/** Text as a terminal can safely show it. */
export const terminalSafe = (text: string) => showControls(text).replaceAll("\r\n", "\n");

const colours = { red: 31, green: 32, yellow: 33, dim: 2, bold: 1 };
export type Colour = keyof typeof colours;

export function paint(text: string, colour: Colour): string {
  return `\x1b[${colours[colour]}m${text}\x1b[0m`;
}

/** Rows with their columns lined up. */
export function table(rows: string[][]): string {
  const widths = (rows[0] ?? []).map((_, column) => Math.max(...rows.map((row) => row[column]?.length ?? 0)));
  return rows
    .map((row) =>
      row
        .map((cell, column) => cell.padEnd(widths[column] ?? 0))
        .join("  ")
        .trimEnd(),
    )
    .join("\n");
}

export function humanDuration(seconds: number): string {
  const parts = [
    [Math.floor(seconds / 3600), "h"],
    [Math.floor(seconds / 60) % 60, "m"],
    [Math.floor(seconds % 60), "s"],
  ] as const;
  return parts.flatMap(([count, unit]) => (count > 0 ? [`${count}${unit}`] : [])).join(" ") || "0s";
}
