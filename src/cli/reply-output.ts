import type { Progress } from "../client";
import { isDisconnection } from "../client/connection-lost";
import { BridgeError } from "../shared/errors";
import { differOnlyInMarkup } from "../shared/markdown/wording";
import type { Reply } from "../shared/methods/chat";
import { isPlaceholder } from "../shared/placeholder";
import type { Run } from "./run";

export interface ReplyOptions {
  stream?: boolean;
  code?: boolean;
}

/** The code of a text's fenced blocks: all of them, or the Nth, counted from 1. */
export async function codeIn(markdown: string, nth?: number): Promise<string | undefined> {
  const { codeBlocks } = await import("../shared/markdown/code-blocks");
  const blocks = codeBlocks(markdown).map(({ code }) => `${code}\n`);
  if (blocks.length === 0) return undefined;
  if (nth === undefined) return blocks.join("\n");
  const block = blocks[nth - 1];
  if (block === undefined)
    throw new BridgeError("E006", `There is no code block ${nth}. Choose from 1 to ${blocks.length}.`);
  return block;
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
    this.streaming = Boolean(options.stream) && !options.code && !run.json && run.targets.length <= 1;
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
    const shown = this.options.code ? await Promise.all(replies.map(onlyCode)) : replies;
    for (const reply of run.json ? [] : shown) {
      if (this.streams) this.endStream(reply.text);
      else if (reply.text && shown.length === 1) run.print(reply.text);
      else if (reply.text) run.print(`## ${reply.target}\n\n${reply.text.replace(/\n$/, "")}\n\n`);
      const others = reply.blocks.filter(({ type }) => type !== "text").length;
      if (others > 0)
        run.note(
          `${reply.target}'s reply has ${others} artifact or image block${others > 1 ? "s" : ""}; see \`list\` and \`extract\`.`,
        );
    }
    // The first error decides the exit code, which must not invite a retry while another target may have the prompt.
    const sentFirst = shown.toSorted(
      (a, b) => Number(b.sent && isDisconnection(b.error)) - Number(a.sent && isDisconnection(a.error)),
    );
    for (const { error } of sentFirst) if (error) run.fail(error);
    run.result(shown);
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

async function onlyCode(reply: Reply): Promise<Reply> {
  const artifacts = reply.blocks.flatMap((block) =>
    block.type === "canvas" && block.source && block.source.language !== "markdown" ? [block.source.text] : [],
  );
  const code = (await codeIn(reply.text)) ?? artifacts.join("\n");
  if (code || reply.error) return { ...reply, text: code };
  return {
    ...reply,
    text: "",
    error: {
      code: "E007",
      message: `${reply.target}'s reply has no code block. Read it with \`ai-cli-bridge wait ${reply.job_id ?? `-t ${reply.target}`}\`.`,
    },
  };
}
