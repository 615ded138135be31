import type { Block } from "../../shared/content";
import { BridgeError } from "../../shared/errors";
import { windowCall } from "../bridge";
import { fileNameOf } from "../kit/wording";
import { report } from "../shell/shell-store";

/** A block, or a run of code within one: whatever can be previewed, copied and saved. */
export type Piece = Block | { type: "code"; language: string; code: string };
type Picture = Extract<Block, { type: "image" }>;

export function titleOf(piece: Piece): string {
  if (piece.type === "code") return piece.language ? `Code: ${piece.language}` : "Code";
  if (piece.type === "canvas") return piece.title || "Artifact";
  return piece.type === "image" ? piece.alt || "Image" : "Text";
}

export function sourceOf(piece: Exclude<Piece, Picture>): { text: string; language: string } {
  if (piece.type === "code") return { text: piece.code, language: piece.language };
  if (piece.type === "text") return { text: piece.text, language: "markdown" };
  return piece.source ?? { text: piece.html, language: "html" };
}

function decode({ src }: Picture): { type: string; bytes: Uint8Array<ArrayBuffer> } {
  const [, type, base64, body] = /^data:([^;,]*)[^,]*?(;base64)?,(.*)$/s.exec(src) ?? [];
  if (type === undefined || body === undefined) {
    throw new BridgeError("E007", "Only this image's address is known. Save it from the site's own page.");
  }
  const bytes = base64
    ? Uint8Array.from(atob(body), (character) => character.charCodeAt(0))
    : new TextEncoder().encode(decodeURIComponent(body));
  return { type, bytes };
}

// The clipboard takes no other kind of picture than PNG.
async function asPng(picture: Picture): Promise<Blob> {
  decode(picture);
  const image = Object.assign(new Image(), { src: picture.src });
  await image.decode();
  const canvas = new OffscreenCanvas(image.naturalWidth, image.naturalHeight);
  canvas.getContext("2d")?.drawImage(image, 0, 0);
  return canvas.convertToBlob();
}

export async function copyPiece(piece: Piece): Promise<void> {
  if (piece.type === "image") await navigator.clipboard.write([new ClipboardItem({ "image/png": await asPng(piece) })]);
  else await windowCall("copy", sourceOf(piece).text);
}

function fileOf(piece: Piece) {
  const stem = piece.type === "code" ? "code" : titleOf(piece);
  if (piece.type === "image") {
    const { type, bytes } = decode(piece);
    return { name: `${stem}.${type.slice(6)}`, data: bytes };
  }
  const { text, language } = sourceOf(piece);
  return { name: `${stem}.${language}`, data: text };
}

export async function savePiece(piece: Piece): Promise<void> {
  const path = await windowCall("saveFile", fileOf(piece));
  if (path) report({ text: `Saved ${fileNameOf(path)}`, path });
}
