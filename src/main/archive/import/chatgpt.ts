import type { Block } from "../../../shared/content";
import { fenced } from "../../../shared/conversation/fences";
import { editCanvas, type Document } from "./chatgpt-canvas";
import { addAttachments, addLibraryFiles, analysisResults, blocksOfParts } from "./chatgpt-files";
import { withCitations, withWritings } from "./chatgpt-text";
import { fields, isFields, list, parsed, text, time, type Fields } from "./fields";
import {
  BadConversation,
  replay,
  sourceBlock,
  textBlocks,
  unknownBlock,
  type ImportedConversation,
  type Message,
} from "./imported";

/** What a branch has shown so far. */
interface Shown {
  canvas?: Document;
  /** Several messages in a row can carry the same research report. */
  report?: string;
}

export const isChatGpt = (item: Fields) => "mapping" in item;

const contentTypes = {
  /** An empty type is that of the oldest exports. */
  read: /^(|text|multimodal_text|code|execution_output|thoughts)$/,
  /** What the model was given to read, and the site's notes on its progress. */
  leftOut: /^(reasoning_recap|system_error|tether_.*|sonic_.*|computer_output|citable_code_output)$/,
};

function bodyOf(message: Fields): string {
  const content = fields(message.content);
  const spoken = list(content.parts).map((part) => (isFields(part) ? text(part.text) : text(part)));
  return spoken.filter(Boolean).join("\n\n") || text(content.text) || text(message.content);
}

/** Fills in what the site showed of a message, and returns what its branch has shown by then. */
function readMessage(into: Message, message: Fields, before: Shown): Shown {
  const [content, metadata] = [fields(message.content), fields(message.metadata)];
  const [type, role] = [text(content.content_type), text(fields(message.author).role)];
  if (/^(|system|developer)$/.test(role) || type.endsWith("editable_context")) return before;
  let shown = before;
  if (metadata.is_visually_hidden_from_conversation !== true) {
    into.role = role === "user" ? role : "assistant";
    into.model = text(metadata.model_slug);
    if (role === "user") into.blocks = textBlocks(bodyOf(message) || attachmentNote(metadata));
    else if (role === "assistant") shown = readReply(into, message, before);
    else if (role === "tool") readToolResult(into, message);
    else into.blocks.push(unknownBlock(`${role} message`, message.content ?? null));
    if (!contentTypes.leftOut.test(type)) into.blocks.push(...blocksOfParts(list(content.parts)));
    if (!contentTypes.read.test(type) && !contentTypes.leftOut.test(type))
      into.blocks.push(unknownBlock(type, content));
    addAttachments(into, metadata);
  }
  return metadata.chatgpt_sdk ? readWidget(into, fields(metadata.chatgpt_sdk), shown) : shown;
}

/** Stands for the words of a prompt that has none. */
function attachmentNote(metadata: Fields): string {
  const attached = list(metadata.attachments)
    .map(fields)
    .filter((file) => !text(file.mime_type).startsWith("image/"));
  const names = attached.map((file) => text(file.name)).join(", ");
  return names && `[Attached: ${names}]`;
}

function readReply(into: Message, message: Fields, shown: Shown): Shown {
  const [content, metadata, body] = [fields(message.content), fields(message.metadata), bodyOf(message)];
  const [type, recipient] = [text(content.content_type), text(message.recipient) || "all"];
  if (/^canmore\.(create|update)_textdoc/.test(recipient)) {
    const edited = editCanvas(recipient, body, shown.canvas);
    const lost: Block = { type: "canvas", title: shown.canvas?.title, html: "", partial: true };
    into.blocks = [edited ? sourceBlock(edited.title, edited.text, edited.language) : lost];
    return { ...shown, canvas: edited ?? shown.canvas };
  }
  if (type === "thoughts") {
    const thoughts = list(content.thoughts).map(fields);
    into.thinking = thoughts.map((each) => text(each.content) || text(each.summary)).join("\n\n") || body;
  } else if (recipient.startsWith("python")) into.thinking = body && fenced(body, "python");
  else if (recipient === "all" && !contentTypes.leftOut.test(type)) {
    const markdown = type === "code" ? fenced(body, text(content.language)) : withCitations(body, metadata);
    into.blocks = withWritings(markdown);
    const ending = text(fields(metadata.finish_details).type);
    into.cut = /^(in_progress|finished_partial)/.test(text(message.status)) || /^(interrupted|max_tokens)/.test(ending);
  }
  return shown;
}

function readToolResult(into: Message, message: Fields): void {
  into.blocks = analysisResults(fields(message.metadata));
  if (!text(fields(message.author).name).startsWith("python")) return;
  const output = bodyOf(message).replaceAll("<<ImageDisplayed>>", "").trim();
  into.thinking = output && fenced(output, "");
}

/** A research report is shown by a widget, whose state holds it as a message of its own. */
function readWidget(into: Message, widget: Fields, shown: Shown): Shown {
  const state = parsed(widget.widget_state);
  const message = fields(parsed(fields(state).report_message));
  const report = withCitations(bodyOf(message), fields(message.metadata));
  if (report) {
    if (report === shown.report) return shown;
    into.role ??= "assistant";
    into.blocks.push(sourceBlock(/^#+ +(.+)/.exec(report.trim())?.[1] ?? "Research report", report, "markdown"));
    return { ...shown, report };
  }
  const isUnderWay = isFields(state) && ("plan" in state || Object.keys(state).every((key) => key === "status"));
  if (into.role && state && !isUnderWay) into.blocks.push(unknownBlock("widget_state", state));
  return shown;
}

export const chatGptId = (item: Fields) => text(item.conversation_id) || text(item.id);

export function readChatGpt(item: Fields, library: Fields[]): ImportedConversation {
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
  replay<Message, Shown>(messages, {}, (message, shown) =>
    readMessage(message, fields(fields(mapping[message.id]).message), shown),
  );
  addLibraryFiles(messages, library);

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
