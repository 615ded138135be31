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
