import { realpathSync } from "node:fs";
import { join, sep } from "node:path";
import type { Decoding } from "../../../node/text-file";
import type { Caller } from "../../../shared/caller";
import { BridgeError } from "../../../shared/errors";
import { limits } from "../../../shared/limits";
import type { ParsedParams } from "../../../shared/methods";
import type { Risk } from "../../../shared/methods/method";
import { decodingFor } from "../input-file";
import { findFiles, sourcesOf } from "./find-files";
import { answerFor, type JsonAnswer } from "./json-answer";
import { packFiles, type Packed } from "./pack-files";
import { fillTemplate, type Templates } from "./templates";

type Ingredients = Pick<
  ParsedParams<"ask">,
  "prompt" | "files" | "cwd" | "instructions" | "template" | "params" | "schema" | "encoding" | "attach"
>;
type Reader = Pick<Caller, "progress"> & { permit: (risks: Risk[]) => Promise<void> };

export interface Composed {
  prompt: string;
  packed?: Packed;
  /** For a site whose composer can't take the files: the prompt without them, and the text of a file to attach. */
  bundle?: { prompt: string; name: string; text: string };
  answer?: JsonAnswer;
  /** The template's, for where the caller gives none. */
  targets: string[];
  model?: string;
}

const bundleName = "files.md";
const listedSkips = 5;

export const joinParts = (...parts: (string | undefined)[]) => parts.filter(Boolean).join("\n\n");

/** Puts a prompt together: instructions, the prompt or its template, files, and the request for JSON, in that order. */
export async function compose(given: Ingredients, templates: Templates, reader: Reader): Promise<Composed> {
  const decoding = decodingFor(reader, given.encoding);
  const template = given.template === undefined ? undefined : templates.load(given.template, decoding);
  if (!template && Object.keys(given.params).length > 0)
    throw new BridgeError("E014", "Values were given with -p, but no template. Name one with -T.");
  // Files can stand in for a template's input.
  const hasFiles = given.files.length + given.attach.length > 0;
  const input = given.prompt.trim() === "" ? undefined : given.prompt;
  const defaults = { ...(hasFiles && { input: "" }), ...template?.defaults };
  const filled = template ? fillTemplate({ ...template, defaults }, input, given.params) : undefined;
  if (typeof given.schema === "string") await reader.permit([{ kind: "read_file", path: given.schema }]);
  const answer = answerFor(given.schema ?? template?.schema, decoding);
  const packed = given.files.length > 0 ? await pack(given, decoding, reader) : undefined;

  const text = filled?.prompt.trimEnd() ?? input;
  if (!text && !packed) throw new BridgeError("E014", "The prompt is empty. Give some text to send.");
  const around = (files?: string) =>
    joinParts(given.instructions ?? filled?.instructions, text, files, answer?.request);
  const sections = packed?.files.map(({ section }) => section).join("\n\n");
  const bundled = around(
    packed && `The ${packed.files.length} files are in the attached ${bundleName}, each under its path.`,
  );
  if (bundled.length > limits.promptCharacters)
    throw new BridgeError("E014", `The prompt is over ${limits.promptCharacters} characters. Send part of it with -f.`);
  const bundle = sections === undefined ? undefined : { prompt: bundled, name: bundleName, text: `${sections}\n` };
  return { prompt: around(sections), packed, bundle, answer, targets: template?.targets ?? [], model: template?.model };
}

async function pack({ files: patterns, cwd }: Ingredients, decoding: Decoding, reader: Reader): Promise<Packed> {
  if (cwd === undefined) throw new BridgeError("E014", "`files` are relative to `cwd`, which is missing. Give it too.");
  const sources = sourcesOf(patterns, cwd);
  const reading = (paths: string[]) => reader.permit([...new Set(paths)].map((path) => ({ kind: "read_file", path })));
  await reading(sources.map(({ root }) => root));
  const files = await findFiles(sources, patterns, cwd);
  // A walk follows no links, but the alternatives of `{a,b}` can name one, and `..` can leave the glob's root.
  if (sources.some(({ glob = "" }) => /\{|\.\./.test(glob))) {
    const realPathOf = (path: string) => join(realpathSync.native(path), sep);
    const roots = sources.map(({ root }) => realPathOf(root));
    await reading([...files.values()].filter((file) => !roots.some((root) => realPathOf(file).startsWith(root))));
  }
  const packed = packFiles(files, decoding);
  for (const [reason, words] of [
    ["secret", "as a likely secret"],
    ["binary", "as binary; --attach can send it"],
  ]) {
    const paths = packed.skipped.filter((file) => file.reason === reason).map(({ path }) => path);
    const more = paths.length > listedSkips ? ` and ${paths.length - listedSkips} more` : "";
    if (paths.length > 0)
      reader.progress({
        type: "warning",
        message: `Skipped ${words}: ${paths.slice(0, listedSkips).join(", ")}${more}`,
      });
  }
  if (packed.files.length > 0) return packed;
  throw new BridgeError("E014", "No file is left to send: each was excluded or skipped. Nothing was sent. Check -f.");
}
