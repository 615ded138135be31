/** Recognises UTF-16 by its byte order mark or, without one, by the zero byte in an ASCII first character. */
export function utf16Encoding(bytes: Uint8Array): "UTF-16LE" | "UTF-16BE" | undefined {
  const [first, second] = bytes;
  const paired = bytes.length % 2 === 0;
  if ((first === 0xff && second === 0xfe) || (paired && first && second === 0)) return "UTF-16LE";
  if ((first === 0xfe && second === 0xff) || (paired && first === 0 && second)) return "UTF-16BE";
  return undefined;
}
