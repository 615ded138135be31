import { randomUUID } from "node:crypto";
import { join } from "node:path";
import type { Reply } from "../../../shared/methods/chat";
import { digestOf } from "../../exchange/record";
import type { FollowUps } from "../../sessions/follow-ups";
import type { OpenTargets } from "../../sessions/open-targets";
import { withBundle } from "./bundle";
import { sendInPersonsPane } from "./persons-pane";
import type { Share } from "./round";
import type { RoundRequest } from "./rounds";
import { sendShare, type Sending } from "./send-share";

/** What an exchange's record says of its prompt. */
export function aboutMessage({ prompt, files }: Pick<RoundRequest, "prompt" | "files">) {
  return { prompt, digest: digestOf(prompt), hasFiles: files.length > 0 };
}

/** Chooses the pane for one target's share of a round, the person's or a background one, and sends the prompt there. */
export class ShareSender {
  constructor(
    private readonly targets: OpenTargets,
    private readonly followUps: FollowUps,
    private readonly bundleFolder: string,
  ) {}

  /** Sends the prompt, with its files as an attachment if the composer can't take them. */
  send(request: RoundRequest, share: Share, sending: Sending): Promise<Reply> {
    return withBundle(join(this.bundleFolder, randomUUID()), request.bundle, (asFile) => {
      const ifTooLong =
        asFile &&
        (() => {
          const { prompt, file } = asFile();
          const message = { prompt, files: [...request.files, file] };
          share.note(aboutMessage(message));
          share.progress({
            type: "step",
            target: sending.config.name,
            message: `The prompt is too long for ${sending.config.name}'s composer, so its files go as ${file.name}`,
          });
          return message;
        });
      return this.sendInPane(request, share, { ...sending, ifTooLong });
    });
  }

  private async sendInPane(request: RoundRequest, share: Share, sending: Sending): Promise<Reply> {
    const { session, background, callerId, place } = request;
    const { config } = sending;
    const url = typeof place === "object" ? place.url : undefined;
    if (!session && !background) {
      const own = request.panes?.get(config.name);
      if (own) return sendShare(own, share, { ...sending, heedsLimit: true, needsAddress: true });
      const chat = await this.targets.loaded(config, share, url);
      const beforeFill = place ? undefined : () => this.followUps.warnIfChanged(chat, callerId, share);
      const afterAsk = ({ sent }: Reply) => sent && this.followUps.note(chat, callerId);
      return sendShare(chat, share, { ...sending, beforeFill, afterAsk });
    }
    if (!session) return this.sendInBackground(request, share, sending);
    const pane = request.window?.shares[config.name]?.pane;
    if (!pane || session.isOnlyInBackground(config.name))
      return session.inTurn(config.name, "background", share.signal, () =>
        this.sendInBackground(request, share, sending),
      );
    return session.inTurn(config.name, "person", share.signal, async () => {
      const chat = await this.targets.loaded(config, share, session.urlOn(config.name));
      return sendInPersonsPane(chat, session, pane, share, sending);
    });
  }

  private sendInBackground({ session, place, timeout }: RoundRequest, share: Share, sending: Sending): Promise<Reply> {
    const { config } = sending;
    const url = typeof place === "object" ? place.url : undefined;
    const lease = { url: url ?? (place ? undefined : session?.urlOn(config.name)), timeout, owner: session };
    return this.targets.background.use(config, lease, share, async (chat) => {
      await session?.catchUp(chat, share.signal);
      const reply = await sendShare(chat, share, {
        ...sending,
        heedsLimit: true,
        needsAddress: true,
        place: () => place ?? session?.placeIn(chat) ?? "new",
        beforeSend: session && (() => session.enter(chat, share.jobId)),
      });
      // Nobody follows this reply any more, and the pane may be needed for other work.
      if (chat.exchanges.inProgress?.jobId === share.jobId) chat.exchanges.inProgress.tell({ type: "abandoned" });
      session?.settle(chat, share.jobId, reply);
      return reply;
    });
  }
}
