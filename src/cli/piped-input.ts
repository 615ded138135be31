import { isUtf8 } from "node:buffer";
import { fstatSync } from "node:fs";
import { addAbortSignal } from "node:stream";
import { utf16Encoding } from "../node/utf16";
import { BridgeError } from "../shared/errors";
import { limits } from "../shared/limits";
import type { Run } from "./run";

/** What was piped or redirected into the command; empty for a terminal. */
export async function pipedInput(run: Run): Promise<string> {
  const stats = fstatSync(0);
  if (!stats.isFIFO() && !stats.isFile() && !stats.isSocket()) return "";
  const silence = setTimeout(() => run.warn("Waiting for piped input. If none is coming, add --no-stdin."), 1500);
  const chunks: Buffer[] = [];
  let size = 0;
  try {
    for await (const chunk of addAbortSignal(run.signal, process.stdin) as AsyncIterable<Buffer>) {
      silence.refresh();
      chunks.push(chunk);
      size += chunk.length;
      if (size > limits.promptCharacters * 4) throw tooLong();
    }
  } finally {
    clearTimeout(silence);
  }
  const bytes = Buffer.concat(chunks);
  // Windows PowerShell writes files as UTF-16.
  const utf16 = utf16Encoding(bytes);
  const text = new TextDecoder(utf16 ?? "utf-8").decode(bytes);
  if (text.includes("\0"))
    throw new BridgeError("E014", "The piped input is not text. Send a file with --attach instead.");
  if (text.length > limits.promptCharacters) throw tooLong();
  if (!utf16 && !isUtf8(bytes))
    run.warn("Bytes of the piped input that are not UTF-8 were read as \ufffd. To keep them, convert it with iconv.");
  return text;
}

function tooLong(): BridgeError {
  return new BridgeError(
    "E014",
    `The piped input is over ${limits.promptCharacters} characters. Send it as a file with --attach.`,
  );
}
