// SQLite reaches a row only through the pages above it, and its own recovery tool is not in the library that we ship.
// This reads rows straight from the pages that hold them. The format is at https://www.sqlite.org/fileformat2.html.
import { fstatSync, readSync } from "node:fs";

/** SQLite's default, which the archive never changes. The header that says so may be what was lost. */
const pageSize = 4096;
const tableLeaf = 0x0d;
/** How much of a row SQLite keeps on its own page, at most and, once it overflows, at least. */
const local = { most: pageSize - 35, least: Math.floor(((pageSize - 12) * 32) / 255) - 23 };
const integerBytes = [0, 1, 2, 3, 4, 6, 8];

export interface LeafRow {
  rowid: number;
  /** In the table's order. The rowid's own column is null, and columns added since the row was written are absent. */
  values: (string | number | null)[];
}

class Cursor {
  constructor(
    readonly bytes: Buffer,
    public at: number,
  ) {}

  varint(): number {
    let value = 0;
    for (let count = 0; count < 8; count++) {
      const byte = this.bytes.readUInt8(this.at++);
      value = value * 128 + (byte & 0x7f);
      if (byte < 0x80) return value;
    }
    throw new RangeError("No number in the archive is this large.");
  }

  take(length: number): Buffer {
    if (this.at + length > this.bytes.length) throw new RangeError("A value runs past its row.");
    return this.bytes.subarray(this.at, (this.at += length));
  }
}

/** Every row of whole numbers and text, of any table, that is still intact in the file. */
export function* leafRows(descriptor: number): Generator<LeafRow> {
  const pages = Math.ceil(fstatSync(descriptor).size / pageSize);
  const pageAt = (number: number) => {
    const page = Buffer.alloc(pageSize);
    // Pages count from 1, and the first holds only the schema.
    if (number < 2 || readSync(descriptor, page, 0, pageSize, (number - 1) * pageSize) < pageSize) {
      throw new RangeError("The page is not in the file.");
    }
    return page;
  };
  for (let number = 2; number <= pages; number++) {
    const page = ifIntact(() => pageAt(number));
    if (page?.[0] !== tableLeaf) continue;
    for (let cell = 0; cell < Math.min(page.readUInt16BE(3), pageSize / 4); cell++) {
      const row = ifIntact(() => readCell(new Cursor(page, page.readUInt16BE(8 + cell * 2)), pageAt, pages));
      if (row) yield row;
    }
  }
}

function ifIntact<Value>(read: () => Value): Value | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

function readCell(cell: Cursor, pageAt: (number: number) => Buffer, pages: number): LeafRow {
  const [size, rowid] = [cell.varint(), cell.varint()];
  if (size > pages * pageSize) throw new RangeError("The row is larger than the file.");
  const fitted = local.least + ((size - local.least) % (pageSize - 4));
  const inPage = size <= local.most ? size : fitted <= local.most ? fitted : local.least;
  const pieces = [cell.take(inPage)];
  // Each piece but the last is followed, or on an overflow page preceded, by the number of the next page.
  for (let [left, link] = [size - inPage, cell]; left > 0; left -= pageSize - 4) {
    const page = pageAt(link.take(4).readUInt32BE());
    pieces.push(page.subarray(4, 4 + left));
    link = new Cursor(page, 0);
  }
  return { rowid, values: readRecord(Buffer.concat(pieces)) };
}

function readRecord(bytes: Buffer): LeafRow["values"] {
  const header = new Cursor(bytes, 0);
  const headerSize = header.varint();
  const body = new Cursor(bytes, headerSize);
  const values: LeafRow["values"] = [];
  while (header.at < headerSize) {
    const type = header.varint();
    const length = integerBytes[type];
    if (type === 0) values.push(null);
    else if (type === 8 || type === 9) values.push(type - 8);
    else if (length === 8) values.push(Number(body.take(8).readBigInt64BE()));
    else if (length) values.push(body.take(length).readIntBE(0, length));
    else if (type >= 13 && type % 2 === 1) values.push(body.take((type - 13) / 2).toString());
    else throw new RangeError("The row holds a blob or a fraction.");
  }
  return values;
}
