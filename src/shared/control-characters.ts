/** Makes control characters visible, so that text from a site can't move the cursor, retitle a terminal or worse. */
export function showControls(text: string): string {
  return text.replace(/\r(?!\n)|[^\P{Cc}\r\n\t]/gu, (character) => {
    const code = character.charCodeAt(0);
    return code < 0x20 ? String.fromCharCode(0x2400 + code) : "\ufffd";
  });
}

/** Removes the overrides, embeddings and isolates that make text show in another order than it is written in. */
export const withoutDirectionControls = (text: string) => text.replace(/[\u202a-\u202e\u2066-\u2069]/g, "");

/** JSON that a terminal can show and YAML can read. `JSON.stringify` leaves DEL, C1 and direction controls in. */
export function printableJson(value: unknown, indent?: number): string {
  return JSON.stringify(value, null, indent).replace(
    /[\x7f-\x9f\u2028-\u202e\u2066-\u2069\ufffe\uffff]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}
