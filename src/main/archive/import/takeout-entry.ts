import { fields, list, text, type Fields } from "./fields";
import { sourceBlock, type AssetBlock, type Message } from "./imported";

/** What we use of one entry of Takeout's My Activity. */
export interface TakeoutEntry {
  header: string;
  title: string;
  /** The reply as HTML. More than one are alternative drafts. */
  replies: string[];
  /** An exchange that was branched from belongs to several conversations. */
  conversations: string[];
  files: AssetBlock[];
  subtitles: string[];
  /** The HTML form writes some spaces of a prompt as no-break spaces. */
  fromHtml: boolean;
}

export const isTakeout = (item: Fields) => "header" in item && ("time" in item || "products" in item);
export const isGemini = (item: Fields) => /gemini|bard/i.test([item.header, ...list(item.products)].map(text).join());

export function readEntry(item: Fields): TakeoutEntry {
  const subtitles = list(item.subtitles).map(fields);
  const links = JSON.stringify([item.titleUrl, item.details, item.subtitles]);
  const ids = links.matchAll(/gemini\.google\.com\/(?:u\/\d+\/)?app\/(?:c_)?([\w-]+)/g);
  const attached = new Set([item.imageFile, ...list(item.attachedFiles)].map(text).filter(Boolean));
  return {
    header: text(item.header),
    title: text(item.title).trim(),
    replies: list(item.safeHtmlItem)
      .map((each) => text(fields(each).html))
      .filter((html) => html.trim()),
    conversations: [...new Set(Array.from(ids, ([, id = ""]) => id))],
    files: [...attached].map((name) => {
      // Takeout adds a hash to a file's name, and a subtitle has the name that it was uploaded under.
      const title = text(subtitles.find(({ url }) => url === name)?.name).replace(/^-\s+/, "") || name;
      return { type: "asset", kind: /\.(png|jpe?g|gif|webp|heic)$/i.test(name) ? "image" : "file", name, title };
    }),
    subtitles: subtitles.map(({ name }) => text(name)).filter((name) => name.trim()),
    fromHtml: item.fromHtml === true,
  };
}

/** "Canvas" is the product's name in every language. */
export function isCanvas({ title, replies, subtitles }: TakeoutEntry): boolean {
  const mayHoldDocument = replies.length === 0 && (subtitles.length > 0 || title.includes("\n"));
  return title.startsWith("Created Gemini Canvas") || (mayHoldDocument && /^.{0,60}Canvas/.test(title));
}

/** A canvas's document, once for each draft of it. The HTML form has it on the lines after its title. */
export function canvasBlocks(entry: TakeoutEntry, toMarkdown: (html: string) => string): Message["blocks"] {
  const [line = "", ...lines] = entry.title.replaceAll("\u00a0", " ").split("\n");
  const title = line.replace(/^Created Gemini Canvas( titled)?/, "").trim() || "Canvas";
  const bodies = [...entry.subtitles, lines.join("\n"), ...entry.replies.map(toMarkdown)].filter((body) => body.trim());
  const documents = [...new Set(bodies)].map((body) =>
    sourceBlock(title, body, /^\s*<(!doctype html|html)\b/i.test(body) ? "html" : "markdown"),
  );
  const blocks = [...documents, ...entry.files];
  return blocks.length > 0 ? blocks : [{ type: "canvas", title, html: "", partial: true }];
}
