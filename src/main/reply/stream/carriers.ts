import { gist } from "../../../shared/gist";
import type { PageRequest } from "../../panes/requests";

const known = new WeakMap<PageRequest, { sent: string; prompt: string; carries: boolean }>();

function readable(text: string): string {
  const decoded = text
    .replace(/(?:%[\da-f]{2})+/gi, (escaped) => Buffer.from(escaped.replaceAll("%", ""), "hex").toString())
    .replace(/\\+u([\da-f]{4})/gi, (_, hex: string) => String.fromCharCode(parseInt(hex, 16)))
    .replace(/\\+[nrt]/g, " ");
  return gist(decoded);
}

/** Whether the prompt went out in a request or over a socket, in whatever escapes. */
export function carriesPrompt(request: PageRequest, prompt: string): boolean {
  const { sent } = request;
  const before = known.get(request);
  if (before?.sent === sent && before.prompt === prompt) return before.carries;
  const [letters, body] = [readable(prompt), readable(sent)];
  const carries = letters !== "" && [letters.slice(0, 40), letters.slice(-40)].some((end) => body.includes(end));
  known.set(request, { sent, prompt, carries });
  return carries;
}
