import type { Block } from "./content";

const pairs = (table: string) =>
  new Map(
    table.split(/\s+/).map((entry): [string, string] => [entry.split(":")[0] ?? "", entry.split(":").at(-1) ?? ""]),
  );

/** `language:extension`, or one word where they are the same. */
const languages = pairs(`python:py python3:py py javascript:js node:js js mjs cjs jsx react:jsx typescript:ts ts tsx
  bash:sh shell:sh zsh:sh sh fish powershell:ps1 ps1 batch:bat bat c h c++:cpp cpp hpp c#:cs csharp:cs cs f#:fs fsharp:fs
  objective-c:m objc:m matlab:m java kotlin:kt kt scala groovy swift go golang:go rust:rs rs zig ruby:rb rb php perl:pl
  lua r julia:jl dart haskell:hs hs elixir:ex erlang:erl clojure:clj lisp ocaml:ml solidity:sol asm sql postgresql:sql
  mysql:sql sqlite:sql graphql html htm:html xml svg css scss sass less vue svelte json jsonc jsonl yaml yml toml ini
  csv tsv markdown:md md latex:tex tex mermaid:mmd dot diff patch dockerfile docker:dockerfile makefile:mk cmake
  terraform:tf hcl proto protobuf:proto nginx:conf txt`);
const imageTypes = pairs("png jpeg:jpg jpg gif webp avif bmp tiff heic svg+xml:svg x-icon:ico");

export const extensionOfLanguage = (language: string) => languages.get(language.toLowerCase()) ?? "txt";
const extensionOfImage = (mediaType: string) => imageTypes.get(mediaType.replace("image/", "")) ?? "bin";

/** `py` and `python` are one language. A name that we don't know matches only itself. */
export function isLanguage(language: string, wanted: string | undefined): boolean {
  if (wanted === undefined || language.toLowerCase() === wanted.toLowerCase()) return true;
  const extension = extensionOfLanguage(wanted);
  return extension !== "txt" && extension === extensionOfLanguage(language);
}

/** Lower-case letters, digits and hyphens: legal on every system, and needing no escape in a link. */
export function safeName(text: string | undefined, fallback: string): string {
  const words = (text ?? "").slice(0, 400).normalize("NFC").toLowerCase().replace(/['’]/g, "");
  const joined = words.replace(/[^\p{L}\p{N}\p{M}]+/gu, "-").replace(/^-/, "");
  const name = Array.from(joined).slice(0, 48).join("").replace(/-$/, "");
  return /^(con|prn|aux|nul|(com|lpt)[\d¹²³])$/.test(name) ? `${name}-${fallback}` : name || fallback;
}

export function decodeDataUrl(url: string): { mediaType: string; bytes: Uint8Array } | undefined {
  const [head, parameters = ""] = /^data:([^,]*),/i.exec(url) ?? [];
  if (!head) return undefined;
  const mediaType = /^[\w.+-]+\/[\w.+-]+/.exec(parameters)?.[0].toLowerCase() ?? "application/octet-stream";
  const binary = url
    .slice(head.length)
    .replace(/[\u0080-\uffff]+/g, (text) => encodeURIComponent(text.replace(/\p{Cs}/gu, "")))
    .replace(/%([\da-f]{2})/gi, (_, hex: string) => String.fromCharCode(parseInt(hex, 16)));
  try {
    const decoded = /;base64$/i.test(parameters) ? atob(binary) : binary;
    const bytes = new Uint8Array(decoded.length);
    for (let at = 0; at < decoded.length; at++) bytes[at] = decoded.charCodeAt(at);
    return { mediaType, bytes };
  } catch {
    return undefined;
  }
}
declare function atob(data: string): string;

export interface BlockFile {
  name: string;
  contents: string | Uint8Array;
}

export function fileOfCode({ language, code }: { language: string; code: string }, stem = "code"): BlockFile {
  return { name: `${stem}.${extensionOfLanguage(language)}`, contents: code.endsWith("\n") ? code : `${code}\n` };
}

/** A block as a file, unless its contents are unknown. */
export function fileOfBlock(block: Block): BlockFile | undefined {
  const named = (title: string | undefined, fallback: string, extension: string) =>
    `${safeName(title?.replace(new RegExp(`\\.(${extension}|jpeg)$`, "i"), ""), fallback)}.${extension}`;
  if (block.type === "text") return { name: "message.md", contents: block.text };
  if (block.type === "image") {
    const data = decodeDataUrl(block.src);
    return data && { name: named(block.alt, "image", extensionOfImage(data.mediaType)), contents: data.bytes };
  }
  if (block.src) {
    const data = decodeDataUrl(block.src);
    const extension = /\.([a-z\d]{1,8})$/i.exec(block.title ?? "")?.[1]?.toLowerCase() ?? "bin";
    return data && { name: named(block.title, "file", extension), contents: data.bytes };
  }
  const contents = block.source?.text ?? block.html;
  const extension = block.source ? extensionOfLanguage(block.source.language) : "html";
  return contents ? { name: named(block.title, "artifact", extension), contents } : undefined;
}
