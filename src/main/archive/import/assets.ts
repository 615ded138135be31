import { isUtf8 } from "node:buffer";
import { posix } from "node:path";
import { fileTypeFromBuffer } from "file-type";
import { imageType } from "../../../node/image-type";
import { keepBlock, wellFormed, type KeptBlock } from "../store/blocks";
import type { FileStore } from "../store/file-store";
import { fields, list, parsed, text, type Fields } from "./fields";
import { sourceBlock, type AssetBlock } from "./imported";
import { contentsOf, type Source, type SourceFile } from "./sources";

async function mediaTypeOf(bytes: Buffer): Promise<string> {
  // Given more than the signature, file-type walks a ZIP's entries, which can take gigabytes.
  const type = (await fileTypeFromBuffer(bytes.subarray(0, 16)))?.mime;
  return (type === "application/zip" ? type : await imageType(bytes)) ?? type ?? "application/octet-stream";
}

/** Offers the bytes to the file store, and returns the fields by which a block refers to them. */
export const stagedBytes = async (bytes: Buffer, files: FileStore) => ({
  file: files.stage(bytes),
  media_type: await mediaTypeOf(bytes),
});

/** The other files of the exports being read, by the names that conversations use for them. */
export class Assets {
  private index?: Map<string, SourceFile>;
  private readonly byPath = new Map<Source, Map<string, SourceFile>>();
  private originalNames?: Promise<Fields>;
  private library?: Promise<Map<string, Fields[]>>;
  private readonly libraryAskedFor = new Set<string>();
  private readonly sourceOf = new Map<SourceFile, Source>();

  constructor(private readonly sources: readonly Source[]) {
    for (const source of sources) for (const document of source.documents) this.sourceOf.set(document, source);
  }

  /** An asset that the export lacks becomes a partial block. */
  async load({ kind, name, title }: AssetBlock, files: FileStore): Promise<KeptBlock> {
    const file = this.find(name);
    const bytes = await contentsOf(file);
    if (kind === "canvas") {
      if (!bytes) return keepBlock({ type: "canvas", title, html: "", partial: true }, files);
      return keepBlock(
        sourceBlock(title ?? "", bytes.toString(), file?.path.endsWith(".md") ? "markdown" : "html"),
        files,
      );
    }
    if (kind === "file" && !(bytes && (await mediaTypeOf(bytes)).startsWith("image/")))
      return fileBlock(title || (await this.nameOf(file)) || name, bytes, files);
    const image = { type: "image" as const, text: wellFormed(title ?? "") };
    if (!bytes) return { ...image, address: name, partial: true };
    return { ...image, ...(await stagedBytes(bytes, files)) };
  }

  /** The file of this name in the same folder as a document. */
  beside(document: SourceFile, name: string): SourceFile | undefined {
    const source = this.sourceOf.get(document) as Source;
    if (!this.byPath.has(source)) this.byPath.set(source, new Map(source.files().map((file) => [file.path, file])));
    return this.byPath.get(source)?.get(posix.join(posix.dirname(document.path), name));
  }

  /** The images and documents that ChatGPT lists apart from their conversation. */
  async libraryOf(conversation: string): Promise<Fields[]> {
    this.library ??= this.readList("library_files.json").then((listed) =>
      Map.groupBy(list(fields(listed).files ?? listed).map(fields), (entry) => text(entry.origination_thread_id)),
    );
    if (!conversation) return [];
    this.libraryAskedFor.add(conversation);
    return (await this.library).get(conversation) ?? [];
  }

  /** How many files of ChatGPT's library belong to none of the conversations that were read. */
  async strayLibraryFiles(): Promise<number> {
    const stray = [...((await this.library) ?? [])].filter(([conversation]) => !this.libraryAskedFor.has(conversation));
    return stray.reduce((sum, [, entries]) => sum + entries.length, 0);
  }

  /** ChatGPT calls every file ID.dat, and lists the names that they had. */
  private async nameOf(file: SourceFile | undefined): Promise<string> {
    const { base, name } = posix.parse(file?.path ?? "");
    const names = await (this.originalNames ??= this.readList("conversation_asset_file_names.json").then(fields));
    return posix.basename(text(names[base] ?? names[name])) || base;
  }

  private async readList(name: string): Promise<unknown> {
    // Finding a file beside a lone one means listing its folder, which may be huge.
    if (this.sources.every((source) => source.lone && !source.hasNeighbour?.(name))) return undefined;
    return parsed((await contentsOf(this.find(name)))?.toString());
  }

  /** Names are only ever looked up among the export's own files, never used as paths. */
  private find(name: string): SourceFile | undefined {
    if (!this.index) {
      this.index = new Map();
      // A ZIP comes before those inside it, and its files outrank theirs.
      for (const file of this.sources.toReversed().flatMap((source) => source.files())) {
        const { base, name: stem } = posix.parse(file.path);
        const fileId = /^file[-_][A-Za-z\d]+/.exec(base)?.[0];
        const artifact = /(?:^|\/)artifacts\/([^/]+)\/(?:page\.md|versions\/[^/]+\/index\.html)$/.exec(file.path)?.[1];
        for (const key of [base, stem, fileId, artifact]) if (key) this.index.set(key, file);
      }
    }
    return this.index.get(name) ?? this.index.get(posix.parse(name).name);
  }
}

/** A text file can be read and searched. Any other is kept as its bytes. */
async function fileBlock(title: string, bytes: Buffer | undefined, files: FileStore): Promise<KeptBlock> {
  const block = { type: "canvas", kind: "file", title, html: "" } as const;
  if (!bytes) return keepBlock({ ...block, partial: true }, files);
  if (!isUtf8(bytes) || bytes.includes(0) || (await mediaTypeOf(bytes)) === "application/pdf") {
    return { ...keepBlock(block, files), ...(await stagedBytes(bytes, files)) } as KeptBlock;
  }
  return keepBlock({ ...block, source: { text: bytes.toString(), language: posix.extname(title).slice(1) } }, files);
}
