import { randomBytes } from "node:crypto";
import { BridgeError, type Params, type Result } from "../../client";
import { ReplyOutput } from "../reply-output";
import type { Run } from "../run";

export interface ChatOptions extends Pick<Params<"ask">, "session" | "model" | "template" | "timeout" | "encoding"> {
  file?: string[];
  system?: string;
  param?: Record<string, string>;
}

type Session = Result<"sessions.show">;

const namePrefix = "chat-";
const recalledSessions = 10;
/** A longer prompt holds files or a document, which nobody wants on one line. */
const longestRecalled = 4000;

/** A chat's session, and what goes with its next prompt. */
export class Conversation {
  model?: string;
  private files: string[];
  /** Whether the instructions and the template are still to be sent. */
  private opening = true;
  /** The rounds of this run, since the app keeps no text for a target without history. */
  private readonly rounds = new Map<string, Pick<Session["rounds"][number], "prompt" | "replies">>();

  private constructor(
    private readonly run: Run,
    private readonly options: ChatOptions,
    readonly name: string,
    readonly targets: string[],
    /** Whether the app knows the session, which it does from its first prompt on. */
    public exists: boolean,
  ) {
    this.files = options.file ?? [];
    this.model = options.model;
  }

  /** Checks the options, so that a mistake in them shows before anything has been typed. */
  static async start(run: Run, options: ChatOptions): Promise<Conversation> {
    const { session, template, param, encoding, file } = options;
    const parts = { prompt: "?", template, params: param, encoding, files: file, cwd: process.cwd() };
    const preview = (template ?? param ?? file) ? await run.check("ask.preview", parts) : undefined;
    const sessions = await run.callApp("sessions.list", {});
    const known = sessions.find(({ name }) => name === session?.trim());
    const chosen = [run.targets, known?.targets, preview?.targets].find((names) => names?.length);
    const name = known?.name ?? session ?? `${namePrefix}${randomBytes(3).toString("hex")}`;
    const targets = chosen ?? [await currentTarget(run)];
    return new Conversation(run, { ...options, model: options.model ?? preview?.model }, name, targets, Boolean(known));
  }

  async send(prompt: string, signal: AbortSignal): Promise<void> {
    const { run, name: session, targets, model, files } = this;
    const { system, template, param, timeout, encoding } = this.options;
    const opening = this.opening && { instructions: system, template, params: param };
    const params = { ...opening, prompt, session, targets, model, timeout, encoding, files, cwd: process.cwd() };
    await new ReplyOutput(run, {}).show(async ({ stream, onProgress }) => {
      const replies = await run.callApp("ask", { ...params, stream }, { onProgress, signal });
      this.exists = true;
      this.rounds.set(replies[0]?.job_id ?? "", { prompt, replies });
      if (replies.some(({ sent }) => sent)) this.sentWith(replies.filter(({ sent }) => !sent));
      return replies;
    });
  }

  /** Adds files to the next prompt, and returns the paths of all that will go with it. */
  async addFiles(patterns: string[]): Promise<string[]> {
    const files = [...this.files, ...patterns];
    if (files.length === 0) return [];
    const { encoding } = this.options;
    const preview = await this.run.callApp("ask.preview", { prompt: "", files, encoding, cwd: process.cwd() });
    this.files = files;
    return preview.files.map(({ path }) => path);
  }

  dropFiles(): void {
    this.files = [];
  }

  async startAfresh(): Promise<void> {
    if (this.exists) await this.run.callApp("sessions.reset", { name: this.name });
    this.opening = true;
  }

  async transcript(): Promise<Session> {
    if (!this.exists) throw new BridgeError("E014", "There is nothing to save yet. Send a prompt first.");
    const session = await this.run.callApp("sessions.show", { name: this.name });
    const rounds = session.rounds.map((round) => ({
      ...round,
      ...(round.prompt === null && this.rounds.get(round.job_id)),
    }));
    return { ...session, rounds };
  }

  /**
   * The prompts of this session and of recent chats, the latest first. They come from the archive, so there is no
   * second copy to outlive a deleted conversation or to ignore `"history": false`.
   */
  async earlierPrompts(): Promise<string[]> {
    const names = (await this.run.call("sessions.list", {})).map(({ name }) => name);
    const chats = names.filter((name) => name.startsWith(namePrefix) && name !== this.name).slice(0, recalledSessions);
    const wanted = this.exists ? [this.name, ...chats] : chats;
    const sessions = await Promise.all(wanted.map((name) => this.run.call("sessions.show", { name })));
    const rounds = sessions.flatMap((session) => session.rounds.toReversed());
    // Until it quits, the app also remembers the prompts that it didn't archive.
    const archived = rounds.filter(({ replies }) => replies.every(({ conversation_id }) => conversation_id));
    const prompts = archived.flatMap(({ prompt }) => prompt ?? []);
    return [...new Set(prompts.filter((prompt) => prompt.length <= longestRecalled))];
  }

  private sentWith(missed: { target: string }[]): void {
    const { system, template } = this.options;
    if (missed.length > 0 && (this.files.length > 0 || (this.opening && (system ?? template))))
      this.run.warn(
        `${missed.map(({ target }) => target).join(", ")} did not get this prompt's files or instructions. Send them again with /file or /new.`,
      );
    this.files = [];
    this.opening = false;
  }
}

async function currentTarget(run: Run): Promise<string> {
  const { ai_target: target } = await run.call("status", {});
  if (target) return target;
  const names = (await run.call("targets", {})).map(({ name }) => name);
  throw new BridgeError("E014", `A chat needs a target. Choose one or more with -t: ${names.join(", ")}.`);
}
