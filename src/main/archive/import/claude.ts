import { posix } from "node:path";
import { fenced } from "../../../shared/conversation/fences";
import { isWorkingStep, widgetBlocks } from "./claude-tools";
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

interface Artifact {
  title: string;
  language: string;
  text: string;
  /** An edit couldn't be replayed. */
  partial?: boolean;
}
type Artifacts = ReadonlyMap<string, Artifact>;

export const isClaude = (item: Fields) => "chat_messages" in item;

/** Those that are not read hold what the model was given to read, and the site's own bookkeeping. */
const knownBlocks =
  /^(|text|voice_note|thinking|redacted_thinking|tool_use|tool_result|injected_.*|token_budget|flag)$/;

const languageOfType = (type: string) =>
  /react/.test(type) ? "jsx" : (/markdown|html|svg|mermaid/.exec(type)?.[0] ?? "text");

function replaced(artifact: Artifact, input: Fields): Artifact {
  const old = text(input.old_str);
  if (!old || !artifact.text.includes(old)) return { ...artifact, partial: true };
  return { ...artifact, text: artifact.text.replace(old, () => text(input.new_str)) };
}

/** The artifact that a tool call leaves, and its key. */
function applyTool(name: string, input: Fields, artifacts: Artifacts): [string, Artifact] | undefined {
  const path = text(input.path);
  const key = path || text(input.id) || text(input.title);
  const before = artifacts.get(key) ?? { title: posix.basename(key), language: "text", text: "" };
  if (name === "create_file") {
    return [key, { title: posix.basename(path), language: posix.extname(path).slice(1), text: text(input.file_text) }];
  }
  if (name === "str_replace") return artifacts.has(key) ? [key, replaced(before, input)] : undefined;
  if (name !== "artifacts" && name !== "create_artifact") return undefined;
  if (input.command === "update") return [key, replaced(before, input)];
  const language = text(input.language) || (input.type ? languageOfType(text(input.type)) : before.language);
  const content = text(input.content);
  return [key, { title: text(input.title) || before.title, language, text: content, partial: !content }];
}

function withCitations(block: Fields): string {
  let body = text(block.text);
  const citations = list(block.citations).map(fields);
  for (const { end_index: end, details } of citations.sort((a, b) => Number(b.end_index) - Number(a.end_index))) {
    const url = text(fields(details).url);
    const host = /^https?:\/\/([^/\s]+)\S*$/.exec(url)?.[1];
    if (host && typeof end === "number") body = `${body.slice(0, end)} ([${host}](${url}))${body.slice(end)}`;
  }
  return body;
}

/** The export has the text that was extracted from some uploads, and only the names of the others. */
function uploadsOf(message: Fields): Message["blocks"] {
  const uploads = [message.attachments, message.files, message.files_v2].flatMap(list).map(fields);
  const extracted = uploads.filter((upload) => text(upload.extracted_content));
  const names = new Set(uploads.map((upload) => text(upload.file_name)).filter(Boolean));
  const texts = extracted.map((upload) => {
    const name = text(upload.file_name);
    names.delete(name);
    return sourceBlock(name || "Pasted text", text(upload.extracted_content), posix.extname(name).slice(1));
  });
  return [
    ...texts,
    ...[...names].map((title) => ({ type: "canvas", kind: "file", title, html: "", partial: true }) as const),
  ];
}

/** Fills in a message, and returns the artifacts as they stand afterwards. */
function readMessage(into: Message, message: Fields, before: Artifacts): Artifacts {
  const content = list(message.content).map((block) =>
    typeof block === "string" ? { type: "text", text: block } : fields(block),
  );
  let artifacts = before;
  const touched = new Map<string, Artifact>();
  const apply = (name: string, input: Fields) => {
    const change = applyTool(name, input, artifacts);
    if (!change) return false;
    artifacts = new Map(artifacts).set(...change);
    touched.set(...change);
    return true;
  };
  const takeTags = (body: string) =>
    body.replace(/<antArtifact\b([^<>]*)>\n?([^]*?)\n?(?:<\/antArtifact>|$)/g, (_, about: string, inner: string) => {
      const input = Object.fromEntries(
        Array.from(about.matchAll(/(\w+)="([^"]*)"/g), ([, key, value]) => [key, value]),
      );
      apply("artifacts", { ...input, id: input.identifier, content: inner });
      return "";
    });

  const [texts, thoughts]: [string[], string[]] = [[], []];
  const others: Message["blocks"] = [];
  const readToolCall = (call: Fields) => {
    const [name, input] = [text(call.name), fields(parsed(call.input))];
    if (text(input.artifact_id)) {
      into.blocks.push({ type: "asset", kind: "canvas", name: text(input.artifact_id), title: text(input.title) });
    } else if (apply(name, input)) return;
    else if (isWorkingStep(call)) thoughts.push(`${name}\n\n${fenced(JSON.stringify(input, null, 2), "json")}`);
    else others.push(...(widgetBlocks(name, input) ?? [unknownBlock(name, call.input ?? call)]));
  };
  for (const block of content.length > 0 ? content : [{ type: "text", text: message.text }]) {
    const { type, thinking, summaries } = block as Fields;
    if (!knownBlocks.test(text(type))) {
      const onlyText = text(block.text) && Object.keys(block).length === 2;
      others.push({ ...unknownBlock(text(type), block), ...(onlyText && { source: undefined }) });
    }
    // Whatever else a block of an unknown type holds, its text belongs to the message.
    if (text(block.text) && !/^(injected_|tool_|thinking)/.test(text(type))) {
      texts.push(into.role === "assistant" ? takeTags(withCitations(block)).trim() : text(block.text));
    } else if (type === "thinking") {
      thoughts.push(
        text(thinking) ||
          list(summaries)
            .map((each) => text(fields(each).summary))
            .join("\n"),
      );
    } else if (type === "tool_use") readToolCall(block);
  }
  for (const { title, text: source, language, partial } of touched.values()) {
    into.blocks.push(
      source
        ? { ...sourceBlock(title, source, language), partial }
        : { type: "canvas", title, html: "", partial: true },
    );
  }
  into.blocks.push(...uploadsOf(message), ...others);
  const names = list(message.files)
    .map((file) => text(fields(file).file_name))
    .join(", ");
  const body =
    texts.filter(Boolean).join("\n\n") || (content.some(({ type }) => type !== "text") ? "" : text(message.text));
  const onlyTags = touched.size > 0 && !texts.some(Boolean);
  into.blocks.unshift(...textBlocks(onlyTags ? "" : body || (names && `[Attached: ${names}]`)));
  into.thinking = thoughts.filter(Boolean).join("\n\n");
  return artifacts;
}

export function readClaude(item: Fields): ImportedConversation {
  if (!Array.isArray(item.chat_messages)) throw new BadConversation('its "chat_messages" is not a list');
  let previous: string | null = null;
  const originals = new Map<Message, Fields>();
  for (const [index, message] of item.chat_messages.filter(isFields).entries()) {
    const id = text(message.uuid) || `#${index}`;
    const sender = text(message.sender).trim().toLowerCase();
    const role = sender === "human" || sender === "user" ? "user" : sender === "system" ? undefined : "assistant";
    const blocks = role === "assistant" && sender !== role ? [unknownBlock(`${sender} message`.trim(), message)] : [];
    const model = text(message.model) || text(item.model);
    // Older exports give no parents, only the order.
    const parent = text(message.parent_message_uuid) || previous;
    originals.set(
      { id, parent, role, model, siteId: text(message.uuid), time: time(message.created_at), blocks },
      message,
    );
    previous = id;
  }
  const messages = [...originals.keys()];
  replay<Message, Artifacts>(messages, new Map(), (message, artifacts) =>
    readMessage(message, fields(originals.get(message)), artifacts),
  );
  const id = text(item.uuid);
  const siteId = id || messages[0]?.siteId;
  if (!siteId) throw new BadConversation("it has no id");
  return {
    target: "claude",
    siteId,
    url: id ? `https://claude.ai/chat/${id}` : null,
    title: text(item.name),
    createdAt: time(item.created_at),
    updatedAt: time(item.updated_at),
    messages,
    current: text(item.current_leaf_message_uuid),
  };
}
