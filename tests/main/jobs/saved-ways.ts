const utf16 = (text: string) => Buffer.from(`\ufeff${text}`, "utf16le");

/** The ways in which editors and spreadsheets save one text. It may hold é, “ and ” beyond ASCII. */
export const savedWays: Record<string, (text: string) => string | Buffer> = {
  "a BOM": (text) => `\ufeff${text}`,
  "UTF-16": utf16,
  "big-endian UTF-16": (text) => utf16(text).swap16(),
  "Windows-1252": (text) => Buffer.from(text.replaceAll("“", "\x93").replaceAll("”", "\x94"), "latin1"),
  CRLF: (text) => text.replaceAll("\n", "\r\n"),
  CR: (text) => text.replaceAll("\n", "\r"),
  "empty lines around it": (text) => `\n\n${text}\n  \n\n`,
  "a code fence around it": (text) => `\`\`\`text\n${text}\`\`\`\n`,
  "no last line break": (text) => text.trimEnd(),
};
