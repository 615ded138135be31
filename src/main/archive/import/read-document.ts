import type { FileStore } from "../store/file-store";
import type { Assets } from "./assets";
import { chatGptId, isChatGpt, readChatGpt } from "./chatgpt";
import { isClaude, readClaude } from "./claude";
import { fields, text } from "./fields";
import { GeminiActivity } from "./gemini";
import { BadConversation, type ImportedConversation } from "./imported";
import { JsonItems, type Item } from "./json-items";
import { unusable, type SourceFile } from "./sources";
import type { Ready } from "./store-imported";
import { isGemini, isTakeout } from "./takeout-entry";
import { utf8Chunks, type ChunkOptions } from "./utf8-chunks";

/** Something in an export that should be a conversation. */
export interface ExportEntry {
  name: string;
  /** A site's export gives messages, and one of ours gives turns. */
  read(files: FileStore): ImportedConversation | Promise<ImportedConversation | Ready>;
}

/** A file whose first entries are all something else is not read to its end. */
const maxUnrecognised = 1000;

async function* itemsOf(file: SourceFile, options: ChunkOptions): AsyncGenerator<Item> {
  let splitter: { push(chunk: Buffer): Iterable<Item>; end(): Iterable<Item> } | undefined;
  for await (const chunk of utf8Chunks(file, options)) {
    splitter ??= /^\s*</.test(chunk.toString("latin1", 0, 1000))
      ? new (await import("./takeout-html")).TakeoutCells(file.label)
      : new JsonItems(file.label);
    yield* splitter.push(chunk);
  }
  if (!splitter) throw unusable(file.label, "is empty. Download the export again.");
  yield* splitter.end();
}

const failing = (name: string, error: unknown): ExportEntry => ({ name, read: () => Promise.reject(error) });

/** The conversations in one file, whichever format its shape shows. Yields nothing for a file of another kind. */
export async function* entriesOf(file: SourceFile, assets: Assets, options: ChunkOptions): AsyncGenerator<ExportEntry> {
  let gemini: GeminiActivity | undefined;
  let known = false;
  let failure: unknown;
  const unrecognised: ExportEntry[] = [];
  try {
    try {
      for await (const item of itemsOf(file, options)) {
        const value = fields("value" in item ? item.value : undefined);
        const place = `line ${item.line} of ${file.label}`;
        const title = (text(value.title) || text(value.name)).slice(0, 60) || text(value.id) || text(value.uuid);
        const name = title ? `"${title}" at ${place}` : `the entry at ${place}`;
        if (isChatGpt(value) || isClaude(value)) {
          known = true;
          const read = async () =>
            isClaude(value) ? readClaude(value) : readChatGpt(value, await assets.libraryOf(chatGptId(value)));
          yield { name, read };
        } else if ("turns" in value && "thread" in value) {
          known = true;
          const { readOwnExport } = await import("./own-export");
          yield { name, read: (files) => readOwnExport(value, (other) => assets.beside(file, other), files) };
        } else if (isTakeout(value)) {
          if (!isGemini(value)) continue;
          known = true;
          try {
            (gemini ??= new GeminiActivity()).add(value);
          } catch (error) {
            yield failing(name, error);
          }
        } else if ("data_files" in value && !known) {
          throw unusable(
            file.label,
            "is only the export's list of links. Download the ZIP files that it names, and import those.",
          );
        } else {
          unrecognised.push(
            failing(name, new BadConversation("problem" in item ? item.problem : "it has no messages")),
          );
          if (!known && unrecognised.length > maxUnrecognised) return;
        }
        if (known) yield* unrecognised.splice(0);
      }
    } catch (error) {
      failure = error;
    }
    if (gemini) yield* gemini.conversations();
    if (failure) throw failure;
  } finally {
    gemini?.close();
  }
}
