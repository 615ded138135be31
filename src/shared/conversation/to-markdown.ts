import type { Block, Role } from "../content";
import { printableJson, withoutDirectionControls } from "../control-characters";
import type { Conversation, StoredTurn } from "../methods/archive";
import { escapeFalseHeadings } from "./false-headings";
import { fenced, fencesOf, type Fence } from "./fences";
import { canvasWording, notes, outlineOf, type Section } from "./outline";

/** The files written beside the document: for a text block, each fence with its file, if it has one; otherwise the block's own. */
export type FileLinks = Map<Block, { name?: string; fence?: Fence }[]>;

const oneLine = (text: string) =>
  withoutDirectionControls(text)
    .replace(/[\p{Cc}\s]+/gu, " ")
    .trim();
const literal = (text: string) => oneLine(text).replace(/[\\`*_[\]<>#$|~&]/g, "\\$&");

function textToMarkdown(text: string, files: { name?: string; fence?: Fence }[] | undefined): string {
  let [result, from] = ["", 0];
  const entries: { name?: string; fence?: Fence }[] = files ?? fencesOf(text).map((fence) => ({ fence }));
  for (const { name, fence } of entries) {
    if (!fence) continue;
    result += text.slice(from, fence.end);
    // Left open, a fence would swallow every later turn.
    if (fence.missingClose) result += `\n${fence.missingClose}`;
    const blank = fence.indent.trimEnd();
    if (name)
      result += `\n${blank}\n${fence.indent}[${name}](${name})${text[fence.end + 1] === "\n" ? "" : `\n${blank}`}`;
    from = fence.end;
  }
  return (result + text.slice(from)).trimEnd();
}

function blockToMarkdown(block: Block, role: Role, links: FileLinks): string {
  const files = links.get(block);
  const name = files?.[0]?.name;
  const note = block.partial ? `\n\n> ${block.type === "canvas" ? canvasWording(block).partial : notes.block}` : "";
  if (block.type === "text") return escapeFalseHeadings(textToMarkdown(block.text, files), role) + note;
  if (block.type === "image") {
    const alt = literal(block.alt || "Image");
    return name
      ? `![${alt}](${name})`
      : `*[Image${block.alt ? `: ${alt}` : ""}${block.partial ? " (not saved)" : ""}]*`;
  }
  const title = literal(block.title || "Untitled");
  const { label } = canvasWording(block);
  if (name) return `**${label}:** [${title}](${name})${note}`;
  const code = block.source?.text ?? block.html;
  return `**${label}:** ${title}${code ? `\n\n${fenced(code, block.source?.language ?? "html")}` : ""}${note}`;
}

export function turnToMarkdown(turn: StoredTurn, heading: string, links: FileLinks): string {
  const parts = turn.after_gap ? [`> ${notes.gap}`, heading] : [heading];
  if (turn.model) parts.push(`*Model: ${literal(turn.model)}*`);
  if (turn.thinking) parts.push(`> [!note]- Thinking\n${turn.thinking.trim().replace(/^/gm, "> ")}`);
  for (const block of turn.blocks) parts.push(blockToMarkdown(block, turn.role, links));
  if (!turn.complete) parts.push(`> ${notes.cut}`);
  return parts.join("\n\n");
}

export const titleHeading = (title: string) => `# ${literal(title)}`;

/** The lines of a document's front matter. */
export function propertiesOf(conversation: Conversation): string[] {
  const { id, title, target, url, created_at, updated_at, complete } = conversation;
  return [
    `title: ${printableJson(title)}`,
    `id: ${printableJson(id)}`,
    `target: ${printableJson(target)}`,
    ...(url ? [`url: ${printableJson(url)}`] : []),
    ...(created_at ? [`created: ${created_at}`, `updated: ${updated_at}`] : []),
    `complete: ${complete}`,
  ];
}

export function conversationToMarkdown(conversation: Conversation, links: FileLinks = new Map()): string {
  const { thread, versions } = outlineOf(conversation);
  const sections = (list: Section[], level: string) =>
    list.map(({ turn, heading }) => turnToMarkdown(turn, `${level} ${heading}`, links));
  const parts = [
    `---\n${propertiesOf(conversation).join("\n")}\n---`,
    titleHeading(conversation.title),
    ...sections(thread, "##"),
  ];
  if (versions.length > 0) parts.push("## Other versions", ...sections(versions, "###"));
  return `${parts.join("\n\n")}\n`;
}

/** One reply, with its artifacts written out. `withImages` puts each image's bytes in the text too. */
export function blocksToMarkdown(blocks: Block[], { cut = false, withImages = false } = {}): string {
  const links: FileLinks = new Map();
  for (const block of withImages ? blocks : [])
    if (block.type === "image" && block.src.startsWith("data:")) links.set(block, [{ name: block.src }]);
  const parts = blocks.map((block) =>
    block.type === "text" ? textToMarkdown(block.text, undefined) : blockToMarkdown(block, "assistant", links),
  );
  return [...parts, ...(cut ? [`> ${notes.cut}`] : [])].join("\n\n");
}
