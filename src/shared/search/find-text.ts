import { otherSpellings, pointRanges, unspaced } from "./spelling";

export type Span = [start: number, end: number];

/** Where something first stands in a text, from an offset on. */
export type Finder = (text: string, from?: number) => Span | undefined;

export const wordCharacter = /[\p{L}\p{N}]/u;
const accents = /[\u0300-\u036f]/g;

/** Finds whole words in any case and with any accents. With `prefix`, the last word may go on. */
export function finderFor(typed: string, prefix: boolean): Finder {
  const characters = Array.from(typed);
  const pattern = new RegExp(typed.replace(/ae|oe|ss|./gisu, patternFor), "gi");
  const [boundedStart, boundedEnd] = [continuesWord(characters[0]), !prefix && continuesWord(characters.at(-1))];
  return (text, from = 0) => {
    pattern.lastIndex = from;
    for (let found = pattern.exec(text); found; found = pattern.exec(text)) {
      const [start, end] = [found.index, pattern.lastIndex];
      const inside = (boundedStart && continuesWord(text[start - 1])) || (boundedEnd && continuesWord(text[end]));
      if (!inside) return [start, end];
      pattern.lastIndex = start + 1;
    }
    return undefined;
  };
}

/** Everything that these find in a text, in order, with overlaps joined. */
export function spansIn(text: string, finders: readonly Finder[]): Span[] {
  const found: Span[] = [];
  for (const find of finders) for (let span = find(text); span; span = find(text, span[1])) found.push(span);
  const joined: Span[] = [];
  for (const span of found.sort((a, b) => a[0] - b[0])) {
    const last = joined.at(-1);
    if (last && span[0] <= last[1]) last[1] = Math.max(last[1], span[1]);
    else joined.push(span);
  }
  return joined;
}

function continuesWord(character: string | undefined): boolean {
  return character !== undefined && wordCharacter.test(character) && !unspaced.test(character);
}

/** In lower case and without accents. */
export const baseOf = (text: string) => text.normalize("NFD").replace(accents, "").toLowerCase();

/** Each Latin letter with its accented forms. Spelled out, because Unicode properties make a pattern slow to compile. */
const latinForms = new Map<string, string>();
for (let code = 0xc0; code <= 0x1eff; code = code === 0x24f ? 0x1e00 : code + 1) {
  const character = String.fromCharCode(code);
  const base = baseOf(character);
  if (/^[a-z]$/.test(base)) latinForms.set(base, (latinForms.get(base) ?? base) + character);
}

const interchangeable = ["'’‘ʼ", '"“”', "-‐‑–"];

const pointed = /[\u05d0-\u05ea\u0620-\u064a]/;

/** For one character, or for a pair that may be written as one. */
function patternFor(character: string): string {
  const others = otherSpellings[baseOf(character)] ?? "";
  if (/^[a-z]{2}$/i.test(character)) return `(?:${Array.from(character, patternFor).join("")}|[${others}])`;
  // Between a phrase's words there may be markup or a line break.
  if (character === " ") return String.raw`[\t-/:-@[-\x60{-\xbf\u2000-\u206f\u3000]+?`;
  const forms = latinForms.get(baseOf(character));
  if (pointed.test(character)) return `[${character}${otherSpellings[character] ?? ""}][${pointRanges}]*`;
  if (forms || others) return String.raw`[${forms ?? character}${others}][\u0300-\u036f]*`;
  const literal = interchangeable.find((set) => set.includes(character));
  // Markdown may put a backslash before punctuation.
  const backslash = /[!-/:-@[\]-`{-~]/.test(character) ? String.raw`\\?` : "";
  return backslash + (literal ? `[${literal}]` : character.replace(/[\\^$.*+?()[\]{}|]/, "\\$&"));
}
