import { fields, isFields, list, text, type Fields } from "./fields";
import { unknownBlock, type AssetBlock, type Message } from "./imported";

const fileIdOf = (pointer: unknown) => text(pointer).replace(/^[\w-]+:\/\//, "");

/** What a message's parts hold besides text. */
export function blocksOfParts(parts: unknown[]): Message["blocks"] {
  return parts.filter(isFields).flatMap((part): Message["blocks"] => {
    const type = text(part.content_type);
    if (type === "image_asset_pointer") {
      const title = text(fields(fields(part.metadata).dalle).prompt);
      return [{ type: "asset", kind: "image", name: fileIdOf(part.asset_pointer), title }];
    }
    if (/^(audio|real_time_user_audio_video)_asset_pointer$/.test(type)) {
      const pointers = [part, part.audio_asset_pointer, part.video_container_asset_pointer];
      const names = pointers.map((each) => fileIdOf(fields(each).asset_pointer)).filter(Boolean);
      return names.map((name) => ({ type: "asset", kind: "file", name, optional: true }));
    }
    return /^(audio_transcription|text)$/.test(type) || (!type && text(part.text)) ? [] : [unknownBlock(type, part)];
  });
}

/** The charts and tables that the Python tool showed. */
export function analysisResults(metadata: Fields): Message["blocks"] {
  const outputs = list(fields(metadata.aggregate_result).messages).map((output) => text(fields(output).image_url));
  const charts = outputs
    .filter(Boolean)
    .map((url): Message["blocks"][number] =>
      url.startsWith("data:") ? { type: "image", src: url } : { type: "asset", kind: "image", name: fileIdOf(url) },
    );
  const tables = list(metadata.ada_visualizations)
    .map(fields)
    .filter(({ type }) => type === "table")
    .map((table): AssetBlock => {
      return { type: "asset", kind: "file", name: text(table.file_id), title: `${text(table.title) || "Table"}.csv` };
    });
  return [...charts, ...tables];
}

const assetsOf = (message: Message) => message.blocks.filter((block) => block.type === "asset");

/** Adds uploads and long pastes. An uploaded picture is among the message's parts already, but without its name. */
export function addAttachments(message: Message, metadata: Fields): void {
  for (const file of list(metadata.attachments).map(fields)) {
    const [name, title] = [text(file.file_id) || text(file.id) || text(file.name), text(file.name)];
    const shown = assetsOf(message).find((asset) => asset.name === name || asset.name === file.id);
    if (shown) shown.title ||= title;
    else if (name) message.blocks.push({ type: "asset", kind: kindOf(file), name, title });
  }
}

const kindOf = (file: Fields) =>
  file.image_gen_generation_id || text(file.mime_type).startsWith("image/") ? "image" : "file";

/** Adds each file of the library that no message shows to the reply that it came from, or else to the last turn. */
export function addLibraryFiles(messages: Message[], library: Fields[]): void {
  if (library.length === 0) return;
  const shown = messages.filter(({ role }) => role);
  const known = new Set(messages.flatMap(assetsOf).map(({ name }) => name));
  for (const entry of library) {
    const name = text(entry.file_id);
    const origin = shown.find(({ siteId }) => siteId === entry.origination_message_id);
    // The library has a copy of each document that was written inside a reply.
    const isCopy = entry.library_artifact_type === "writing_block" && origin?.blocks.some((it) => it.type === "canvas");
    if (!name || known.has(name) || isCopy) continue;
    known.add(name);
    const reply = shown.find(
      ({ parent, role }) => origin?.role === "user" && parent === origin.id && role === "assistant",
    );
    const block: AssetBlock = { type: "asset", kind: kindOf(entry), name, title: text(entry.file_name) };
    (reply ?? origin ?? shown.at(-1))?.blocks.push(block);
  }
}
