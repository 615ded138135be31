import { differOnlyInMarkup } from "../shared/markdown/wording";
import { isPlaceholder } from "../shared/placeholder";

/**
 * The part of a growing reply that is safe to print. A site redraws its last line as Markdown closes (`**a` turns
 * bold), and an open code block is read with a closing fence that moves, so both are held back.
 */
export function settledPart(text: string): string {
  // Only the last three lines can be unsettled, and a long reply is not split again at every update.
  let cut = text.length;
  for (let lines = 0; lines < 4 && cut > 0; lines++) cut = Math.max(0, text.lastIndexOf("\n", cut - 1));
  return (text.slice(0, cut) + settledLines(text.slice(cut))).trimEnd();
}

function settledLines(text: string): string {
  const lines = text.split("\n");
  if (/^\s*(>\s*)*(`{3,}|~{3,}|\${2})$/.test(lines.at(-1) ?? "")) {
    // The opening fence waits too, until its language has arrived.
    const closed = lines.slice(0, -2);
    return closed.join("\n").trimEnd();
  }
  const last = lines.pop() ?? "";
  const head = lines.join("\n");
  if (!/^\p{L}/u.test(last)) return (/^\s*\|/.test(last) ? head : head.replace(/(^|\n)\|.*$/, "")).trimEnd();
  const plain = /^[^*_`~[!<$\\|&:]*/.exec(last)?.[0] ?? "";
  return `${lines.length > 0 ? `${head}\n` : ""}${plain}`.trimEnd();
}

/** Follows a growing reply, and reports each longer beginning of it that the site is not expected to change. */
export class SettledText {
  /** What has been reported so far. */
  text = "";
  private previous = "";
  private shown = "";
  private pause?: NodeJS.Timeout;

  constructor(private readonly onGrowth: (added: string) => void = () => {}) {}

  update(shown: string): void {
    this.shown = shown;
    const settled = settledPart(shown);
    const confirm = (text: string) => {
      if (!text.startsWith(this.text) || !settled.startsWith(text)) return;
      const added = text.slice(this.text.length);
      this.text = text;
      this.onGrowth(added);
    };
    // Sites replace a placeholder such as "Thinking…", so text counts only once a later update or a pause confirms it.
    confirm(this.previous);
    this.previous = settled;
    this.stop();
    if (!isPlaceholder(shown)) this.pause = setTimeout(() => confirm(settled), 300).unref();
  }

  stop(): void {
    clearTimeout(this.pause);
  }

  /** The finished reply, spelled so that it continues what was printed. Nothing, if the site has rewritten that. */
  continuing(printed: string, whole: string): string | undefined {
    // The finished reply may be the model's own Markdown, spelled differently from the page's, which is partly printed.
    const text = !whole.startsWith(printed) && differOnlyInMarkup(whole, this.shown) ? this.shown : whole;
    return text.startsWith(printed) ? text : undefined;
  }
}

export const rewrittenWarning = "The site rewrote text that was already printed. The whole reply follows.";
