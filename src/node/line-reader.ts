/** Splits a byte stream into lines, however it was cut into chunks. */
export class LineReader {
  private pieces: Buffer[] = [];
  private size = 0;
  private skipping = false;

  /** A line longer than `maxBytes` is reported once, as soon as that is known, and never held in memory. */
  constructor(
    private readonly maxBytes: number,
    private readonly on: { line: (line: string) => void; overflow: () => void },
    private readonly endByte = 10,
  ) {}

  push(chunk: Buffer): void {
    let start = 0;
    for (let end = chunk.indexOf(this.endByte); end !== -1; end = chunk.indexOf(this.endByte, start)) {
      this.keep(chunk.subarray(start, end));
      this.endLine();
      start = end + 1;
    }
    this.keep(chunk.subarray(start));
  }

  /** Ends the current line, as the end of the stream does. */
  endLine(): void {
    const line = Buffer.concat(this.pieces).toString("utf8");
    this.pieces = [];
    this.size = 0;
    this.skipping = false;
    if (line.trim() !== "") this.on.line(line);
  }

  private keep(piece: Buffer): void {
    if (this.skipping) return;
    this.size += piece.length;
    this.pieces.push(piece);
    if (this.size <= this.maxBytes) return;
    this.pieces = [];
    this.skipping = true;
    this.on.overflow();
  }
}
