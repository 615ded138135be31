import type { Progress } from "../client";
import { isDisconnection } from "../client/connection-lost";
import { toBridgeError } from "../shared/errors";
import type { Reply } from "../shared/methods/chat";
import { shaped, type Shape } from "./reply-shapes";
import type { Run } from "./run";
import { prepareFolder, saveReply } from "./save-replies";
import type { ReplyScreen } from "./screen/reply-screen";
import { rewrittenWarning, SettledText } from "./settled-text";
import { isTerminal } from "./terminal";

export interface ReplyOptions extends Shape {
  stream?: boolean;
  /** A folder to save the replies in as well. */
  out?: string;
}

/** What a call needs in order to report its progress here. */
interface Reporting {
  stream: boolean;
  onProgress: (update: Progress) => void;
}

/** Prints replies. A terminal gets them rendered as they grow; a pipe gets them at the end, or with `--stream` as they grow. */
export class ReplyOutput {
  private streaming: boolean;
  private screen?: ReplyScreen;
  private readonly settled = new SettledText((added) => this.run.write(added));

  constructor(
    private readonly run: Run,
    private readonly options: ReplyOptions & {
      /** The replies as they grow are not what will be printed, which is JSON or a judge's verdict. */
      awaits?: "json" | "verdict";
      /** The prompt was sent earlier. */
      waiting?: { targets?: string[] };
    },
  ) {
    const stream = Boolean(options.stream) && !options.awaits;
    this.streaming = stream && this.isMarkdown && run.targets.length <= 1 && !this.rendered;
    if (options.out && !run.options.dryRun) prepareFolder(options.out);
    if (stream && !this.streaming && !this.rendered)
      run.note("--stream applies to one target's text, so this prints at the end.");
  }

  private get isMarkdown(): boolean {
    const { code, plain, awaits } = this.options;
    return !code && !plain && awaits !== "json" && !this.run.json;
  }

  private get rendered(): boolean {
    return this.isMarkdown && isTerminal(process.stdout);
  }

  /** Makes the call, and prints its replies. */
  async show(call: (reporting: Reporting) => Promise<Reply[] | undefined>): Promise<void> {
    const { awaits, waiting } = this.options;
    if (this.rendered) {
      const { ReplyScreen } = await import("./screen/reply-screen");
      this.screen = new ReplyScreen(this.run, { streams: !awaits, waiting });
    }
    try {
      const stream = this.streaming || this.rendered;
      const replies = await call({ stream, onProgress: (update) => this.update(update) });
      if (replies) await this.finish(replies);
    } finally {
      this.screen?.close();
    }
  }

  private update(update: Progress): void {
    this.screen?.update(update);
    // A session or a job may have several targets that the command line doesn't show.
    if (update.type === "job" && (update.job.targets?.length ?? 0) > 1 && this.run.targets.length !== 1)
      this.streaming = false;
    if (update.type === "text" && this.streaming) this.settled.update(update.text);
  }

  private async finish(replies: Reply[]): Promise<void> {
    const { run } = this;
    this.settled.stop();
    const shown = await Promise.all(replies.map((reply) => shaped(reply, this.options)));
    // A judge's verdict stands for the replies that it merges. If there is none, they are printed themselves.
    const verdict = shown.filter(({ role, status }) => role === "judge" && status === "complete");
    const printed = verdict.length > 0 ? verdict : shown;
    this.screen?.finish(printed);
    for (const reply of run.json ? [] : printed) {
      if (!this.screen) this.printSource(reply, printed.length === 1);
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

  private printSource(reply: Reply, alone: boolean): void {
    const { run } = this;
    if (this.streaming) this.endStream(reply.text);
    else if (reply.text && alone) run.print(reply.text);
    else if (reply.text)
      run.print(`## ${reply.target}${reply.role ? ` (${reply.role})` : ""}\n\n${reply.text.replace(/\n$/, "")}\n\n`);
  }

  private endStream(whole: string): void {
    const { run, settled } = this;
    const text = settled.continuing(settled.text, whole);
    if (text === undefined) {
      run.write("\n\n");
      run.warn(rewrittenWarning);
      if (whole) run.print(whole);
    } else if (text) run.write((text.endsWith("\n") ? text : `${text}\n`).slice(settled.text.length));
  }
}
