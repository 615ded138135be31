/** Turns' ids are made from a title less these labels, so this list must not change. Add to `moreLabels`. */
const firstLabels =
  /^(Prompted|Asked|Said|Eingegebener Prompt|Prompt eingegeben|Prompt|Requête|Hiciste la petición|Petición|Has dicho|Instrução|Richiesta|Отправлен запрос|Запрос|送信したメッセージ|已提示|提示|프롬프트)(?:\s*[:：]\s*|\s+|$)/;
const moreLabels = /^(Branched|Live\sPrompt|Added\schat\sfrom\slink)(?:\s*[:：]\s*|\s+|$)/;
const longestLabel = 40;

export const withoutFirstLabels = (title: string) => title.replace(firstLabels, "");

const knownLabelOf = (title: string) => (firstLabels.exec(title) ?? moreLabels.exec(title))?.[0];

/** The title's first word, its first two words, and so on, each with the space or colon that follows it. */
function beginningsOf(title: string): string[] {
  const line = title.slice(0, longestLabel).split("\n")[0] ?? "";
  return Array.from(line.matchAll(/\s*(?::\s+|：\s*)|\s+/g), (gap) => line.slice(0, gap.index + gap[0].length));
}

/**
 * Takeout puts a label such as "Prompted" before each prompt, in the account's language. In a language that we don't
 * list, the label is found from the file itself: it is how the titles begin alike.
 */
export class PromptLabels {
  private readonly counts = new Map<string, number>();
  private readonly beforeReplies = new Set<string>();
  private answered = 0;
  private hasKnown = false;

  note(title: string, answered: boolean): void {
    if (knownLabelOf(title) !== undefined) this.hasKnown = true;
    else {
      if (answered) this.answered++;
      for (const beginning of beginningsOf(title)) {
        this.counts.set(beginning, this.countOf(beginning) + 1);
        if (answered) this.beforeReplies.add(beginning);
      }
    }
  }

  /** The label that this title begins with, if it is that of a prompt. */
  labelOf(title: string): string | undefined {
    const known = knownLabelOf(title);
    const [first, ...longer] = beginningsOf(title);
    if (known !== undefined || !first || !this.beforeReplies.has(first)) return known;
    const count = this.countOf(first);
    const shared = [first, ...longer.filter((beginning) => this.countOf(beginning) === count)];
    // Takeout's HTML ends the label with a no-break space, and many languages end it with a colon.
    const marked = shared.find((beginning) => /\u00a0$|[:：]\s*$/.test(beginning));
    if (marked?.endsWith("\u00a0")) return marked;
    if (this.hasKnown) return undefined;
    if (marked && (marked === first || count > 1)) return marked;
    if (count < 2 || count * 2 <= this.answered) return undefined;
    // A capital more likely begins the prompt than continues the label.
    return shared.findLast((beginning) => !/\s\P{Ll}/u.test(beginning));
  }

  private countOf(beginning: string): number {
    return this.counts.get(beginning) ?? 0;
  }
}
