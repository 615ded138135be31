import { mentions } from "../../shared/echo";
import { isPlaceholder } from "../../shared/placeholder";
import { saysFailure, saysLimit, wording } from "../../shared/site-wording";
import type { Verdict, Watch } from "./state";
import { timings } from "./timings";
import { stopsMidSentence } from "./unfinished";

/** The longest line that a site shows in place of an answer, and the longest preamble. */
const shortLine = 240;

/** Decides if a reply that seems complete is no answer, or may only be pausing. */
export function judgeFalseEnd(watch: Watch, now: number): Verdict | undefined {
  const { seen, stream, rules } = watch;
  if (rules.origin !== "ours" && !seen.sawSpinner) return undefined;
  const text = seen.reply.at(-1)?.text ?? "";
  const quiet = Math.max(seen.changedAt, seen.busyAt);
  const vouched = stream.vouches || stream.finishedAt !== undefined;
  const after = (wait: number, verdict?: Verdict): Verdict | undefined =>
    now < quiet + wait ? { kind: "wait", until: quiet + wait } : verdict;

  if (text.length < shortLine && !text.includes("```") && !seen.reply.at(-1)?.hasArtifacts) {
    if (isFailureLine(watch, text)) {
      const refused = saysLimit(text) || wording.busyLine.test(text);
      return refused ? { kind: "refused", words: text } : { kind: "cut_short", sign: "error", words: text };
    }
    const { replaced } = seen;
    if (replaced && (wording.withdrawal.test(text) || (!vouched && stopsMidSentence(replaced) && isSentence(text))))
      return after(timings.toolbarFlash, { kind: "cut_short", sign: "retracted", words: text });
    const waits = isPlaceholder(text) ? seen.doneAt === undefined || /^\W*\p{L}+ing\b/u.test(text) : false;
    if ((waits || wording.waiting.test(text)) && !vouched && seen.growths === 0 && !isAskedFor(watch, text))
      return after(timings.placeholder, { kind: "cut_short", sign: "placeholder", words: text });
  }
  if (rules.completion === "stability" || vouched) return undefined;
  // The buttons to choose by may show while the text is still being written.
  if (seen.page.asksPerson) return after(Math.min(rules.stabilityMs, timings.midSentence));
  if (stopsMidSentence(text)) return after(Math.min(rules.stabilityMs, timings.midSentence));
  const unwitnessed = !stream.open && stream.endedAt === undefined && seen.sawSpinner;
  return unwitnessed && text.length < shortLine ? after(timings.toolbarFlash) : undefined;
}

/** Whether the reply is the site's own error message. That shows in one piece, while a model writes word by word. */
function isFailureLine(watch: Watch, text: string): boolean {
  const { seen, stream, rules } = watch;
  if ((seen.growths > 0 && !seen.replaced) || !wording.failureLine.test(text) || isAskedFor(watch, text)) return false;
  if (!stream.vouches && stream.finishedAt === undefined) return true;
  // A fast model's short answer is drawn in one piece too. Some sites do send their own line as the stream.
  const advises = text.split(/\p{Sentence_Terminal}|，/u).filter((part) => part.trim()).length > 1;
  return advises && !saysFailure(rules.prompt ?? "");
}

function isAskedFor({ rules: { prompt = "" } }: Watch, text: string): boolean {
  return mentions(prompt.toLowerCase(), text.toLowerCase()) || /^\W*(translate|repeat|say)\b/i.test(prompt);
}

const isSentence = (text: string) => text.length > 20 && !text.includes("\n") && /\p{Sentence_Terminal}$/u.test(text);
