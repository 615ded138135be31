import type { Progress } from "../../client";
import type { Reply } from "../../shared/methods/chat";
import type { Run } from "../run";
import { rewrittenWarning, SettledText } from "../settled-text";
import { humanDuration, terminalSafe } from "../terminal";
import { MarkdownStream } from "./markdown-stream";

const frameMs = 100;
const spinner = "⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏";
const stateAfter = { sending: "sending", sent: "waiting", text: "replying" };

interface Section {
  state: string;
  settled: SettledText;
  /** Set once its heading has been printed. */
  stream?: MarkdownStream;
  reply?: Reply;
  printed?: boolean;
}

/**
 * Shows a round on a terminal: rendered replies, one after another, above a line with each target's state. The first
 * target to answer is streamed, and the others follow as their turn comes.
 */
export class ReplyScreen {
  private readonly sections = new Map<string, Section>();
  private readonly startedAt = Date.now();
  private readonly timer = setInterval(() => this.draw(), frameMs).unref();
  private headings = false;

  constructor(
    private readonly run: Run,
    /** `streams: false` shows only the states until the round has ended. `waiting` is for a prompt sent earlier. */
    private readonly options: { streams: boolean; waiting?: { targets?: string[] } },
  ) {
    this.draw();
  }

  update(update: Progress): void {
    // Other jobs report their progress in the same line.
    if (update.type === "job" && update.job.kind !== "round") this.stop();
    else if (update.type === "job" && this.sections.size === 0) {
      for (const target of this.options.waiting?.targets ?? update.job.targets ?? []) this.section(target);
    } else if (update.type === "reply" && !update.reply.role) {
      const { reply } = update;
      Object.assign(this.section(reply.target), { reply, state: reply.error ? "failed" : "done" });
    } else if (update.type === "sending" || update.type === "sent" || update.type === "text") {
      const section = this.section(update.target);
      section.state = section.reply ? "judging" : stateAfter[update.type];
      if (update.type === "text" && !section.reply) section.settled.update(update.text);
    }
  }

  /** Prints what is left of these replies. */
  finish(replies: Reply[]): void {
    this.stop();
    this.headings ||= replies.length > 1;
    const pairs = replies.map((reply) => [reply, this.section(titleOf(reply))] as const);
    for (const [reply, section] of pairs.toSorted(([, a], [, b]) => Number(!a.stream) - Number(!b.stream)))
      if (!section.printed) this.printReply(section, reply);
  }

  /** Ends the display. Text that was left in mid-reply is marked as such. */
  close(): void {
    this.stop();
    if ([...this.sections.values()].some(({ stream, printed }) => stream && !printed)) this.markIncomplete();
  }

  private stop(): void {
    clearInterval(this.timer);
    this.run.clearStatus();
  }

  private section(title: string): Section {
    const section = this.sections.get(title) ?? { state: this.firstState, settled: new SettledText() };
    this.sections.set(title, section);
    return section;
  }

  private draw(): void {
    // `wait` isn't told when one of several replies ends, nor whether a judge's verdict will stand for them.
    if (this.options.streams && !(this.options.waiting && this.sections.size > 1)) this.advance();
    const elapsed = Date.now() - this.startedAt;
    const states = [...this.sections].map(([target, { state }]) => `${target}: ${state}`).join(" · ");
    const mark = spinner[Math.floor(elapsed / frameMs) % spinner.length];
    this.run.showStatus(`${mark} ${humanDuration(elapsed / 1000)} · ${states || this.firstState}`);
  }

  private advance(): void {
    this.headings = this.sections.size > 1;
    const waiting = [...this.sections].filter(([, { printed }]) => !printed);
    const next =
      waiting.find(([, { stream }]) => stream) ??
      waiting.find(([, { reply }]) => reply) ??
      waiting.find(([, { settled }]) => settled.text);
    if (!next) return;
    const [title, section] = next;
    if (section.reply) return this.printReply(section, section.reply);
    const stream = (section.stream ??= this.begin(title));
    if (section.settled.text !== stream.source) this.run.printRendered(stream.linesFor(section.settled.text, false));
  }

  private get firstState(): string {
    return this.options.waiting ? "waiting" : "preparing";
  }

  private get width(): number {
    return process.stdout.columns || 80;
  }

  private newStream(): MarkdownStream {
    return new MarkdownStream({ width: this.width, colour: this.run.hasColour(process.stdout) });
  }

  private begin(title: string): MarkdownStream {
    const heading = `━━ ${terminalSafe(title)} `.padEnd(this.width, "━");
    if (this.headings) this.run.printRendered([this.run.painted(heading, "bold", process.stdout)]);
    return this.newStream();
  }

  private printReply(section: Section, reply: Reply): void {
    const { run } = this;
    section.printed = true;
    const stream = section.stream ?? this.begin(titleOf(reply));
    const text = reply.data === undefined ? section.settled.continuing(stream.source, reply.text) : undefined;
    if (reply.data !== undefined) run.print(reply.text);
    else if (text !== undefined) run.printRendered(stream.linesFor(text, true));
    else if (reply.text) {
      run.warn(rewrittenWarning);
      run.printRendered(this.newStream().linesFor(reply.text, true));
    } else if (!reply.error) run.warn("The site took back the text that was printed.");

    if (reply.error && (reply.text || stream.source)) this.markIncomplete();
    else if (reply.error && this.headings) this.mark(`No reply: ${reply.error.code}`);
    if (this.headings) run.printRendered([""]);
  }

  private markIncomplete(): void {
    this.mark("This reply is incomplete");
  }

  private mark(text: string): void {
    this.run.printRendered([this.run.painted(`[${text}]`, "yellow", process.stdout)]);
  }
}

const titleOf = ({ target, role }: Reply) => (role ? `${target} (${role})` : target);
