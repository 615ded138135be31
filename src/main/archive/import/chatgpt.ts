import type { Block } from "../../../shared/content";
import { fenced } from "../../../shared/conversation/fences";
import { fields, isFields, list, text, time, type Fields } from "./fields";
import { BadConversation, replay, sourceBlock, textBlocks, type ImportedConversation, type Message } from "./imported";

interface Document {
  title: string;
  language: string;
  text: string;
}

export const isChatGpt = (item: Fields) => "mapping" in item;

const citation = / ?(\ue200[^\ue200\ue201]*\ue201|【\d+(?::\d+)?†[^【】]*】)/g;

function withCitations(body: string, metadata: Fields): string {
  if (!/[\ue200-\ue206【]/.test(body)) return body;
  const references = list(metadata.content_references).map(fields);
  const resolve = (token: string, at: number) => {
    const reference = references.find((each) => each.matched_text === token);
    if (text(reference?.alt)) return text(reference?.alt);
    if (token.startsWith("\ue200entity")) return /^[^[]*\["[^"]*",\s*"([^"]*)"/.exec(token)?.[1] ?? "";
    const older = list(metadata.citations)
      .map(fields)
      .find((each) => each.start_ix === at);
    const source = fields(list(reference?.items)[0] ?? reference ?? older?.metadata);
    const title = text(source.title).replace(/[[\]]/g, "") || "source";
    return /^https?:/.test(text(source.url)) ? `([${title}](${text(source.url)}))` : "";
  };
  return body
    .replace(citation, (whole, token: string, at: number) => {
      const resolved = resolve(token, at + whole.length - token.length);
      return resolved && whole.slice(0, -token.length) + resolved;
    })
    .replace(/[\ue200-\ue206]/g, "");
}

/** Takes `:::writing{…}` documents out of a reply. */
function withWritings(body: string): Block[] {
  if (!body.includes(":::writing")) return textBlocks(body);
  const writings: Block[] = [];
  const rest = body.replace(/^:::writing(\{.*\})?[ \t]*\n([^]*?)\n:::[ \t]*$/gm, (_, about = "", content: string) => {
    writings.push(sourceBlock(/(?:title|subject)="([^"]*)"/.exec(about)?.[1] ?? "Document", content, "markdown"));
    return "";
  });
  return [...textBlocks(rest.trim()), ...writings];
}

/** The canvas after a call to its tool, or undefined if the call can't be replayed. */
function editCanvas(tool: string, call: string, before: Document | undefined): Document | undefined {
  try {
    const input = fields(JSON.parse(call));
    if (tool.endsWith("create_textdoc")) {
      return {
        title: text(input.name),
        language: text(input.type).split("/")[1] ?? "markdown",
        text: text(input.content),
      };
    }
    if (!before) return undefined;
    let body = before.text;
    for (const { pattern, replacement, multiple } of list(input.updates).map(fields)) {
      body = replacePattern(body, text(pattern), text(replacement), multiple === true);
    }
    return { ...before, text: body };
  } catch {
    return undefined;
  }
}

function replacePattern(body: string, pattern: string, replacement: string, everywhere: boolean): string {
  if (pattern === ".*") return replacement;
  const expression = new RegExp(pattern.replace(/^\(\?[sm]+\)/, ""), everywhere ? "gs" : "s");
  // The pattern comes from the file, and some patterns never finish.
  const replaced = withTimeLimit(() =>
    expression.test(body) ? body.replace(expression, () => replacement) : undefined,
  );
  if (replaced === undefined) throw new Error("The edit matches nothing.");
  return replaced;
}

function withTimeLimit<Value>(work: () => Value): Value {
  return process.getBuiltinModule("node:vm").runInNewContext("work()", { work }, { timeout: 500 }) as Value;
}

function imagesOf(parts: unknown[]): Message["blocks"] {
  return parts.flatMap((part) => {
    if (!isFields(part) || part.content_type !== "image_asset_pointer") return [];
    const title = text(fields(fields(part.metadata).dalle).prompt);
    return [{ type: "asset", kind: "image", name: text(part.asset_pointer).replace(/^[\w-]+:\/\//, ""), title }];
  });
}

/** Fills in what the site showed of a message, and returns the canvas as it stands afterwards. */
function readMessage(into: Message, message: Fields, canvas: Document | undefined): Document | undefined {
  const [content, metadata, role] = [fields(message.content), fields(message.metadata), fields(message.author).role];
  const [type, recipient, parts] = [text(content.content_type), text(message.recipient) || "all", list(content.parts)];
  if (metadata.is_visually_hidden_from_conversation === true || type.endsWith("editable_context")) return canvas;
  const spoken = parts.map((part) => (isFields(part) ? text(part.text) : text(part))).filter(Boolean);
  const body = spoken.join("\n\n") || text(content.text) || text(message.content);

  if (role === "user") {
    const attached = list(metadata.attachments)
      .map(fields)
      .filter((file) => !text(file.mime_type).startsWith("image/"));
    const names = attached.map((file) => text(file.name)).join(", ");
    Object.assign(into, {
      role,
      blocks: [...textBlocks(body || (names && `[Attached: ${names}]`)), ...imagesOf(parts)],
    });
    return canvas;
  }
  if (role !== "assistant" && role !== "tool") return canvas;
  into.role = "assistant";
  into.model = text(metadata.model_slug);
  if (role === "tool") into.blocks = imagesOf(parts);
  else if (/^canmore\.(create|update)_textdoc/.test(recipient)) {
    const edited = editCanvas(recipient, body, canvas);
    const lost: Block = { type: "canvas", title: canvas?.title, html: "", partial: true };
    into.blocks = [edited ? sourceBlock(edited.title, edited.text, edited.language) : lost];
    return edited ?? canvas;
  } else if (type === "thoughts") {
    const thoughts = list(content.thoughts).map(fields);
    into.thinking = thoughts.map((each) => text(each.content) || text(each.summary)).join("\n\n") || body;
  } else if (recipient === "all" && !/^(reasoning_recap|tether_|sonic_|system_error)/.test(type)) {
    const markdown = type === "code" ? fenced(body, text(content.language)) : withCitations(body, metadata);
    into.blocks = [...withWritings(markdown), ...imagesOf(parts)];
    const ending = text(fields(metadata.finish_details).type);
    into.cut = /^(in_progress|finished_partial)/.test(text(message.status)) || /^(interrupted|max_tokens)/.test(ending);
  }
  return canvas;
}

export const chatGptId = (item: Fields) => text(item.conversation_id) || text(item.id);

export function readChatGpt(item: Fields, generated: Fields[]): ImportedConversation {
  const { mapping } = item;
  if (!isFields(mapping)) throw new BadConversation('its "mapping" is not a table of messages');
  const nodes = Object.entries(mapping).map(([id, node]) => [id, fields(node)] as const);
  const listedUnder = new Map<string, string>();
  for (const [id, node] of nodes) for (const child of list(node.children)) listedUnder.set(text(child), id);
  const messages = nodes.map(([id, node]): Message => {
    const message = fields(node.message);
    const parent = text(node.parent) || (listedUnder.get(id) ?? null);
    return { id, parent, siteId: text(message.id) || id, time: time(message.create_time), blocks: [] };
  });
  messages.sort((a, b) => (a.time ?? 0) - (b.time ?? 0));
  replay<Message, Document | undefined>(messages, undefined, (message, canvas) =>
    readMessage(message, fields(fields(mapping[message.id]).message), canvas),
  );

  for (const entry of generated) {
    const name = text(entry.file_id);
    if (messages.some(({ blocks }) => blocks.some((block) => block.type === "asset" && block.name === name))) continue;
    const shown = messages.filter(({ role }) => role);
    const origin = shown.find(({ siteId }) => siteId === entry.origination_message_id);
    const reply = shown.find(
      ({ parent, role }) => origin?.role === "user" && parent === origin.id && role === "assistant",
    );
    (reply ?? origin ?? shown.at(-1))?.blocks.push({ type: "asset", kind: "image", name });
  }

  const id = chatGptId(item);
  const siteId = id || messages.find(({ role }) => role)?.siteId;
  if (!siteId) throw new BadConversation("it has no id");
  return {
    target: "chatgpt",
    siteId,
    url: id ? `https://chatgpt.com/c/${id}` : null,
    title: text(item.title),
    createdAt: time(item.create_time),
    updatedAt: time(item.update_time),
    messages,
    current: text(item.current_node),
  };
}
