import { existsSync, statSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { homedir } from "node:os";
import { addAbortSignal } from "node:stream";
import { BridgeError } from "../shared/errors";
import { limits } from "../shared/limits";
import type { Run } from "./run";

const maxBytes = limits.promptCharacters * 4;
/** As base64, this still fits one message to the app. */
const stdinMegabytes = 40;

/** All that is piped into the command. */
export async function stdinBytes(run: Run): Promise<Buffer> {
  if (process.stdin.isTTY) run.note("Reading from the terminal. End with Ctrl-D.");
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of addAbortSignal(run.signal, process.stdin) as AsyncIterable<Buffer>) {
    chunks.push(chunk);
    if ((size += chunk.length) > stdinMegabytes * 2 ** 20)
      throw new BridgeError("E014", `What came on stdin is over ${stdinMegabytes} MB. Split it up.`);
  }
  return Buffer.concat(chunks);
}

/** A file's text with plain line feeds, and without the line break that ends its last line. */
async function textOf(run: Run, path: string, encoding: string | undefined): Promise<string> {
  const name = path === "-" ? "stdin" : path;
  const tooLong = () => new BridgeError("E014", `${name} is too long for a variable. Attach it, or split it up.`);
  if (path !== "-" && statSync(path).size > maxBytes) throw tooLong();
  const bytes = path === "-" ? await stdinBytes(run) : await readFile(path);
  if (bytes.length > maxBytes) throw tooLong();
  const { decodeText } = await import("../node/text-file");
  const text = decodeText(name, bytes, { encoding, warn: (message) => run.warn(message) });
  if (text.includes("\0") || /^(%PDF-|\{\\rtf)/.test(text))
    throw new BridgeError("E014", `${name} is not plain text, so it can't be a variable. Save it as text.`);
  if (path === "-" && text.trim() === "")
    throw new BridgeError("E014", "Nothing came on stdin. Check the command before the pipe.");
  if (text.trim() === "") run.warn(`${name} is empty, so its variable is too.`);
  return text
    .replace(/\r*\n|\r/g, "\n")
    .replace(/^\ufeff+/gm, "")
    .replace(/\n+$/, "");
}

/** `--var` values, with `@FILE` replaced by the file's text, `@-` by stdin, and `@@` by one `@`. */
export async function readVariables(run: Run, given: Record<string, string>, encoding: string | undefined) {
  if (Object.values(given).filter((value) => value === "@-").length > 1)
    throw new BridgeError("E014", "Only one variable can be read from stdin. Put the others in files.");
  const valueOf = async (name: string, value: string) => {
    if (value.startsWith("@@")) return value.slice(1);
    const path = value.slice(1).replace(/^~(?=\/)/, homedir);
    if (!value.startsWith("@") || path === "") return value;
    if (path === "-" || existsSync(path)) return textOf(run, path, encoding);
    const next = `To begin a value with @, write --var ${name}=@@….`;
    // A handle such as @ada is far more likely than a file that has no folder and no extension.
    if (/^\S*(\/|\\)|\.\w{1,5}$/.test(path))
      throw new BridgeError("E014", `${path} does not exist. Check the path. ${next}`);
    run.warn(`No file has the name that follows the @ in --var ${name}, so the value is taken as text. ${next}`);
    return value;
  };
  const values: [string, string][] = [];
  for (const [name, value] of Object.entries(given)) values.push([name, await valueOf(name, value)]);
  return Object.fromEntries(values);
}
