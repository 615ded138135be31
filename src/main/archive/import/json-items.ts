import { messageOf } from "../../../shared/errors";
import { limits } from "../../../shared/limits";
import { importLimits, unusable } from "./sources";

/** One element of the file's list, or why it can't be read. */
export type Item = { line: number } & ({ value: unknown } | { problem: string });

const [quote, backslash, newline] = [0x22, 0x5c, 0x0a];
const wrapper = /^\{(?:[^{}[\]]|\{[^{}[\]]*\})*"(?:conversations|data|items)"\s*:\s*\[$/;

/**
 * Cuts a JSON file into the objects of its list without holding the file: `[…]`, `{"conversations": […]}`, or objects
 * one after another.
 * Each is parsed alone, so a syntax error costs one conversation, where stream-json would lose all that follow.
 */
export class JsonItems {
  private depth = 0;
  /** The depth at which the list's elements stand. */
  private listDepth = 0;
  private inString = false;
  private escaped = false;
  private line = 1;
  private listEnded = false;
  private item?: { line: number; pieces: Buffer[]; bytes: number };

  constructor(private readonly label: string) {}

  *push(chunk: Buffer): Generator<Item> {
    for (let at = 0; at < chunk.length;) {
      const before = at;
      at = this.scan(chunk, at);
      if (this.item && this.depth === this.listDepth && at > before) yield this.parse();
    }
  }

  end(): Item[] {
    if (this.depth === 0 && !this.inString) return [];
    throw unusable(this.label, `is cut off at line ${this.line}. Download the export again.`);
  }

  /** Reads to the end of an element or of the chunk, and returns where it stopped. */
  private scan(chunk: Buffer, from: number): number {
    let [at, start] = [from, from];
    while (at < chunk.length) {
      if (this.inString) {
        at = this.skipString(chunk, at);
        continue;
      }
      const byte = chunk[at++] as number;
      if (byte === quote) this.inString = true;
      else if (byte === newline) this.line++;
      else if (byte === 0x7b || byte === 0x5b) {
        if (this.depth === 0) [this.listDepth, this.listEnded] = [byte === 0x5b ? 1 : 0, false];
        if (this.depth === this.listDepth && !this.listEnded) {
          this.item = { line: this.line, pieces: [], bytes: 0 };
          start = at - 1;
        } else if (this.depth === 1 && this.listDepth === 0 && this.opensList(chunk.subarray(start, at))) {
          [this.item, this.listDepth] = [undefined, 2];
        }
        if (++this.depth > limits.jsonDepth) {
          throw unusable(
            this.label,
            `nests deeper than ${limits.jsonDepth} levels at line ${this.line}, which no export does.`,
          );
        }
      } else if (byte === 0x7d || byte === 0x5d) {
        if (--this.depth < 0) throw this.notJson();
        if (this.depth < this.listDepth) this.listEnded = true;
        if (this.item && this.depth === this.listDepth) break;
      } else if (this.depth === 0 && byte > 0x20 && byte !== 0x2c) throw this.notJson();
    }
    if (this.item) {
      this.item.bytes += at - start;
      if (this.item.bytes > importLimits.conversationBytes) this.item.pieces = [];
      else this.item.pieces.push(chunk.subarray(start, at));
    }
    return at;
  }

  private skipString(chunk: Buffer, from: number): number {
    const first = this.escaped ? from + 1 : from;
    for (let at = first; ; at++) {
      at = chunk.indexOf(quote, at);
      const end = at < 0 ? chunk.length : at;
      let slashes = 0;
      while (end - slashes > first && chunk[end - slashes - 1] === backslash) slashes++;
      this.escaped = at < 0 && slashes % 2 === 1;
      if (at < 0) return end;
      if (slashes % 2 === 0) {
        this.inString = false;
        return at + 1;
      }
    }
  }

  private opensList(latest: Buffer): boolean {
    if (!this.item || this.item.bytes + latest.length > 4096) return false;
    return wrapper.test(Buffer.concat([...this.item.pieces, latest]).toString());
  }

  private parse(): Item {
    const { line, pieces } = this.item ?? { line: this.line, pieces: [] };
    this.item = undefined;
    if (pieces.length === 0) return { line, problem: `it is over ${importLimits.conversationBytes / 2 ** 20} MB` };
    const bytes = pieces.length === 1 ? (pieces[0] as Buffer) : Buffer.concat(pieces);
    try {
      return { line, value: JSON.parse(bytes.toString()) };
    } catch (error) {
      // The parser's message may quote the conversation, and errors are logged.
      return { line, problem: `it is not valid JSON${/ at position \d+/.exec(messageOf(error))?.[0] ?? ""}` };
    }
  }

  private notJson() {
    return unusable(this.label, `is not JSON at line ${this.line}. Give the export as it was downloaded.`);
  }
}
