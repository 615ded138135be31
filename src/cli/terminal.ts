import { showControls, withoutDirectionControls } from "../shared/control-characters";

/** Text as a terminal can safely show it. */
export const terminalSafe = (text: string) => showControls(withoutDirectionControls(text)).replaceAll("\r\n", "\n");

/** Whether a stream goes to a terminal that can redraw a line. */
export const isTerminal = (stream: NodeJS.WriteStream) => stream.isTTY && process.env.TERM !== "dumb";

/** The codes that begin and end each style. Ending one leaves the others on, so that they can be nested. */
const colours = {
  red: [31, 39],
  green: [32, 39],
  yellow: [33, 39],
  cyan: [36, 39],
  dim: [2, 22],
  bold: [1, 22],
  italic: [3, 23],
  underline: [4, 24],
};
export type Colour = keyof typeof colours;

export function paint(text: string, colour: Colour): string {
  const [on, off] = colours[colour];
  return `\x1b[${on}m${text}\x1b[${off}m`;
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
