import { gist } from "./gist";

/** Whether a turn's text is this prompt and nothing else, allowing for rendering, folding and attached files' names. */
export function isEcho(text: string, prompt: string, files: readonly string[] = []): boolean {
  const [shown, sent] = [gist(text), gist(prompt)];
  if (shown === sent) return true;
  if (
    shown.length >= 60 &&
    sent.length >= 60 &&
    shown.slice(0, 48) === sent.slice(0, 48) &&
    shown.length <= sent.length + 12
  )
    return true;
  return files.some((file) => text.includes(file)) && mentions(text, prompt);
}

/** Whether a turn's text holds the start of this prompt, with whatever else the site puts around it. */
export function mentions(text: string, prompt: string): boolean {
  return gist(text).includes(gist(prompt).slice(0, 32));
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
