import type { Block } from "../../../shared/content";
import { printableJson, showControls } from "../../../shared/control-characters";
import { fencesOf } from "../../../shared/conversation/fences";
import { conversationToMarkdown, type FileLinks } from "../../../shared/conversation/to-markdown";
import { BridgeError } from "../../../shared/errors";
import { fileOfBlock, fileOfCode, isLanguage, type BlockFile } from "../../../shared/file-names";
import type { Conversation } from "../../../shared/methods/archive";
import type { ExportOptions } from "../archive";

export interface Problem {
  turn: string;
  problem: string;
}

export interface Rendered {
  files: BlockFile[];
  problems: Problem[];
}

function toJson(conversation: Conversation, links: FileLinks): string {
  const withFiles = (block: Block) => {
    const names = links.get(block)?.flatMap(({ name }) => name ?? []) ?? [];
    if (names.length === 0) return block;
    if (block.type === "text") return { ...block, files: names };
    return { ...block, file: names[0], ...(block.src && { src: names[0] }) };
  };
  const turns = conversation.turns.map((turn) => ({ ...turn, blocks: turn.blocks.map(withFiles) }));
  return `${printableJson({ ...conversation, turns }, 2)}\n`;
}

/** Makes the function that gives a conversation's files. `stem` names its document. */
export async function rendererFor({ format, only, lang }: Pick<ExportOptions, "format" | "only" | "lang">) {
  const toDocument =
    format === "html"
      ? (await import("./to-html")).conversationToHtml
      : { md: conversationToMarkdown, json: toJson }[format];
  const wanted = (type: Block["type"] | "code") => !only?.length || only.includes(type);
  if (lang !== undefined && !wanted("code") && !wanted("canvas"))
    throw new BridgeError("E014", "--lang chooses among code blocks and artifacts. Add `code` or `canvas` to --only.");
  const wantsFile = (block: Block) =>
    wanted(block.type) && (block.type !== "canvas" || isLanguage(block.source?.language ?? "html", lang));

  return (conversation: Conversation, stem: string): Rendered => {
    const { files, problems }: Rendered = { files: [], problems: [] };
    const links: FileLinks = new Map();
    let lacksWanted = false;
    for (const turn of conversation.turns) {
      const report = (problem: string) => problems.push({ turn: turn.id, problem });
      if (turn.after_gap) report("missing: the turns before this one");
      if (!turn.complete) report("partial: the turn was cut short");
      // A turn's id never changes, so neither do its files' names.
      let count = 0;
      const add = ({ name, contents }: BlockFile) => {
        const numbered = `${turn.id.padStart(3, "0")}-${++count}-${name}`;
        files.push({ name: numbered, contents });
        return numbered;
      };
      for (const block of turn.blocks) {
        if (block.type === "text") {
          if (block.partial) report("partial: text");
          const written = fencesOf(block.text).map((fence) => {
            if (wanted("code") && isLanguage(fence.language, lang)) return { fence, name: add(fileOfCode(fence)) };
            count++;
            return { fence };
          });
          links.set(block, written);
          continue;
        }
        const file = fileOfBlock(block);
        if ((!file || block.partial) && (wanted("text") || wantsFile(block))) {
          report(`${file ? "partial" : "missing"}: ${block.type}`);
          lacksWanted = true;
        }
        if (file && wantsFile(block)) links.set(block, [{ name: add(file) }]);
        else count++;
      }
    }
    if (wanted("text"))
      files.unshift({ name: `${stem}.${format}`, contents: showControls(toDocument(conversation, links)) });
    return { files, problems: files.length > 0 || lacksWanted ? problems : [] };
  };
}
