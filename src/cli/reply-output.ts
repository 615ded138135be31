import type { Progress } from "../client";
import { isDisconnection } from "../client/connection-lost";
import { toBridgeError } from "../shared/errors";
import { differOnlyInMarkup } from "../shared/markdown/wording";
import type { Reply } from "../shared/methods/chat";
import { isPlaceholder } from "../shared/placeholder";
import { shaped, type Shape } from "./reply-shapes";
import type { Run } from "./run";
import { prepareFolder, saveReply } from "./save-replies";

export interface ReplyOptions extends Shape {
  stream?: boolean;
  /** A folder to save the replies in as well. */
  out?: string;
}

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

/** Prints replies: whole at the end, or with `--stream` as they grow. */
export class ReplyOutput {
  private streaming: boolean;
  private printed = "";
  private previous = "";
  private shown = "";
  private pause?: NodeJS.Timeout;

  constructor(
    private readonly run: Run,
    private readonly options: ReplyOptions,
  ) {
    this.streaming = Boolean(options.stream) && !options.code && !options.plain && !run.json && run.targets.length <= 1;
    if (options.out && !run.options.dryRun) prepareFolder(options.out);
    if (options.stream && !this.streams) run.note("--stream applies to one target's text, so this prints at the end.");
  }

  get streams(): boolean {
    return this.streaming;
  }

  readonly onProgress = (update: Progress): void => {
    // A session or a job may have several targets that the command line doesn't show.
    if (update.type === "job" && (update.job.targets?.length ?? 0) > 1 && this.run.targets.length !== 1)
      this.streaming = false;
    if (update.type !== "text" || !this.streams) return;
    this.shown = update.text;
    const settled = settledPart(update.text);
    const print = (text: string) => text.startsWith(this.printed) && settled.startsWith(text) && this.append(text);
    // Sites replace a placeholder such as "Thinking…", so text is printed only once a later update or a pause confirms
    // it.
    print(this.previous);
    this.previous = settled;
    clearTimeout(this.pause);
    if (!isPlaceholder(update.text)) this.pause = setTimeout(() => print(settled), 300).unref();
  };

  async finish(replies: Reply[]): Promise<void> {
    const { run } = this;
    clearTimeout(this.pause);
    const shown = await Promise.all(replies.map((reply) => shaped(reply, this.options)));
    // A judge's verdict stands for the replies that it merges. If there is none, they are printed themselves.
    const verdict = shown.filter(({ role, status }) => role === "judge" && status === "complete");
    const printed = verdict.length > 0 ? verdict : shown;
    for (const reply of run.json ? [] : printed) {
      if (this.streams) this.endStream(reply.text);
      else if (reply.text && printed.length === 1) run.print(reply.text);
      else if (reply.text)
        run.print(`## ${reply.target}${reply.role ? ` (${reply.role})` : ""}\n\n${reply.text.replace(/\n$/, "")}\n\n`);
      const others = reply.blocks.filter(({ type }) => type !== "text").length;
      if (others > 0 && !this.options.out)
        run.note(
          `${reply.target}'s reply has ${others} artifact or image block${others > 1 ? "s" : ""}; --out DIR saves ${others > 1 ? "them" : "it"}, or see \`list\` and \`extract\`.`,
        );
    }
    if (this.options.out) this.save(this.options.out, replies);
    // The first error decides the exit code, which must not invite a retry while another target may have the prompt.
    const sentFirst = shown.toSorted(
      (a, b) => Number(b.sent && isDisconnection(b.error)) - Number(a.sent && isDisconnection(a.error)),
    );
    for (const { error } of sentFirst) if (error) run.fail(error);
    run.result(shown);
  }

  private save(folder: string, replies: Reply[]): void {
    const { run } = this;
    try {
      for (const reply of replies) {
        const { paths, missing } = saveReply(folder, reply);
        for (const path of paths) run.tick(`Saved ${path}`);
        const message = `${missing} of the images or artifacts in ${reply.target}'s reply could not be read, so ${folder} lacks them. Look at its pane.`;
        if (missing > 0) run.fail({ code: "E012", message });
      }
    } catch (error) {
      run.fail(toBridgeError(error));
    }
  }

  private append(text: string): void {
    this.run.write(text.slice(this.printed.length));
    this.printed = text;
  }

  private endStream(whole: string): void {
    // The finished reply may be the model's own Markdown, spelled differently from the page's, which is partly printed.
    const text = !whole.startsWith(this.printed) && differOnlyInMarkup(whole, this.shown) ? this.shown : whole;
    if (!text.startsWith(this.printed)) {
      this.run.write("\n\n");
      this.run.warn("The site rewrote text that was already printed. The whole reply follows.");
      this.printed = "";
    }
    if (text) this.append(text.endsWith("\n") ? text : `${text}\n`);
  }
}
