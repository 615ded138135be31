import { textOf } from "../../shared/content";
import type { Reply } from "../../shared/methods/chat";
import type { LivePage } from "../conversation/live-page";
import type { SentPrompt, Transcript, Turn } from "../conversation/transcript";
import type { PageRequest } from "../panes/requests";
import { promptChange } from "./prompt-change";

/** What became of a prompt once Send was pressed: the turn that it turned into, and the requests that carried it. */
export class Arrival {
  private pressedAt = Infinity;
  private readonly requests = new Set<PageRequest>();
  private echo?: Turn;

  constructor(
    private readonly page: LivePage,
    private readonly sent: SentPrompt,
  ) {}

  begin(): void {
    this.pressedAt = Date.now();
  }

  /** Called as the exchange goes on, since a pane forgets its requests when the page is left or the reply ends. */
  note(transcript: Transcript, echoKey: string | undefined): void {
    for (const request of this.page.pane.requests.since(this.pressedAt)) this.requests.add(request);
    if (echoKey === undefined) return;
    const echo = transcript.turns.findLast(({ key }) => key === echoKey);
    if (this.echo && this.echo !== echo) transcript.setSent(this.echo, undefined);
    if (echo) transcript.setSent(echo, this.sent);
    this.echo = echo;
  }

  /** The fields of a reply that are about its prompt. */
  get fields(): Pick<Reply, "attachments" | "prompt_changed"> {
    const { prompt, files } = this.sent;
    const bodies = [...this.requests].map(({ sent }) => sent);
    const change = promptChange(prompt, bodies, this.echo && textOf(this.echo.content.blocks));
    return {
      attachments: files.length > 0 ? [...files] : undefined,
      prompt_changed:
        change &&
        `${this.page.config.name} changed the prompt as it sent it: ${change}. The reply is to the changed prompt. To pass a text on exactly, attach it as a file.`,
    };
  }
}
