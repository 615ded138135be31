import { isAscii } from "node:buffer";
import iconv from "iconv-lite";
import { chooseEncoding } from "../../../node/text-file";
import { BridgeError, messageOf } from "../../../shared/errors";
import { unusable, type SourceFile } from "./sources";

export interface ChunkOptions {
  /** What the person gave as --encoding. */
  encoding?: string;
  /** Gets the size of each piece as it is in the file. */
  onRead: (bytes: number) => void;
  /** Gets the encoding, unless the file is all ASCII. */
  onEncoding: (encoding: string) => void;
}

const sampleBytes = 2 ** 16;

/** A file's bytes as UTF-8 with no byte order mark. Its encoding is chosen where it first goes beyond ASCII. */
export async function* utf8Chunks(
  file: SourceFile,
  { encoding, onRead, onEncoding }: ChunkOptions,
): AsyncGenerator<Buffer> {
  let convert: ((chunk: Buffer) => Buffer) | undefined;
  const held: Buffer[] = [];
  const convertHeld = (whole: boolean) => {
    const bytes = Buffer.concat(held.splice(0));
    // A sample must not end inside a character, in UTF-8 or in UTF-16.
    const end = whole ? bytes.length : bytes.findLastIndex((byte, at) => byte < 0x80 && at % 2 === 1) + 1;
    const chosen = chooseEncoding(bytes.subarray(0, end), encoding);
    onEncoding(chosen);
    const decoder = iconv.getDecoder(chosen);
    convert = chosen === "UTF-8" ? (chunk) => chunk : (chunk) => Buffer.from(decoder.write(chunk));
    return convert(bytes.toString("hex", 0, 3) === "efbbbf" ? bytes.subarray(3) : bytes);
  };
  try {
    for await (const chunk of await file.open()) {
      onRead(chunk.length);
      if (convert) yield convert(chunk);
      else if (held.length === 0 && isAscii(chunk) && !chunk.includes(0)) yield chunk;
      else {
        held.push(chunk);
        // The first chunk doesn't count, since it may leave ASCII only at its very end.
        if (held.slice(1).reduce((sum, { length }) => sum + length, 0) >= sampleBytes) yield convertHeld(false);
      }
    }
    if (held.length > 0) yield convertHeld(true);
  } catch (error) {
    if (error instanceof BridgeError || (error instanceof Error && "syscall" in error)) throw error;
    throw unusable(file.label, `is damaged (${messageOf(error)}). Download the export again.`);
  }
}
