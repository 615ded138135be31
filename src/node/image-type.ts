import { fileTypeFromBuffer } from "file-type";

// SVG is text, so it has no signature for file-type to find.
const svgStart = /^\s*(<\?xml[^>]*>\s*)?(<!--(?:(?!-->)[^])*-->\s*|<!DOCTYPE svg[^>]*>\s*)*<svg\b/;

/** The media type of these bytes, if they are an image. */
export async function imageType(bytes: Buffer): Promise<string | undefined> {
  const mime = (await fileTypeFromBuffer(bytes))?.mime;
  // An animated PNG is a valid PNG, and is saved as one.
  if (mime?.startsWith("image/")) return mime === "image/apng" ? "image/png" : mime;
  return svgStart.test(bytes.toString("utf8", 0, 2048)) ? "image/svg+xml" : undefined;
}
