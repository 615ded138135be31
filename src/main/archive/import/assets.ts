import { posix } from "node:path";
import { buffer } from "node:stream/consumers";
import { imageType } from "../../../node/image-type";
import { keepBlock, wellFormed, type KeptBlock } from "../store/blocks";
import type { FileStore } from "../store/file-store";
import { fields, list, text, type Fields } from "./fields";
import { sourceBlock, type AssetBlock } from "./imported";
import { importLimits, type Source, type SourceFile } from "./sources";

/** The other files of the exports being read, by the names that conversations use for them. */
export class Assets {
  private index?: Map<string, SourceFile>;
  private library?: Promise<Fields[]>;

  constructor(private readonly sources: readonly Source[]) {}

  /** An asset that the export lacks becomes a partial block. */
  async load({ kind, name, title }: AssetBlock, files: FileStore): Promise<KeptBlock> {
    const file = this.find(name);
    const bytes = await this.read(file);
    if (kind === "canvas") {
      if (!bytes) return keepBlock({ type: "canvas", title, html: "", partial: true }, files);
      return keepBlock(
        sourceBlock(title ?? "", bytes.toString(), file?.path.endsWith(".md") ? "markdown" : "html"),
        files,
      );
    }
    const image = { type: "image" as const, text: wellFormed(title ?? "") };
    if (!bytes) return { ...image, address: name, partial: true };
    const media_type = (await imageType(bytes)) ?? "application/octet-stream";
    return { ...image, file: files.stage(bytes), media_type };
  }

  /** Generated images that ChatGPT lists apart from their conversation. */
  async generatedIn(conversation: string): Promise<Fields[]> {
    // Looking beside a lone file means listing its folder, which may be huge.
    if (this.sources.every((source) => source.lone)) return [];
    this.library ??= this.read(this.find("library_files.json")).then((bytes) => {
      try {
        const parsed: unknown = JSON.parse(bytes?.toString() ?? "[]");
        return list(fields(parsed).files ?? parsed)
          .map(fields)
          .filter((entry) => entry.image_gen_generation_id);
      } catch {
        return [];
      }
    });
    return (await this.library).filter((entry) => text(entry.origination_thread_id) === conversation);
  }

  private async read(file: SourceFile | undefined): Promise<Buffer | undefined> {
    if (!file || file.size > importLimits.assetBytes) return undefined;
    return file
      .open()
      .then(buffer)
      .catch(() => undefined);
  }

  /** Names are only ever looked up among the export's own files, never used as paths. */
  private find(name: string): SourceFile | undefined {
    if (!this.index) {
      this.index = new Map();
      for (const file of this.sources.flatMap((source) => source.files())) {
        const { base, name: stem } = posix.parse(file.path);
        const fileId = /^file[-_][A-Za-z\d]+/.exec(base)?.[0];
        const artifact = /(?:^|\/)artifacts\/([^/]+)\/(?:page\.md|versions\/[^/]+\/index\.html)$/.exec(file.path)?.[1];
        for (const key of [base, stem, fileId, artifact]) if (key) this.index.set(key, file);
      }
    }
    return this.index.get(name) ?? this.index.get(posix.parse(name).name);
  }
}
