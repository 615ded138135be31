import { eventually, neverAborts } from "../../../node/deadline";
import type { TargetConfig } from "../../../shared/config";
import { BridgeError, callerGone, causeOf } from "../../../shared/errors";
import type { Reply } from "../../../shared/methods/chat";
import type { Chat } from "../../sessions/chat";
import { siteIdOf } from "../../conversation/conversation-url";
import { ask } from "../../exchange/ask";
import type { ExchangeRecord } from "../../exchange/record";
import { lookUp } from "../../sessions/look-up";
import type { OpenTargets } from "../../sessions/open-targets";
import type { JsonAnswer } from "../prompts/json-answer";
import type { JournalEntry } from "./journal";
import { Lane, maxFailuresInARow, type LaneParts } from "./lane";
import type { Task } from "./plan";

export interface TargetRunParts extends LaneParts {
  config: TargetConfig;
  /** What each reply has to fit, if the template has a schema. */
  answer?: JsonAnswer;
  targets: OpenTargets;
}

const addressWithinMs = 3000;

/** Sends each row's prompt to one target, in a background pane. */
export class TargetRun extends Lane<Task, TargetRunParts> {
  run(): Promise<void> {
    const { targets, config, signal, progress } = this.parts;
    return targets.background.use(config, { single: true }, { signal, progress }, (chat) => this.runIn(chat));
  }

  private async runIn(chat: Chat): Promise<void> {
    const { signal, progress, settled } = this.parts;
    let failures = 0;
    for (const task of this.todo) {
      signal.throwIfAborted();
      const entry = this.entryOf(task);
      if (entry?.open) await this.recover(chat, task, entry);
      const reply = this.sends(task) ? await this.send(chat, task) : undefined;
      settled(reply?.sent ?? false);
      const { status, error } = this.entryOf(task) ?? {};
      if (status !== "complete")
        progress({ type: "warning", target: this.name, message: `Row ${task.number} is ${status}: ${error}` });
      // The next row would meet the same limit.
      if (reply?.error?.code === "E011") throw BridgeError.from(reply.error);
      if (reply) failures = status === "complete" ? 0 : failures + 1;
      if (reply?.error && failures >= maxFailuresInARow) throw BridgeError.from(reply.error);
    }
  }

  private keep(task: Task, reply: Reply, url: string | undefined, earlier?: string[]): void {
    const { answer, folder } = this.parts;
    const checked = answer && !reply.error ? answer.check(reply, "--resend failed asks again.") : reply;
    const { status, text, blocks, error } = checked;
    // The file of a reply that doesn't fit the schema shows what the site said.
    const file = blocks.length > 0 ? folder.writeReply(task, error ? reply : checked) : undefined;
    // A reply that was stopped or broken off stays so, whatever the page makes of it later.
    const open = reply.status === "failed" || Boolean(error?.details?.timeout ?? error?.details?.unconfirmed);
    const words = error && `${error.code} ${error.message}`;
    const failure = { error: words, cause: causeOf(error) };
    this.note(task, { status, taken: true, open, url, ...(!url && { earlier }), reply: text, file, ...failure });
  }

  private async recover(chat: Chat, task: Task, entry: JournalEntry): Promise<void> {
    const { folder, params } = this.parts;
    const others = folder.journal.entries.flatMap(({ target, url }) => (target === this.name && url ? [url] : []));
    const reply = await lookUp(
      chat,
      {
        prompt: task.prompt,
        hasFiles: task.files.length > 0,
        promptsBefore: 0,
        url: entry.url,
        earlier: entry.earlier,
        others,
        timeout: params.timeout,
      },
      this.parts,
    );
    chat.exchanges.inProgress?.tell({ type: "abandoned" });
    if (reply) return this.keep(task, reply, reply.conversation_url ?? entry.url);
    if (entry.status !== "sending") return;
    const error =
      `The run ended while this row was being sent, and ${this.name} shows no reply to it. ` +
      `Look at ${entry.url ?? "the site"}; --resend unsure sends it again.`;
    this.note(task, { ...entry, status: "unsure", error, cause: "maybe_sent" });
  }

  private async send(chat: Chat, task: Task): Promise<Reply> {
    const { config, params, signal, progress } = this.parts;
    const before = this.entryOf(task);
    let flight: Pick<ExchangeRecord, "url" | "earlier"> | undefined;
    let following = true;
    const record = ({ url, earlier }: ExchangeRecord) => {
      if (!following || (flight && flight.url === url)) return;
      flight = { url, earlier };
      this.note(task, { status: "sending", taken: true, open: true, ...flight });
    };
    // A cancel leaves the site to finish its reply, for the next run to find.
    const leaving = new AbortController();
    const leave = () => leaving.abort(callerGone());
    signal.addEventListener("abort", leave, { once: true });
    if (signal.aborted) leave();

    const { prompt, files } = task;
    const { model, timeout } = params;
    const reply = await ask(
      chat,
      { config, prompt, files, model, timeout, paced: false, place: "new", needsAddress: true, record },
      { signal: leaving.signal, progress: (update) => update.type === "warning" && progress(update) },
    );
    const interrupted = signal.aborted && reply.status !== "complete";
    if (interrupted && reply.sent) await eventually(addressWithinMs, neverAborts, () => flight?.url);
    signal.removeEventListener("abort", leave);
    following = false;
    chat.exchanges.inProgress?.tell({ type: "abandoned" });

    const error = reply.error && BridgeError.from(reply.error);
    // A refusal that came before any text leaves the row to be sent when the site allows it.
    const refused = error?.code === "E011" && reply.blocks.length === 0;
    if (reply.sent && !refused) {
      if (interrupted) signal.throwIfAborted();
      // The record ends with the reply, and the real address may come after that.
      const last = reply.conversation_url;
      this.keep(task, reply, last && siteIdOf(last, config) ? last : flight?.url, flight?.earlier);
      return reply;
    }
    const rowsFault = error?.code === "E009" || error?.code === "E014";
    const words = interrupted ? undefined : `${error?.code} ${error?.message}`;
    if (before?.taken) this.note(task, before);
    else
      this.note(task, { status: rowsFault ? "failed" : "pending", taken: false, error: words, cause: causeOf(error) });
    signal.throwIfAborted();
    if (error && !rowsFault) throw error;
    return reply;
  }
}
