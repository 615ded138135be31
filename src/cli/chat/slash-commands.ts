import { existsSync, mkdtempSync, rmSync, writeFileSync, readFileSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { BridgeError, systemCode } from "../../shared/errors";
import { sessionText } from "../commands/jobs";
import { counted } from "../commands/archive-output";
import { openInEditor } from "../editor";
import type { Run } from "../run";
import { table } from "../terminal";
import type { Conversation } from "./conversation";
import type { LineEditor } from "./line-editor";

const help = table([
  ["/new", "Start a new conversation in this session"],
  ["/model [NAME]", "Use this model from now on; - stops choosing one"],
  ["/file PATH...", "Send files, folders or globs with the next prompt; - drops them"],
  ["/edit [TEXT]", "Write the next prompt in your editor"],
  ["/save [FILE]", "Save the session as Markdown"],
  ["/help", "Show this"],
  ["/exit", "Leave, as Ctrl-D does"],
  ["", ""],
  ["Alt-Enter", "Start another line, as does a \\ before Enter"],
  ["Up, Down", "Recall earlier prompts"],
  ["Ctrl-C", "Stop the reply, or clear what you have typed"],
  ["//", "Begin a prompt with a slash"],
]);
const listedFiles = 5;

const withHome = (path: string) => path.replace(/^~(?=$|\/)/, homedir);
/** Splits at spaces, apart from those in quotes or after a backslash, which is how terminals type a dropped file. */
const wordsOf = (text: string) =>
  [...text.matchAll(/"([^"]+)"|'([^']+)'|((?:\\ |\S)+)/g)].map(([, double, single, bare = ""]) =>
    withHome(double ?? single ?? bare.replaceAll("\\ ", " ")),
  );

/** What a line that begins with a slash can do. */
export class SlashCommands {
  /** Files that this chat has written, and may therefore write again. */
  private readonly saved = new Set<string>();

  constructor(
    private readonly run: Run,
    private readonly conversation: Conversation,
    private readonly editor: LineEditor,
  ) {}

  /** Carries out the command in this input, if it is one. Returns the prompt to send, if there is one. */
  async promptOf(input: string): Promise<string | undefined> {
    const [, name, rest = ""] = /^\/([a-z]+)(?:[ \t]+(.*))?$/i.exec(input.trimEnd()) ?? [];
    if (name === undefined) return input.replace(/^\/(?=\/[a-z]+(\s|$))/i, "");
    if (name === "edit") return this.edit(rest);
    if (name === "new") await this.startAfresh(rest);
    else if (name === "model") this.model(rest);
    else if (name === "file") await this.file(rest);
    else if (name === "save") await this.save(rest);
    else if (name === "help") this.run.print(help);
    else if (name === "exit" || name === "quit") this.editor.close();
    else throw new BridgeError("E014", `There is no /${name}. See /help, or write //${name} to send it as a prompt.`);
    return undefined;
  }

  private async startAfresh(rest: string): Promise<void> {
    if (rest) throw new BridgeError("E014", "/new takes no text. Enter it alone, and then your prompt.");
    await this.conversation.startAfresh();
    this.run.tick("The next prompt starts a new conversation");
  }

  private model(name: string): void {
    if (name) this.conversation.model = name === "-" ? undefined : name;
    const { model } = this.conversation;
    this.run.print(model ? `Prompts will ask for ${model}.` : "Prompts go to the model that the site has selected.");
  }

  private async file(text: string): Promise<void> {
    if (text === "-") this.conversation.dropFiles();
    const patterns = text === "-" ? [] : text && existsSync(withHome(text)) ? [withHome(text)] : wordsOf(text);
    const paths = await this.conversation.addFiles(patterns);
    const listed = [...paths.slice(0, listedFiles), ...(paths.length > listedFiles ? ["…"] : [])].join(", ");
    this.run.print(
      `The next prompt has ${paths.length > 0 ? `${counted(paths.length, "file")}: ${listed}` : "no files."}`,
    );
  }

  private async save(given: string): Promise<void> {
    const session = await this.conversation.transcript();
    const path = resolve(wordsOf(given).join(" ") || `${session.name.replace(/[/\\]/g, "-")}.md`);
    try {
      writeFileSync(path, `${sessionText(session)}\n`, { flag: this.saved.has(path) ? "w" : "wx" });
    } catch (error) {
      const problem = systemCode(error) === "EEXIST" ? "exists already" : `can't be written (${systemCode(error)})`;
      throw new BridgeError("E010", `${path} ${problem}. Give /save another name.`);
    }
    this.saved.add(path);
    this.run.tick(`Saved ${path}`);
  }

  private edit(draft: string): string | undefined {
    const folder = mkdtempSync(join(tmpdir(), "ai-cli-bridge-prompt-"));
    const path = join(folder, "prompt.md");
    writeFileSync(path, draft);
    // If the editor fails, the file stays, and the error says where.
    this.editor.lend(() => openInEditor(path));
    const prompt = readFileSync(path, "utf8").trimEnd();
    rmSync(folder, { recursive: true, force: true });
    if (!prompt) {
      this.run.note("The prompt is empty, so nothing was sent.");
      return undefined;
    }
    this.run.print(prompt.replace(/^/gm, "… "));
    this.editor.remember(prompt);
    return prompt;
  }
}
