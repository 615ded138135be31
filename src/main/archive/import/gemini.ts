import Sqlite from "better-sqlite3";
import { hashOf } from "../store/file-store";
import { fields, list, text, time, type Fields } from "./fields";
import { BadConversation, textBlocks, type ImportedConversation, type Message } from "./imported";

/** Takeout lists exchanges, not conversations. Without a link to say otherwise, a pause this long starts a new one. */
const pauseMs = 30 * 60 * 1000;
const otherActivity = /^(Gave feedback|Selected|Used|Created|Cleared|Feedback|Ausgewählt|Verwendet|Erstellt)/i;
const promptPrefix =
  /^(Prompted|Asked|Said|Eingegebener Prompt|Prompt eingegeben|Prompt|Requête|Hiciste la petición|Petición|Has dicho|Instrução|Richiesta|Отправлен запрос|Запрос|送信したメッセージ|已提示|提示|프롬프트)(?:\s*[:：]\s*|\s+|$)/;

interface Exchange {
  conversation: string | null;
  time: number;
  prompt: string;
  html: string;
  /** The names of attached images, as JSON. */
  images: string;
}

export const isTakeout = (item: Fields) => "header" in item && ("time" in item || "products" in item);
export const isGemini = (item: Fields) => /gemini|bard/i.test([item.header, ...list(item.products)].map(text).join());

/** Gathers a file's entries, which come newest first and interleaved, on disk until they can be grouped. */
export class GeminiActivity {
  private readonly spill = new Sqlite("");
  private readonly insert: Sqlite.Statement;

  constructor() {
    this.spill.exec(
      "PRAGMA cache_size = -4000; CREATE TABLE exchanges (conversation, time, prompt, html, images); BEGIN",
    );
    this.insert = this.spill.prepare("INSERT INTO exchanges VALUES (:conversation, :time, :prompt, :html, :images)");
  }

  add(item: Fields): void {
    const title = text(item.title).trim();
    const html = list(item.safeHtmlItem)
      .map((each) => text(fields(each).html))
      .join("");
    if (!isGemini(item) || (!promptPrefix.test(title) && (!html || otherActivity.test(title)))) return;
    const at = time(item.time);
    if (at === null) throw new BadConversation("its time can't be read");
    const links = JSON.stringify([item.titleUrl, item.details, item.subtitles]);
    const conversation = /gemini\.google\.com\/(?:u\/\d+\/)?app\/(?:c_)?([\w-]+)/.exec(links)?.[1] ?? null;
    const attached = [item.imageFile, ...list(item.attachedFiles)].map(text);
    const images = [...new Set(attached.filter((name) => /\.(png|jpe?g|gif|webp|heic)$/i.test(name)))];
    // Takeout puts "Prompted" before each prompt. In an unlisted language it stays, since a guess could cut the prompt.
    this.insert.run({
      conversation,
      time: at,
      prompt: title.replace(promptPrefix, ""),
      html,
      images: JSON.stringify(images),
    });
  }

  /** Reading a conversation is put off, so that one that fails can be skipped. */
  async *conversations(): AsyncGenerator<{ name: string; read: () => ImportedConversation }> {
    const { htmlToMarkdown } = await import("./takeout-html");
    const toEntry = (group: Exchange[]) => ({
      name: `the Gemini activity of ${new Date(group[0]?.time ?? 0).toISOString()}`,
      read: () => toConversation(group, htmlToMarkdown),
    });
    let group: Exchange[] = [];
    const sorted = this.spill.prepare<[], Exchange>("SELECT * FROM exchanges ORDER BY conversation, time, rowid DESC");
    for (const exchange of sorted.iterate()) {
      const last = group.at(-1);
      if (
        last &&
        (last.conversation !== exchange.conversation || (!last.conversation && exchange.time - last.time > pauseMs))
      ) {
        yield toEntry(group);
        group = [];
      }
      if (last?.time !== exchange.time || last.prompt !== exchange.prompt || group.length === 0) group.push(exchange);
    }
    if (group.length > 0) yield toEntry(group);
  }

  close(): void {
    this.spill.close();
  }
}

/** The id is the same for Takeout's HTML and JSON forms, which agree on the prompt and on its time to the second. */
const idOf = ({ time, prompt }: Exchange) =>
  `takeout-${hashOf(`${Math.floor(time / 1000)} ${prompt.normalize().replace(/\s+/g, "")}`).slice(0, 20)}`;

function toConversation(group: Exchange[], toMarkdown: (html: string) => string): ImportedConversation {
  const first = group[0] as Exchange;
  const messages: Message[] = [];
  for (const exchange of group) {
    const images = (JSON.parse(exchange.images) as string[]).map(
      (name) => ({ type: "asset", kind: "image", name }) as const,
    );
    const say = (role: Message["role"], blocks: Message["blocks"]) => {
      const parent = messages.at(-1)?.id ?? null;
      messages.push({ id: String(messages.length), parent, role, siteId: idOf(exchange), time: exchange.time, blocks });
    };
    say("user", [...textBlocks(exchange.prompt), ...images]);
    say("assistant", textBlocks(toMarkdown(exchange.html)));
  }
  return {
    target: "gemini",
    siteId: first.conversation ?? idOf(first),
    url: first.conversation && `https://gemini.google.com/app/${first.conversation}`,
    title: "",
    createdAt: first.time,
    updatedAt: group.at(-1)?.time ?? null,
    messages,
  };
}
