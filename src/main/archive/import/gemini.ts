import Sqlite from "better-sqlite3";
import { hashOf } from "../store/file-store";
import { time, type Fields } from "./fields";
import { BadConversation, textBlocks, unknownBlock, type ImportedConversation, type Message } from "./imported";
import { canvasBlocks, isCanvas, readEntry, type TakeoutEntry } from "./takeout-entry";
import { PromptLabels, withoutFirstLabels } from "./takeout-labels";

/** Takeout lists exchanges, not conversations. Without a link to say otherwise, a pause this long starts a new one. */
const pauseMs = 30 * 60 * 1000;
/** A canvas can be logged a moment before the prompt that made it. */
const loggedEarlyMs = 5000;
/** Entries that record an action, and hold nothing that was said. */
const feedback = /^(Gave feedback|Selected|Cleared|Feedback|Ausgewählt)/i;
const usage = /^(Used|Verwendet)\b/;

type ToMarkdown = (html: string) => string;

interface Exchange {
  conversation: string | null;
  time: number;
  /** Null for a canvas, or content of an unknown kind, that has no exchange near it. */
  prompt: string | null;
  /** A TakeoutEntry, as JSON. */
  entry: string;
  /** The blocks that other entries add to its reply, as a JSON list of lists. */
  additions: string;
}

/** Gathers a file's entries, which come newest first and interleaved, on disk until they can be grouped. */
export class GeminiActivity {
  private readonly spill = new Sqlite("");
  private readonly insert: Sqlite.Statement;
  /** By header, since that is in the entry's language. */
  private readonly labels = new Map<string, PromptLabels>();
  private readonly bareTitles = new Map<string, number>();
  private count = 0;

  constructor() {
    this.spill.exec(`
      PRAGMA cache_size = -4000;
      CREATE TABLE entries (pk INTEGER PRIMARY KEY, time, entry);
      CREATE TABLE exchanges (conversation, time, prompt, entry INTEGER);
      CREATE INDEX exchanges_by_time ON exchanges (time);
      CREATE TABLE additions (entry INTEGER, blocks);
      CREATE INDEX additions_by_entry ON additions (entry);
      BEGIN`);
    this.insert = this.spill.prepare("INSERT INTO entries VALUES (?, ?, ?)");
  }

  add(item: Fields): void {
    const entry = readEntry(item);
    const { header, title, replies } = entry;
    if (feedback.test(title) || (usage.test(title) && isBare(entry))) return;
    const at = time(item.time);
    if (at === null) throw new BadConversation("its time can't be read");
    if (!this.labels.has(header)) this.labels.set(header, new PromptLabels());
    this.labels.get(header)?.note(title, replies.length > 0);
    if (isBare(entry)) this.bareTitles.set(title, (this.bareTitles.get(title) ?? 0) + 1);
    this.insert.run(++this.count, at, JSON.stringify(entry));
  }

  /** Reading a conversation is put off, so that one that fails can be skipped. */
  async *conversations(): AsyncGenerator<{ name: string; read: () => ImportedConversation }> {
    const { htmlToMarkdown } = await import("./takeout-html");
    this.sortIntoExchanges(htmlToMarkdown);
    const toEntry = (group: Exchange[]) => ({
      name: `the Gemini activity of ${new Date(group[0]?.time ?? 0).toISOString()}`,
      read: () => toConversation(group, htmlToMarkdown),
    });
    let group: Exchange[] = [];
    const sorted = this.spill.prepare<[], Exchange>(`
      SELECT conversation, x.time, prompt, e.entry,
        (SELECT json_group_array(json(blocks)) FROM additions a WHERE a.entry = e.pk) AS additions
      FROM exchanges x JOIN entries e ON e.pk = x.entry ORDER BY conversation, x.time, e.pk DESC`);
    for (const exchange of sorted.iterate()) {
      const last = group.at(-1);
      if (
        last &&
        (last.conversation !== exchange.conversation || (!last.conversation && exchange.time - last.time > pauseMs))
      ) {
        yield toEntry(group);
        group = [];
      }
      // An entry can be listed twice.
      if (last?.time !== exchange.time || last.entry !== exchange.entry || group.length === 0) group.push(exchange);
    }
    if (group.length > 0) yield toEntry(group);
  }

  close(): void {
    this.spill.close();
  }

  /** Takeout doesn't say which exchange a canvas came from, so it goes with the one just before it. */
  private sortIntoExchanges(toMarkdown: ToMarkdown): void {
    const read = this.spill.prepare<[number], { time: number; entry: string }>("SELECT * FROM entries WHERE pk = ?");
    const insert = this.spill.prepare("INSERT INTO exchanges VALUES (?, ?, ?, ?)");
    const entryAt = (pk: number) => {
      const row = read.get(pk) as { time: number; entry: string };
      return { at: row.time, entry: JSON.parse(row.entry) as TakeoutEntry };
    };
    const addExchange = (pk: number, at: number, { conversations }: TakeoutEntry, prompt: string | null) => {
      for (const id of conversations.length > 0 ? conversations : [null]) insert.run(id, at, prompt, pk);
    };

    const others: number[] = [];
    for (let pk = this.count; pk > 0; pk--) {
      const { at, entry } = entryAt(pk);
      const label = entry.title.startsWith("Created Gemini Canvas")
        ? undefined
        : this.labels.get(entry.header)?.labelOf(entry.title);
      if (label !== undefined || (entry.replies.length > 0 && !isCanvas(entry))) {
        addExchange(pk, at, entry, entry.title.slice(label?.length));
      } else if (isCanvas(entry) || !this.isBookkeeping(entry)) others.push(pk);
    }

    const nearest = this.spill.prepare<object, { entry: number }>(`
      SELECT entry FROM exchanges WHERE time BETWEEN :at - ${pauseMs} AND :at + ${loggedEarlyMs}
        AND (:conversation IS NULL OR conversation = :conversation) ORDER BY time DESC LIMIT 1`);
    const add = this.spill.prepare("INSERT INTO additions VALUES (?, ?)");
    for (const pk of others) {
      const { at, entry } = entryAt(pk);
      const { title, subtitles, files } = entry;
      const blocks = isCanvas(entry)
        ? canvasBlocks(entry, toMarkdown)
        : [unknownBlock("activity", { title, subtitles }), ...files];
      const owner = nearest.get({ at, conversation: entry.conversations[0] ?? null });
      if (!owner) addExchange(pk, at, entry, null);
      add.run(owner?.entry ?? pk, JSON.stringify(blocks));
    }
  }

  /** In any language, a title that recurs word for word, or only names the product, is Takeout's own wording. */
  private isBookkeeping(entry: TakeoutEntry): boolean {
    return isBare(entry) && ((this.bareTitles.get(entry.title) ?? 0) > 1 || entry.title.includes(entry.header));
  }
}

const isBare = ({ replies, files, subtitles }: TakeoutEntry) => replies.length + files.length + subtitles.length === 0;

/** The id is the same for Takeout's HTML and JSON forms, which agree on the title and on its time to the second. */
const idOf = (time: number, title: string) =>
  `takeout-${hashOf(`${Math.floor(time / 1000)} ${withoutFirstLabels(title).normalize().replace(/\s+/g, "")}`).slice(0, 20)}`;

function toConversation(group: Exchange[], toMarkdown: ToMarkdown): ImportedConversation {
  const first = group[0] as Exchange;
  const messages: Message[] = [];
  let current: string | undefined;
  for (const exchange of group) {
    const { title, replies, files, fromHtml } = JSON.parse(exchange.entry) as TakeoutEntry;
    const siteId = idOf(exchange.time, title);
    const say = (message: Pick<Message, "role" | "blocks" | "siteId" | "formerText">) => {
      const id = String(messages.length);
      messages.push({ id, parent: current ?? null, time: exchange.time, ...message });
      return id;
    };
    const additions = (JSON.parse(exchange.additions) as Message["blocks"][]).flat();
    if (exchange.prompt === null) {
      current = say({ role: "assistant", siteId, blocks: additions });
      continue;
    }
    const typed = (words: string) => (fromHtml ? words.replaceAll("\u00a0", " ") : words);
    const prompt = [...textBlocks(typed(exchange.prompt)), ...files];
    current = say({ role: "user", siteId, blocks: prompt, formerText: typed(withoutFirstLabels(title)) });

    // Takeout doesn't say which draft the person chose. The thread goes on from the first.
    const [reply = "", ...drafts] = new Set(replies.map(toMarkdown));
    const formerText = replies.length > 1 ? toMarkdown(replies.join("")) : reply;
    const replyId = say({ role: "assistant", siteId, blocks: [...textBlocks(reply), ...additions], formerText });
    drafts.forEach((draft, index) =>
      say({ role: "assistant", siteId: `${siteId}-${index + 2}`, blocks: textBlocks(draft) }),
    );
    current = replyId;
  }
  return {
    target: "gemini",
    siteId: first.conversation ?? (messages[0]?.siteId as string),
    url: first.conversation && `https://gemini.google.com/app/${first.conversation}`,
    title: "",
    createdAt: first.time,
    updatedAt: group.at(-1)?.time ?? null,
    messages,
    current,
  };
}
