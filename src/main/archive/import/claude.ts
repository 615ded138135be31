import { posix } from "node:path";
import { fields, isFields, list, text, time, type Fields } from "./fields";
import { BadConversation, replay, sourceBlock, textBlocks, type ImportedConversation, type Message } from "./imported";

interface Artifact {
  title: string;
  language: string;
  text: string;
  /** An edit couldn't be replayed. */
  partial?: boolean;
}
type Artifacts = ReadonlyMap<string, Artifact>;

export const isClaude = (item: Fields) => "chat_messages" in item;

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

/** Fills in a message, and returns the artifacts as they stand afterwards. */
function readMessage(into: Message, message: Fields, before: Artifacts): Artifacts {
  const content = list(message.content).map((block) =>
    typeof block === "string" ? { type: "text", text: block } : fields(block),
  );
  let artifacts = before;
  const touched = new Map<string, Artifact>();
  const apply = (name: string, input: Fields) => {
    const change = applyTool(name, input, artifacts);
    if (!change) return;
    artifacts = new Map(artifacts).set(...change);
    touched.set(...change);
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
  for (const block of content.length > 0 ? content : [{ type: "text", text: message.text }]) {
    const { type, name, input, thinking, summaries } = block as Fields;
    // Claude's exports gain new block types, so an unknown type that has text is kept as text.
    if (text(block.text) && !/^(injected_|tool_|thinking)/.test(text(type))) {
      texts.push(into.role === "assistant" ? takeTags(withCitations(block)).trim() : text(block.text));
    } else if (type === "thinking") {
      thoughts.push(
        text(thinking) ||
          list(summaries)
            .map((each) => text(fields(each).summary))
            .join("\n"),
      );
    } else if (type === "tool_use" && text(fields(input).artifact_id)) {
      into.blocks.push({
        type: "asset",
        kind: "canvas",
        name: text(fields(input).artifact_id),
        title: text(fields(input).title),
      });
    } else if (type === "tool_use") apply(text(name), fields(input));
  }
  for (const { title, text: source, language, partial } of touched.values()) {
    into.blocks.push(
      source
        ? { ...sourceBlock(title, source, language), partial }
        : { type: "canvas", title, html: "", partial: true },
    );
  }
  for (const { file_name: name, extracted_content: extracted } of list(message.attachments).map(fields)) {
    const language = posix.extname(text(name)).slice(1);
    if (text(extracted)) into.blocks.push(sourceBlock(text(name) || "Pasted text", text(extracted), language));
  }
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
    const role = sender === "assistant" ? sender : sender === "human" || sender === "user" ? "user" : undefined;
    // Older exports give no parents, only the order.
    const parent = text(message.parent_message_uuid) || previous;
    originals.set(
      { id, parent, role, siteId: text(message.uuid), time: time(message.created_at), blocks: [] },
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
