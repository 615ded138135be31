import { gist } from "../../shared/gist";

/** JSON may hold JSON in a string, and a form field may hold either. */
const encodingDepth = 3;
/** A text is a version of the prompt if it begins and ends with this share of it, or this many letters. */
const likeness = { share: 0.6, letters: 200 };
const firstLetters = 8;
const quotedCharacters = 24;

/** Forms send line ends as CRLF, and most sites trim. Neither changes what a prompt says. */
const trimmed = (text: string) =>
  text
    .split("\n")
    .map((line) => line.trimEnd())
    .join("\n")
    .trim();

/** The strings in a request, whatever its format: JSON, socket frames, a query or a form. */
function stringsIn(body: string, depth = encodingDepth): string[] {
  if (depth === 0) return [];
  const literals = (body.match(/"[^"\\]*(?:\\.[^"\\]*)*"/g) ?? []).flatMap((literal) => {
    try {
      return [JSON.parse(literal) as string];
    } catch {
      return [];
    }
  });
  const forms = body.split(" ").filter((word) => /^\??[\w.%[\]-]+=[^"]*$/.test(word));
  const fields = depth === encodingDepth ? forms.flatMap((form) => [...new URLSearchParams(form).values()]) : [];
  const parts = [...body.matchAll(/form-data; name=[^\r]*\r\n\r\n([^]*?)\r\n--/g)].map(([, value = ""]) => value);
  return [...literals, ...fields, ...parts].flatMap((text) => [text, ...stringsIn(text, depth - 1)]);
}

/** How many characters two texts share at their starts, and then at their ends. */
function sharedEnds(a: string, b: string): { start: number; end: number } {
  const most = Math.min(a.length, b.length);
  let [start, end] = [0, 0];
  while (start < most && a[start] === b[start]) start++;
  while (start + end < most && a.at(-1 - end) === b.at(-1 - end)) end++;
  return { start, end };
}

function describe(prompt: string, arrived: string): string {
  const { start } = sharedEnds(prompt, arrived);
  if (start === arrived.length) return `it was cut to ${arrived.length} of its ${prompt.length} characters`;
  const quote = (text: string) =>
    JSON.stringify(text.slice(Math.max(0, start - 8), start + quotedCharacters)).replaceAll("\u00a0", "\\u00a0");
  return `${quote(prompt)} became ${quote(arrived)}`;
}

/** The prompt as the page's requests carried it, or nothing if none can be seen to. */
function carried(prompt: string, bodies: readonly string[]): string | undefined {
  const strings = bodies.flatMap((body) => stringsIn(body)).map(trimmed);
  if ([...bodies, ...strings].some((text) => text.includes(prompt))) return prompt;
  const words = gist(prompt);
  const versions = strings.map((text) => {
    const own = gist(text);
    const { start, end } = sharedEnds(words, own);
    // Only the end of a very long request is kept, and a text that has lost its start that way proves nothing.
    const isVersion = start >= Math.min(words.length, firstLetters) && (own === words || !own.includes(words));
    return { text, own, shared: isVersion ? start + end : 0 };
  });
  const [best] = versions.toSorted((a, b) => b.shared - a.shared || a.text.length - b.text.length);
  if (!best || best.shared < Math.min(words.length * likeness.share, likeness.letters)) return undefined;
  if (best.own === words) return best.text;
  // A few letters are in any request, and a title is the prompt's first words.
  if (best.shared < quotedCharacters || /(…|\.{3})$/.test(best.text)) return undefined;
  // An editor's document is sent as one string for each paragraph.
  const all = versions.map(({ own }) => own).join(" ");
  return prompt.split("\n").every((line) => all.includes(gist(line))) ? undefined : best.text;
}

/** Rendering and folding take characters away. Only backslashes that were added, or other words, show a change. */
function isAltered(prompt: string, echo: string): boolean {
  const escapes = (text: string) => text.match(/\\[\\*_`#[\]<>~]/g)?.length ?? 0;
  if (gist(echo) === gist(prompt)) return escapes(echo) > escapes(prompt);
  const mayBeRendered = /[`$<&[\\]|:\w+:|^\s*\d+[.)] /m.test(prompt);
  if (mayBeRendered || /…|\.{3}/.test(echo)) return false;
  const [sent, shown] = [gist(prompt), gist(echo)];
  const { start, end } = sharedEnds(sent, shown);
  const replaced = start > 0 && end > 3 && start + end < Math.min(sent.length, shown.length);
  return replaced && start + end >= sent.length * likeness.share;
}

/**
 * How the site changed a prompt on sending it, if it can be seen to have. `bodies` are the page's requests since Send.
 * They outrank `echo`, the turn that the prompt became, which shows only a drawing of it.
 */
export function promptChange(prompt: string, bodies: readonly string[], echo: string | undefined): string | undefined {
  const [given, shown] = [trimmed(prompt), trimmed(echo ?? "")];
  const arrived = carried(given, bodies) ?? (isAltered(given, shown) ? shown : given);
  return arrived === given ? undefined : describe(given, arrived);
}
