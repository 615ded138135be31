/** Decodes a file as people save them: UTF-8 or UTF-16 with or without a BOM, or else Windows-1252. */
export function decodeText(bytes: Uint8Array): string {
  const [first, second] = bytes;
  const paired = bytes.length % 2 === 0;
  if ((first === 0xff && second === 0xfe) || (paired && first && second === 0))
    return new TextDecoder("utf-16le").decode(bytes);
  if ((first === 0xfe && second === 0xff) || (paired && first === 0 && second))
    return new TextDecoder("utf-16be").decode(bytes);
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    // Without `stream`, some Node releases decode Windows-1252 as Latin-1 and lose its quotes and dashes.
    return new TextDecoder("windows-1252").decode(bytes, { stream: true });
  }
}
