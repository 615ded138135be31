import { gist } from "./gist";

/**
 * How closely a turn's text matches a prompt, from best to worst. Markup and spacing are ignored.
 * - `whole`: it is the prompt, or the prompt beside its attachments' names.
 * - `folded`: it is the start of a long prompt, perhaps followed by a label such as "Show more".
 * - `similar`: it begins as the prompt does and is no longer, as when the site renders the prompt's Markdown.
 * - `mentioned`: the prompt's first words are somewhere in it.
 */
type PromptMatch = "whole" | "folded" | "similar" | "mentioned" | "none";

/** Lengths in letters and digits. */
const lengths = { foldLabel: 12, distinctStart: 48, firstWords: 32 };

/** The one rule for "is this turn our prompt?". Callers differ only in how close a match they need. */
function matchPrompt(text: string, prompt: string, hasFiles = false): PromptMatch {
  const [shown, sent] = [gist(text), gist(prompt)];
  if (shown === sent || (hasFiles && shown.includes(sent))) return "whole";
  const start = shown.slice(0, -lengths.foldLabel);
  if (start.length >= lengths.distinctStart) {
    if (shown.length < sent.length && sent.startsWith(start)) return "folded";
    const beginsAlike = sent.startsWith(start.slice(0, lengths.distinctStart));
    if (beginsAlike && start.length <= sent.length) return "similar";
  }
  return shown.includes(sent.slice(0, lengths.firstWords)) ? "mentioned" : "none";
}

/** Whether a turn is this prompt and nothing else, allowing for rendering, folding and attached files' names. */
export function isEcho(text: string, prompt: string, files: readonly string[] = []): boolean {
  const match = matchPrompt(text, prompt);
  return match === "mentioned" ? files.some((file) => text.includes(file)) : match !== "none";
}

/** Whether a turn holds the start of this prompt, with whatever else the site puts around it. */
export function mentions(text: string, prompt: string): boolean {
  return matchPrompt(text, prompt) !== "none";
}

/**
 * Whether a turn in some conversation is this very prompt. Prompts made from one template begin alike, so all of it has
 * to be there, unless the conversation is known to be the right one and the site may have folded it.
 */
export function showsPrompt(
  text: string,
  { prompt, files }: { prompt: string; files: readonly unknown[] },
  mayBeFolded: boolean,
): boolean {
  const match = matchPrompt(text, prompt, files.length > 0);
  return match === "whole" || (mayBeFolded && match === "folded");
}

const letters = (text: string) => text.replace(/\P{L}+/gu, "");

export type RenderedPrompt = ReturnType<typeof renderedPrompt>;

/**
 * Tests for finding a prompt among a page's elements before any of them is known to be a turn. Rendering it as Markdown
 * removes list numbers, addresses and the names on code fences, so only its letters are compared if it has enough.
 */
export function renderedPrompt(prompt: string) {
  const reduce = letters(prompt).length >= 8 ? letters : gist;
  const whole = reduce(prompt);
  const lines = prompt.split("\n").filter((line) => !/^\s*(```|~~~)/.test(line));
  const pieces = lines.flatMap((line) => line.split(/\]\([^)]*\)|<[^>]*>|\$[^$]*\$/)).map(reduce);
  const start = (pieces.find((piece) => piece.length >= 8) ?? whole).slice(0, 24);
  return {
    /** The prompt is too long to occur in other text by chance. */
    isDistinctive: whole.length >= 8,
    occursIn: (text: string) => reduce(text).includes(start),
    equals: (text: string) => reduce(text) === whole,
    /** Whether the text could be the prompt or a part of it, with nothing added. */
    covers: (text: string) =>
      reduce(text).length <= whole.length && whole.includes(reduce(text).slice(0, start.length)),
    /** By how much the text is longer than the prompt; negative if it is shorter. */
    excessIn: (text: string) => reduce(text).length - whole.length,
  };
}

/** Whether a text is the start of a prompt that ends in an ellipsis, and perhaps a label such as "Show more". */
export function isFoldOf(text: string, prompt: string): boolean {
  const cut = Math.max(text.lastIndexOf("…"), text.lastIndexOf("..."));
  const [start, sent] = [gist(text.slice(0, Math.max(0, cut))), gist(prompt)];
  const isLabel = gist(text.slice(cut)).length <= lengths.foldLabel;
  return isLabel && start.length >= lengths.foldLabel && start.length < sent.length && sent.startsWith(start);
}
