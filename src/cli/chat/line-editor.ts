import { createInterface, emitKeypressEvents, type Interface, type Key } from "node:readline";
import { PassThrough } from "node:stream";

/** Stands for a line break in a recalled prompt, since readline edits one line at a time. */
const lineBreak = "␤";
const historySize = 500;

type Input = { key: Key; text?: string } | { pasted: string };

/** Reads prompts of one or more lines. Keys that are pressed between two reads wait for the next, apart from Ctrl-C. */
export class LineEditor {
  /** Called for Ctrl-C while no prompt is being read. */
  onInterrupt = () => {};
  private readonly history: string[];
  private readonly queue: Input[] = [];
  private paste?: string;
  private reader?: (input: Input) => void;
  private end?: () => void;
  private closed = false;

  /** `history` is the earlier prompts, the latest first. */
  constructor(history: string[]) {
    this.history = history.slice(0, historySize).map(onOneLine);
    emitKeypressEvents(process.stdin);
    process.stdin.on("keypress", (text: string | undefined, key: Key) => this.receive(text, key));
    process.stdin.on("end", () => this.close()).on("error", () => this.close());
    process.on("exit", () => this.close());
    this.holdTerminal(true);
  }

  /** The next prompt, or nothing once the person has left. */
  read(): Promise<string | undefined> {
    if (this.closed) return Promise.resolve(undefined);
    // Keys reach readline through `write`, so that a paste is never taken for key presses.
    const terminal = { input: new PassThrough(), output: process.stdout, terminal: true };
    const editor = createInterface({ ...terminal, history: [...this.history], historySize, prompt: "> " });
    this.end = () => editor.close();
    return new Promise((resolve) => {
      let prompt: string | undefined;
      this.reader = this.edit(editor, (text) => {
        prompt = text;
        editor.close();
      });
      editor.on("close", () => {
        this.reader = this.end = undefined;
        if (prompt === undefined) process.stdout.write("\n");
        resolve(prompt);
      });
      editor.prompt();
      this.feed();
    });
  }

  remember(prompt: string): void {
    if (this.history[0] !== onOneLine(prompt)) this.history.unshift(onOneLine(prompt));
  }

  /** Gives the terminal to another program for a while. */
  lend<Value>(work: () => Value): Value {
    this.holdTerminal(false);
    try {
      return work();
    } finally {
      this.holdTerminal(true);
    }
  }

  close(): void {
    if (this.closed) return;
    this.closed = true;
    this.end?.();
    this.holdTerminal(false);
  }

  private edit(editor: Interface, submit: (text: string) => void): (input: Input) => void {
    let lines: string[] = [];
    let [continuing, recalled, warned] = [false, false, false];
    const breakLine = () => {
      continuing = true;
      editor.write(null, { name: "return" });
      continuing = false;
    };
    const ask = () => {
      editor.setPrompt(lines.length > 0 ? "… " : "> ");
      editor.prompt();
    };
    editor.on("line", (typed) => {
      const line = recalled ? typed.replaceAll(lineBreak, "\n") : typed;
      const escaped = !continuing && line.endsWith("\\");
      lines.push(escaped ? line.slice(0, -1) : line);
      if (continuing || escaped) ask();
      else submit(lines.join("\n"));
    });
    editor.on("SIGINT", () => {
      const empty = lines.length === 0 && editor.line === "";
      if (empty && warned) return editor.close();
      warned = empty;
      editor.write(null, { ctrl: true, name: "e" });
      editor.write(null, { ctrl: true, name: "u" });
      process.stdout.write(empty ? "Press Ctrl-C again, or Ctrl-D, to leave.\n" : "^C\n");
      lines = [];
      ask();
    });
    editor.on("SIGTSTP", () => {
      if (process.platform !== "win32") this.lend(() => process.kill(0, "SIGTSTP"));
      editor.prompt(true);
    });

    return (input) => {
      if ("pasted" in input) {
        for (const [index, line] of input.pasted.split(/\r\n?|\n/).entries()) {
          if (index > 0) breakLine();
          editor.write(line);
        }
        return;
      }
      const { key, text = null } = input;
      recalled ||= key.name === "up" || (key.ctrl === true && key.name === "p");
      if (key.meta && key.name === "return") breakLine();
      else editor.write(text, key);
    };
  }

  private receive(text: string | undefined, key: Key): void {
    if (key.name === "paste-start") this.paste = "";
    else if (key.name === "paste-end") {
      this.queue.push({ pasted: this.paste ?? "" });
      this.paste = undefined;
    } else if (this.paste !== undefined) this.paste += key.sequence ?? "";
    else if (!this.reader && key.ctrl && key.name === "c") {
      this.queue.length = 0;
      this.onInterrupt();
    } else this.queue.push({ key, text });
    this.feed();
  }

  private feed(): void {
    for (let input; this.reader && (input = this.queue.shift());) this.reader(input);
  }

  /** Turns raw keys and bracketed paste on or off. */
  private holdTerminal(held: boolean): void {
    process.stdin.setRawMode(held);
    process.stdout.write(held ? "\x1b[?2004h" : "\x1b[?2004l");
    if (held) process.stdin.resume();
    else process.stdin.pause();
  }
}

const onOneLine = (prompt: string) => prompt.replace(/\r\n?|\n/g, lineBreak).replace(/[^\P{Cc}\t]/gu, "");
