import { showControls } from "../../../shared/control-characters";
import { outlineOf } from "../../../shared/conversation/outline";
import { propertiesOf, titleHeading, turnToMarkdown, type FileLinks } from "../../../shared/conversation/to-markdown";
import { fileOfBlock, type BlockFile } from "../../../shared/file-names";
import type { Conversation } from "../../../shared/methods/archive";
import { hashOf } from "../store/file-store";
import { markerFor, quoteMarkers, writeMarker, type Marker } from "./markers";

export interface Part {
  marker: Marker;
  lines: string[];
}

/** A conversation as its note would be if the person had never touched it. */
export interface RenderedNote {
  id: string;
  /** The lines of its front matter. */
  properties: string[];
  /** The title, the thread's turns, and then their other versions. */
  parts: Part[];
  /** Each is named by its contents, so a file that exists is never written again. */
  files: BlockFile[];
}

export const fileName = (name: string, contents: BlockFile["contents"]) => `${hashOf(contents).slice(0, 8)}-${name}`;

export const headingLines = (title: string) => linesOf(titleHeading(title));

const linesOf = (text: string) => quoteMarkers(showControls(text)).split(/\r?\n/);

/** `filesAt` is the address of the conversation's files, as seen from its note. */
export function renderNote(conversation: Conversation, filesAt: string): RenderedNote {
  const { id, turns } = conversation;
  const files: BlockFile[] = [];
  const links: FileLinks = new Map();
  for (const block of turns.flatMap(({ blocks }) => blocks)) {
    // An artifact that is still being written would leave a file behind for each of its states, so it stays in the note.
    const inline = block.type === "text" || (block.type === "canvas" && block.partial);
    const file = inline ? undefined : fileOfBlock(block);
    if (!file) continue;
    const name = fileName(file.name, file.contents);
    files.push({ name, contents: file.contents });
    links.set(block, [{ name: `${filesAt}/${name}` }]);
  }
  const part = (key: string, lines: string[]): Part => ({ marker: markerFor(id, key, lines), lines });
  const { thread, versions } = outlineOf(conversation);
  const parts = [...thread, ...versions].map(({ turn, heading }) =>
    part(turn.id, linesOf(turnToMarkdown(turn, `## ${heading}`, links))),
  );
  const lastTurn = turns.reduce((last, turn) => (turn.complete ? Math.max(last, Number(turn.id)) : last), 0);
  const properties = [...propertiesOf(conversation), `last_turn: ${lastTurn}`];
  return { id, properties, parts: [part("title", headingLines(conversation.title)), ...parts], files };
}

export const partLines = ({ marker, lines }: Part) => [writeMarker(marker), "", ...lines];

export function noteText({ properties, parts }: RenderedNote): string {
  return `---\n${properties.join("\n")}\n---\n\n${parts.map((part) => partLines(part).join("\n")).join("\n\n")}\n`;
}
