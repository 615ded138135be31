import type { Block } from "../../../shared/content";
import { fileOfBlock, fileOfCode, type BlockFile } from "../../../shared/file-names";
import { WordedError } from "../../kit/problem";
import { fileNameOf } from "../../kit/wording";
import { windowCall } from "../../state/bridge";
import { showStatus } from "../../state/status-store";
import { contentText } from "./text";

/** A block, or a run of code within one: whatever can be previewed, copied and saved. */
export type Piece = Block | { type: "code"; language: string; code: string };
type Picture = Extract<Block, { type: "image" }>;

export function titleOf(piece: Piece): string {
  if (piece.type === "code") return piece.language ? contentText.codeIn(piece.language) : contentText.code;
  if (piece.type === "canvas") return piece.title || contentText.artifact;
  return piece.type === "image" ? piece.alt || contentText.image : contentText.text;
}

export function sourceOf(piece: Exclude<Piece, Picture>): { text: string; language: string } {
  if (piece.type === "code") return { text: piece.code, language: piece.language };
  if (piece.type === "text") return { text: piece.text, language: "markdown" };
  return piece.source ?? { text: piece.html, language: "html" };
}

const notCaptured = () => new WordedError(contentText.notCaptured);

function fileOf(piece: Piece): BlockFile {
  const file = piece.type === "code" ? fileOfCode(piece) : fileOfBlock(piece);
  if (file) return file;
  throw notCaptured();
}

// The clipboard takes no other kind of picture than PNG.
async function asPng(picture: Picture): Promise<Blob> {
  const image = Object.assign(new Image(), { src: picture.src });
  await image.decode();
  const canvas = new OffscreenCanvas(image.naturalWidth, image.naturalHeight);
  canvas.getContext("2d")?.drawImage(image, 0, 0);
  return canvas.convertToBlob();
}

export async function copyPiece(piece: Piece): Promise<void> {
  if (piece.type !== "image") return windowCall("copy", sourceOf(piece).text);
  if (!piece.src.startsWith("data:")) throw notCaptured();
  await navigator.clipboard.write([new ClipboardItem({ "image/png": await asPng(piece) })]);
}

export async function savePiece(piece: Piece): Promise<void> {
  const { name, contents } = fileOf(piece);
  const path = await windowCall("saveFile", {
    name,
    data: typeof contents === "string" ? contents : new Uint8Array(contents),
  });
  if (path) showStatus({ text: contentText.saved(fileNameOf(path)), path });
}
