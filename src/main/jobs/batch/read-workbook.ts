import type { Cell, CellValue, Worksheet } from "exceljs";
import Workbook from "exceljs/lib/doc/workbook.js";
import { dateToSerial, format } from "numfmt";
import { fromBufferPromise } from "yauzl";
import { BridgeError } from "../../../shared/errors";
import { inputError } from "../input-file";
import { UnusableCell, type Sheet } from "./sheets";

const maxUnpackedMegabytes = 100;
/** Parts of a sheet that say nothing about its cells. A rule that covers whole columns would fill the memory. */
const ignoreNodes = ["dataValidations", "conditionalFormatting", "drawing", "picture", "tableParts", "extLst"];

/** A workbook is read whole, so one that unpacks to gigabytes would end the app. */
async function checkParts(file: string, bytes: Buffer): Promise<void> {
  const zip = await fromBufferPromise(bytes);
  let size = 0;
  for await (const entry of zip.eachEntry()) {
    if ((size += entry.uncompressedSize) > maxUnpackedMegabytes * 2 ** 20)
      throw inputError(file, undefined, `it unpacks to over ${maxUnpackedMegabytes} MB. Split it up.`);
    // yauzl holds each entry to the size that it declares only as it is read.
    const part = Buffer.concat(await (await zip.openReadStreamPromise(entry)).toArray());
    // ExcelJS would take the year of such a date for a count of days.
    if (entry.fileName.includes("worksheets/") && /<c [^<>]*\bt="d"/.test(part.toString("latin1")))
      throw inputError(file, undefined, "its dates are in Strict Open XML. Save it as an Excel Workbook, or as CSV.");
  }
}

/** A date is written year first, since the order in which the sheet shows it depends on who opens it. */
function dateText(date: Date, pattern: string): string {
  const stamp = new Date(Math.round(date.getTime() / 1000) * 1000).toISOString();
  if (/[dy]|mmm/i.test(pattern.replace(/"[^"]*"|\[[^\]]*\]/g, "")))
    return stamp.slice(0, 19).replace("T00:00:00", "").replace("T", " ");
  return format(pattern, dateToSerial(date, { ignoreTimezone: true }) ?? 0);
}

/** A number as the sheet shows it, so 15% stays 15% and a code keeps its zeros. With no format, it has every digit. */
function numberText(number: number, pattern: string): string {
  const plain = Number(number.toPrecision(15)).toLocaleString("en", { useGrouping: false, maximumFractionDigits: 20 });
  return /^(general|@)?$/i.test(pattern) ? plain : format(pattern, number, { throws: false, invalid: plain }).trim();
}

function textOf(value: CellValue, cell: Cell): string | UnusableCell {
  if (value === null || value === undefined) return "";
  if (typeof value === "string") return value.replace(/\r\n?/g, "\n").trim();
  if (typeof value === "boolean") return String(value).toUpperCase();
  if (typeof value === "number") return numberText(value, cell.numFmt ?? "");
  if (value instanceof Date) return dateText(value, cell.numFmt ?? "yyyy");
  if ("richText" in value) return textOf(value.richText.map(({ text }) => text).join(""), cell);
  if ("hyperlink" in value) return textOf(value.text, cell);
  if ("error" in value) return new UnusableCell(`${cell.address} shows ${value.error}. Correct its formula.`);
  // The cell's own `result` also has the results that its `value` leaves out, such as 0.
  const { result } = cell.master;
  if (result !== undefined) return textOf(result, cell);
  return new UnusableCell(
    `${cell.address} is a formula with no result. Fill it in, or open the file and save it again.`,
  );
}

function sheetOf(worksheet: Worksheet): Sheet {
  const rows: Sheet["rows"] = [];
  worksheet.eachRow((row, line) => {
    const cells: Sheet["rows"][number]["cells"] = [];
    row.eachCell((cell, column) => {
      // A cell merged downwards belongs to each of its rows; one merged across is written once.
      cells[column - 1] = cell.master.col === cell.col ? textOf(cell.value, cell) : "";
    });
    rows.push({ line, hidden: row.hidden, cells: Array.from(cells, (cell) => cell ?? "") });
  });
  return { name: worksheet.name, hidden: worksheet.state !== "visible", rows };
}

/** Every sheet of an .xlsx file, with its cells as text. */
export async function readWorkbook(file: string, bytes: Buffer): Promise<Sheet[]> {
  const unreadable = () =>
    inputError(file, undefined, "it is a spreadsheet that can't be read. Save it again as .xlsx, or as CSV.");
  try {
    await checkParts(file, bytes);
    const workbook = await new Workbook().xlsx.load(new Uint8Array(bytes).buffer, { ignoreNodes });
    if (workbook.worksheets.length === 0) throw unreadable();
    return workbook.worksheets.map(sheetOf);
  } catch (error) {
    throw error instanceof BridgeError ? error : unreadable();
  }
}
